import { decompressFile } from 'js-lzma';
import type { Functions } from './generated/c.js';
import { WASM_LZMA_BASE64, WASM_SIZE } from './generated/wasm.js';

interface Core extends Functions {
  memory: WebAssembly.Memory;
  _initialize(): void;
}

function embeddedBytes(): ArrayBuffer {
  const packed = atob(WASM_LZMA_BASE64);
  const bytes = new Uint8Array(WASM_SIZE);
  let [read, written] = [0, 0];
  decompressFile(
    { readByte: () => packed.charCodeAt(read++) },
    { writeByte: (byte) => (bytes[written++] = byte) },
  );
  return bytes.buffer;
}

const instance = new WebAssembly.Instance(new WebAssembly.Module(embeddedBytes()));

/** The C library. */
export const core = instance.exports as unknown as Core;
core._initialize();
