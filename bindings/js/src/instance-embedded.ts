// Starts the core from bytes within the script, so that it is ready on import.
import base64 from './generated/core.wasm';
import { imports } from './imports.js';

type Bytes = Uint8Array<ArrayBuffer>;

function decode(text: string): Bytes {
  // Node's own decoder is many times quicker than the loop, which would be most of the import.
  const { Buffer } = globalThis as { Buffer?: { from(text: string, encoding: string): Bytes } };
  if (Buffer) return Buffer.from(text, 'base64');
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

export const instance = new WebAssembly.Instance(new WebAssembly.Module(decode(base64)), imports);
