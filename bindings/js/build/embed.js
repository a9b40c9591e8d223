// Packs the compiled core into a module. LZMA leaves it a sixth smaller than a server's gzip would.
import { compress } from 'lzma1';

const HEADER_BYTES = 13;

/** The bare LZMA stream that src/lzma.ts reads, in base64. */
export const pack = (bytes) =>
  Buffer.from(compress(bytes, 9)).subarray(HEADER_BYTES).toString('base64');

/** A TypeScript module that holds `bytes`. */
export function embed(bytes) {
  return `// Made from the compiled core by build/embed.js.
export const WASM_LZMA_BASE64: string = '${pack(bytes)}';
export const WASM_SIZE = ${bytes.length};
`;
}
