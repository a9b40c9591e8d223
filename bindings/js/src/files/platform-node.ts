// How Node opens files and decodes images.
import { kMaxLength } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { inflateSync } from 'node:zlib';
import { decode as decodeRunsBmp } from 'bmp-ts';
import { decode as decodeBmp } from 'bmpimagejs';
import { GifReader } from 'omggif';
import { PNG } from 'pngjs';
import { crc32 } from 'pngjs/lib/crc.js';
import { HitmaskError, type Pixels } from '../index.js';
import { fetchBytes } from './fetch.js';
import { type Bytes, type Decoder, NO_IMAGE, fillUnusedAlpha } from './images.js';

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

export const isRemote = (path: string): boolean => /^https?:\/\//i.test(path);

export const onDisk = (path: string): string =>
  path.startsWith('file://')
    ? fileURLToPath(path.replace(/[#?]|%(?![\da-f]{2})/gi, encodeURIComponent))
    : path;

export async function open(path: string): Promise<Bytes> {
  if (isRemote(path)) return fetchBytes(path);
  try {
    return await readFile(onDisk(path));
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new HitmaskError('file', `cannot be opened: ${CAUSES[code] ?? message}`);
  }
}

const PNG_SIGNATURE_BYTES = 8;
/** A chunk's length, name and checksum. */
const CHUNK_FRAME_BYTES = 12;

// Offsets into a PNG file, and the channels of each colour type.
const PNG_HEADER = { width: 16, height: 20, depth: 24, colourType: 25 };
const PNG_INDEXED = 3;
const PNG_CHANNELS = [1, 0, 3, 1, 2, 0, 4];

const PNG_END = Buffer.from('0000000049454e44ae426082', 'hex');

const nameOf = (chunk: Buffer): string => chunk.toString('latin1', 4, 8);

/** The decoder refuses bytes after the end, and a wrong checksum on a chunk that affects no pixel. */
function pixelChunks(file: Buffer, warn: (cause: string) => void): Buffer[] {
  const kept = [];
  for (let at = PNG_SIGNATURE_BYTES, name = ''; name !== 'IEND';) {
    const chunk = file.subarray(at, (at += file.readUInt32BE(at) + CHUNK_FRAME_BYTES));
    name = nameOf(chunk);
    const isUnused =
      name === 'IEND' || (name === 'PLTE' && file[PNG_HEADER.colourType] !== PNG_INDEXED);
    if (/^([A-Z]|tRNS)/.test(name) && !isUnused) kept.push(chunk);
    else if (crc32(chunk.subarray(4, -4)) !== chunk.readInt32BE(chunk.length - 4)) {
      warn(`its ${name} chunk has a wrong checksum, and is skipped`);
    }
  }
  return kept;
}

/** The decoder makes up the rows that are missing or damaged. */
function checkRows(file: Buffer, chunks: Buffer[]): void {
  const bits = file[PNG_HEADER.depth] * PNG_CHANNELS[file[PNG_HEADER.colourType]];
  const rowBytes = 1 + Math.ceil((file.readUInt32BE(PNG_HEADER.width) * bits) / 8);
  const needed = rowBytes * file.readUInt32BE(PNG_HEADER.height);
  const parts = chunks
    .filter((chunk) => nameOf(chunk) === 'IDAT')
    .map((chunk) => chunk.subarray(8, -4));
  // Interlacing adds filter bytes and padding, which never make it three times as long.
  const rows = inflateSync(Buffer.concat(parts), {
    maxOutputLength: Math.min(3 * needed, kMaxLength),
  });
  if (rows.length < needed)
    throw new HitmaskError('format', 'cannot be read as PNG: some of its rows are missing');
}

function readPng(file: Buffer, warn: (cause: string) => void): Pixels {
  const chunks = pixelChunks(file, warn);
  checkRows(file, chunks);
  const isDeep = file[PNG_HEADER.depth] === 16;
  const lean = Buffer.concat([file.subarray(0, PNG_SIGNATURE_BYTES), ...chunks, PNG_END]);
  const { data, width, height } = PNG.sync.read(lean, { skipRescale: isDeep });
  // As in C, 16 bits count by their high byte, where the decoder would round.
  return { data: isDeep ? new Uint8Array(data.map((sample) => sample >> 8)) : data, width, height };
}

function readGif(file: Buffer): Pixels {
  const gif = new GifReader(file);
  const data = new Uint8Array(4 * gif.width * gif.height);
  gif.decodeAndBlitFrameRGBA(0, data);
  return { data, width: gif.width, height: gif.height };
}

// Offsets into a BMP file.
const BMP = { pixels: 10, header: 14, depth: 28, compression: 30, colours: 46 };
const BMP_INFO_BYTES = 40;

/** Neither package reads all: one lacks run lengths, the other old headers and full 16-bit colours. */
function readBmp(given: Buffer): Pixels {
  const file = Buffer.from(new Uint8Array(given).buffer);
  const headerBytes = file.readUInt32LE(BMP.header);
  // The decoders expect a full palette where the count is 0, but writers may store a shorter one.
  if (headerBytes >= BMP_INFO_BYTES && file[BMP.depth] <= 8 && !file.readUInt32LE(BMP.colours)) {
    const stored = (file.readUInt32LE(BMP.pixels) - BMP.header - headerBytes) >> 2;
    file.writeUInt32LE(Math.min(stored, 1 << file[BMP.depth]), BMP.colours);
  }
  const hasRuns = headerBytes >= BMP_INFO_BYTES && [1, 2].includes(file[BMP.compression]);
  if (hasRuns) return fillUnusedAlpha(decodeRunsBmp(file, { toRGBA: true }));
  const { pixels, width, height } = decodeBmp(file.buffer);
  return fillUnusedAlpha({ data: new Uint8Array(pixels), width, height });
}

export const decode: Decoder = (bytes, format, warn) => {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (format === 'PNG') return readPng(file, warn);
  if (format === 'GIF') return readGif(file);
  if (format === 'BMP') return readBmp(file);
  throw new HitmaskError('format', NO_IMAGE);
};
