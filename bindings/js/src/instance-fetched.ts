// Starts the core from hitmask.wasm beside the script. `hitmask/async` is built with this.
import { HitmaskError } from './error.js';
import { imports } from './imports.js';

const url = new URL('./hitmask.wasm', import.meta.url);

async function read(): Promise<ArrayBuffer | Uint8Array<ArrayBuffer>> {
  if (url.protocol === 'file:' && typeof process !== 'undefined') {
    // A name that is not a literal keeps bundlers for the browser from looking for it.
    const name = ['node:fs', 'promises'].join('/');
    const fs = (await import(
      /* webpackIgnore: true */ /* @vite-ignore */ name
    )) as typeof import('node:fs/promises');
    return fs.readFile(url);
  }
  const response = await fetch(url);
  if (response.ok) return response.arrayBuffer();
  throw new HitmaskError('file', `${url.href}: cannot be opened: HTTP ${response.status}`);
}

export const { instance } = await WebAssembly.instantiate(await read(), imports);
