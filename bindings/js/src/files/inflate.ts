// Inflates a layer's cells, through fflate and fzstd.
import { Decompress } from 'fflate';
import { Decompress as DecompressZstd } from 'fzstd';
import { HitmaskError } from '../index.js';

/** The input goes in pieces, so that data which inflates far past its size is stopped early. */
const PIECE_BYTES = 1024;

/** Gives at most one byte more than `count`. */
export function inflate(packed: Uint8Array, compression: string, count: number): Uint8Array {
  const out = new Uint8Array(count + 1);
  let written = 0;
  function take(piece: Uint8Array): void {
    const part = piece.subarray(0, out.length - written);
    out.set(part, written);
    written += part.length;
  }
  const stream = compression === 'zstd' ? new DecompressZstd(take) : new Decompress(take);
  try {
    for (let at = 0; at < packed.length && written <= count; at += PIECE_BYTES) {
      stream.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
    }
  } catch {
    throw new HitmaskError('format', 'it is damaged');
  }
  return out.subarray(0, written);
}
