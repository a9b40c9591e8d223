// What decoding an image is on every platform: its format, its limits, and TGA, which none knows.
import { decodeTga as decodeAsIs } from '@lunapaint/tga-codec/out-dist/decode/decoder.js';
import { HitmaskError, type ImageSource, MAX_SIDE, type Pixels } from '../index.js';

export type Bytes = Uint8Array<ArrayBuffer>;
export type Format = 'PNG' | 'GIF' | 'BMP' | 'TGA' | 'another';
export type Decoder = (
  bytes: Bytes,
  format: Format,
  warn: (cause: string) => void,
) => ImageSource | Promise<ImageSource>;

export const NO_IMAGE = 'is not a PNG, BMP, GIF or TGA image, or its start is damaged';

// Offsets into a TGA file, and its image types.
const TGA = { idLength: 0, type: 2, paletteLength: 5, paletteDepth: 7, size: 12, header: 18 };
const [TGA_COLOURS, TGA_RUNS, TGA_FROM_TOP] = [2, 8, 0x20];

function formatOf(bytes: Bytes): Format {
  const start = String.fromCharCode(...bytes.subarray(0, 32));
  if (start === '') throw new HitmaskError('format', 'the file is empty');
  if (start.startsWith('version https://git-lfs')) {
    throw new HitmaskError('format', 'is a Git LFS pointer, not the image; run git lfs pull');
  }
  if (start.startsWith('\x89PNG')) return 'PNG';
  if (start.startsWith('GIF8')) return 'GIF';
  if (start.startsWith('BM')) return 'BMP';
  // TGA has no signature, but its second and third bytes are ones that no text has.
  return bytes[1] <= 1 && [1, 2, 3].includes(bytes[TGA.type] & ~TGA_RUNS) ? 'TGA' : 'another';
}

/** From the header, so that a huge image is refused before it is decoded. */
function declaredSize(bytes: Bytes, format: Format): number[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const shorts = (at: number): number[] => [view.getUint16(at, true), view.getUint16(at + 2, true)];
  if (format === 'PNG') return [view.getUint32(16), view.getUint32(20)];
  if (format === 'GIF') return shorts(6);
  if (format === 'TGA') return shorts(TGA.size);
  if (format !== 'BMP') return [0, 0];
  const isOs2 = view.getUint32(14, true) === 12;
  return isOs2 ? shorts(18) : [view.getInt32(18, true), Math.abs(view.getInt32(22, true))];
}

/** Some writers declare an alpha that they do not use, so one that is 0 throughout is padding. */
export function fillUnusedAlpha(image: Pixels & { data: Uint8Array }): Pixels {
  const { data } = image;
  for (let i = 3; i < data.length; i += 4) if (data[i]) return image;
  for (let i = 3; i < data.length; i += 4) data[i] = 255;
  return image;
}

/** The decoder drops the alpha bit of a 16-bit palette, so that is decoded as an image, to 32 bits. */
async function widenPalette(bytes: Bytes): Promise<Bytes> {
  const [low, high] = bytes.subarray(TGA.paletteLength);
  const start = TGA.header + bytes[TGA.idLength];
  const end = start + 2 * (low + 256 * high);
  const header = [0, 0, TGA_COLOURS, ...Array<number>(9).fill(0), low, high, 1, 0, 16];
  const alphaBits = bytes[TGA.header - 1] & 0x0f;
  const { data } = (
    await decodeTga(
      Uint8Array.from([...header, TGA_FROM_TOP | alphaBits, ...bytes.subarray(start, end)]),
    )
  ).image;
  const bgra = data.map((_, i) => data[i % 2 ? i : i ^ 2]);
  const wide = new Uint8Array(
    await new Blob([bytes.subarray(0, start), bgra, bytes.subarray(end)]).arrayBuffer(),
  );
  wide[TGA.paletteDepth] = 32;
  return wide;
}

/** The decoder takes the top bit of a 16-bit colour for clear, where C and editors take it for opaque. */
async function decodeTga(bytes: Bytes) {
  const { image, details } = await decodeAsIs(bytes);
  const { attributeBitsPerPixel: alphaBits, bitDepth } = details.header;
  const isColour = (bytes[TGA.type] & ~TGA_RUNS) === TGA_COLOURS;
  if (isColour && bitDepth === 16 && alphaBits > 0) {
    for (let i = 3; i < image.data.length; i += 4) image.data[i] ^= 255;
  }
  return { image, alphaBits };
}

async function readTga(bytes: Bytes): Promise<Pixels> {
  const hasShortPalette = bytes[1] === 1 && bytes[TGA.paletteDepth] === 16;
  const { image, alphaBits } = await decodeTga(hasShortPalette ? await widenPalette(bytes) : bytes);
  return alphaBits === 8 ? image : fillUnusedAlpha(image);
}

export async function decodeImage(
  bytes: Bytes,
  decode: Decoder,
  maxPixels: number,
  warn: (cause: string) => void,
): Promise<ImageSource> {
  const format = formatOf(bytes);
  try {
    const [width, height] = declaredSize(bytes, format);
    if (Math.max(width, height) > MAX_SIDE || width * height > maxPixels) {
      const limit = `the limit of ${MAX_SIDE} a side and ${maxPixels} in all`;
      throw new HitmaskError('limit', `${width} x ${height} pixels is over ${limit}`);
    }
    return await (format === 'TGA' ? readTga(bytes) : decode(bytes, format, warn));
  } catch (error) {
    if (error instanceof HitmaskError) throw error;
    const cause = `cannot be read as ${format}: it is damaged or cut off`;
    throw new HitmaskError('format', format === 'another' ? NO_IMAGE : cause);
  }
}
