// `hitmask/node`: all of `hitmask/files`, and a query that opens files.
import { statSync } from 'node:fs';
import type { Answer, Query } from '../index.js';
import { Assets } from './index.js';
import { isRemote, onDisk, open } from './platform-node.js';

export * from './index.js';

/** Past this many, the files are forgotten, so that a long run stays small. */
const KEPT_FILES = 32;

/** Differs once the path names another file, or the file has changed. */
function stampOf(path: string): string {
  if (isRemote(path)) return '';
  try {
    const { ino, size, mtimeMs } = statSync(onDisk(path));
    return [ino, size, mtimeMs].join();
  } catch {
    return '';
  }
}

function newCache() {
  const stamps = new Map<string, string>();
  function read(path: string) {
    stamps.set(path, stampOf(path));
    return open(path);
  }
  return { stamps, assets: new Assets({ read }), users: 0 };
}

let cache: ReturnType<typeof newCache> | undefined;

/** Answers as `hitmask query` does. A file is read again when it has changed on the disk. */
export async function query(json: Query): Promise<Answer> {
  const stamps = [...(cache?.stamps ?? [])];
  if (!cache || stamps.length > KEPT_FILES || stamps.some(([path, was]) => stampOf(path) !== was)) {
    if (cache?.users === 0) cache.assets.free();
    cache = newCache();
  }
  const used = cache;
  used.users++;
  try {
    return await used.assets.query(json);
  } finally {
    used.users--;
  }
}
