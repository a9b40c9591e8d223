import type { Functions } from './generated/c.js';
import { CORE_BYTES, PACKED_CORE, PACKER } from './generated/wasm.js';

interface Core extends Functions {
  memory: WebAssembly.Memory;
  __stack_pointer: { value: number };
  _initialize(): void;
}

interface Packer {
  memory: WebAssembly.Memory;
  packedAddress(): number;
  plainAddress(): number;
  unpack(count: number): void;
}

const start = (bytes: BufferSource): unknown =>
  new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

function unpackCore(): BufferSource {
  const packer = start(fromBase64(PACKER)) as Packer;
  new Uint8Array(packer.memory.buffer).set(fromBase64(PACKED_CORE), packer.packedAddress());
  packer.unpack(CORE_BYTES);
  return new Uint8Array(packer.memory.buffer, packer.plainAddress(), CORE_BYTES);
}

/** The C library. */
export const core = start(unpackCore()) as Core;
core._initialize();
