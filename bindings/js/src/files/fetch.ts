import { HitmaskError } from '../index.js';
import type { Bytes } from './images.js';

export async function fetchBytes(path: string): Promise<Bytes> {
  // A file names another by a path, in which these two are plain characters.
  const response = await fetch(path.replace(/#|%(?![\da-f]{2})/gi, encodeURIComponent));
  if (!response.ok) throw new HitmaskError('file', `cannot be opened: HTTP ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
