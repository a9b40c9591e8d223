// Packs the compiled core into a module, beside the small program that unpacks it.
import assert from 'node:assert/strict';
import { clang } from './clang.js';

const FLAGS = ['-Os', '-nostdlib', '-Wl,--no-entry,--strip-all'];

const base64 = (bytes) => Buffer.from(bytes).toString('base64');

/** Runs one of the packer's two calls on `bytes`, and gives the buffer that it filled. */
function run(packer, call, bytes, count) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(packer));
  const [plain, packed] = [exports.plainAddress(), exports.packedAddress()];
  const [from, to] = call === 'pack' ? [plain, packed] : [packed, plain];
  const memory = new Uint8Array(exports.memory.buffer);
  memory.set(bytes, from);
  return memory.subarray(to, to + (exports[call](count) ?? count));
}

/** A TypeScript module that holds `bytes`. `source` is the text of packer.c. */
export async function embed(bytes, source) {
  const { made } = await clang([...FLAGS, 'packer.c', '-o', 'packer.wasm'], { 'packer.c': source });
  const packer = made['packer.wasm'];
  const packed = run(packer, 'pack', bytes, bytes.length);
  const unpacked = run(packer, 'unpack', packed, bytes.length);
  assert.ok(Buffer.compare(unpacked, bytes) === 0, 'the packed core does not unpack to itself');
  return `// Made from the compiled core by build/embed.js.
export const PACKED_CORE: string = '${base64(packed)}';
export const PACKER: string = '${base64(packer)}';
export const CORE_BYTES = ${bytes.length};
`;
}
