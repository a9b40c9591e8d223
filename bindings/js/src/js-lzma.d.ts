declare module 'js-lzma' {
  export function decompressFile(
    input: { readByte(): number },
    output: { writeByte(byte: number): void },
  ): void;
}
