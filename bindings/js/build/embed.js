// Packs the compiled core into a module. LZMA leaves it a sixth smaller than a server's gzip would.
import { compress } from 'lzma1';

/** A TypeScript module that holds `bytes`. */
export function embed(bytes) {
  return `// Made from the compiled core by build/embed.js.
export const WASM_SIZE = ${bytes.length};
export const WASM_LZMA_BASE64: string = '${Buffer.from(compress(bytes, 9)).toString('base64')}';
`;
}
