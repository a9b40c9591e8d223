import type { Functions } from './generated/c.js';
import { instance } from './instance-embedded.js';

interface Core extends Functions {
  memory: WebAssembly.Memory;
  __stack_pointer: { value: number };
  _initialize(): void;
}

/** The C library. */
export const core = instance.exports as unknown as Core;
core._initialize();
