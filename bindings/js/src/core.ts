import type { Functions } from './generated/c.js';
import bytes from './generated/core.wasm';

interface Core extends Functions {
  memory: WebAssembly.Memory;
  __stack_pointer: { value: number };
  _initialize(): void;
}

const instance = new WebAssembly.Instance(new WebAssembly.Module(bytes));

/** The C library. */
export const core = instance.exports as unknown as Core;
core._initialize();
