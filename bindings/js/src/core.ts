import type { Functions } from './generated/c.js';
import { WASM_LZMA_BASE64, WASM_SIZE } from './generated/wasm.js';
import { unpackLzma } from './lzma.js';

interface Core extends Functions {
  memory: WebAssembly.Memory;
  _initialize(): void;
}

const bytes = unpackLzma(atob(WASM_LZMA_BASE64), WASM_SIZE);
const instance = new WebAssembly.Instance(new WebAssembly.Module(bytes));

/** The C library. */
export const core = instance.exports as unknown as Core;
core._initialize();
