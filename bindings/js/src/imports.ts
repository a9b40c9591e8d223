/** What the core calls back. */
export const host: { accept?: (user: number, id: number, member: number) => boolean } = {};

// snprintf links the C library's streams, which the core never uses.
const BAD_DESCRIPTOR = 8;
const noStream = (): number => BAD_DESCRIPTOR;

export const imports = {
  host: { accept: (user: number, id: number, member: number) => host.accept?.(user, id, member) },
  wasi_snapshot_preview1: { fd_close: noStream, fd_seek: noStream, fd_write: noStream },
};
