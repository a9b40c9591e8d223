// What is used of the packages, or the parts of them, that have no types of their own.

declare module '@lunapaint/tga-codec/out-dist/decode/decoder.js' {
  export function decodeTga(bytes: Uint8Array): Promise<{
    image: { data: Uint8Array<ArrayBuffer>; width: number; height: number };
    details: { header: { attributeBitsPerPixel: number; bitDepth: number } };
  }>;
}

declare module 'bmpimagejs' {
  export function decode(bytes: ArrayBuffer): {
    pixels: Uint8ClampedArray;
    width: number;
    height: number;
  };
}

declare module 'pngjs/lib/crc.js' {
  export function crc32(bytes: Uint8Array): number;
}
