// `hitmask/files`: the reader with parsers and decoders, which a game without files never loads.
import {
  type Atlas,
  HitmaskError,
  type ImageSource,
  type LoadMaskOptions,
  MAX_IMAGE_PIXELS,
  type Mask,
  type Need,
  type Path,
  Reader,
  type ReaderLimits,
  type Solidity,
  type Supply,
  type TiledMap,
} from '../index.js';
import { type Bytes, decodeImage } from './images.js';
import { inflate } from './inflate.js';
import { decode, open } from './platform.js';
import { parseText } from './text.js';

/** A file's text, its bytes (also as a `Blob`), its parsed JSON, or a decoded image. */
export type FileData = string | object;

export interface AssetsOptions extends ReaderLimits {
  /** Stands in for the disk or the network. It gives nothing for a file that is not there. */
  read?: (path: string) => FileData | null | undefined | Promise<FileData | null | undefined>;
}

/** The same for every spelling of a path. */
function keyOf(path: Path): string {
  const text: unknown = path instanceof URL ? path.href : path;
  if (typeof text !== 'string')
    throw new HitmaskError('argument', 'path must be a string or a URL');
  return new URL(text.replace(/[#?]/g, encodeURIComponent), 'file:///1/2/3/4/5/6/7/8/').href;
}

async function bytesOf(data: FileData): Promise<Bytes | undefined> {
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
  if (data instanceof Blob) return new Uint8Array(await data.arrayBuffer());
  return data instanceof ArrayBuffer ? new Uint8Array(data) : undefined;
}

async function meet(
  need: Need,
  read: NonNullable<AssetsOptions['read']>,
  maxPixels: number,
): Promise<Supply> {
  const data = need.bytes ?? (await read(need.path));
  if (data === null || data === undefined)
    throw new HitmaskError('file', 'cannot be opened: no such file');
  const bytes = await bytesOf(data);
  if (need.kind === 'inflated')
    return inflate(bytes as Bytes, need.compression, need.inflatedCount);
  if (need.kind === 'image')
    return bytes ? decodeImage(bytes, decode, maxPixels, need.warn) : (data as ImageSource);
  if (bytes ?? typeof data === 'string') return parseText(bytes ?? (data as string));
  return (writer) => writer.add('', data);
}

/** Loads images, atlases and maps by path or URL, or from memory, each file once. */
export class Assets extends Reader {
  readonly #added: Map<string, FileData>;

  constructor({ read = open, ...limits }: AssetsOptions = {}) {
    const added = new Map<string, FileData>();
    const maxPixels = Math.min(limits.maxPixels || Infinity, MAX_IMAGE_PIXELS);
    super((need) => meet(need, (path) => added.get(keyOf(path)) ?? read(path), maxPixels), limits);
    this.#added = added;
  }

  /** Puts a file from memory under a path that has not been loaded yet. */
  add(path: Path, data: FileData): this {
    this.#added.set(keyOf(path), data);
    this.retry();
    return this;
  }
}

async function once<T>(load: (assets: Assets) => Promise<T>): Promise<T> {
  const assets = new Assets();
  try {
    return await load(assets);
  } finally {
    assets.free();
  }
}

/** The mask of an image file, or of one frame of a sheet. */
export function loadMask(path: Path, options?: LoadMaskOptions): Promise<Mask> {
  return once((assets) => assets.mask(path, options));
}

/** An atlas in any format, with a mask for every frame. */
export function loadAtlas(path: Path, options?: Solidity): Promise<Atlas> {
  return once((assets) => assets.atlas(path, options));
}

/** A Tiled map, with its tilesets and templates. */
export function loadMap(path: Path): Promise<TiledMap> {
  return new Assets().map(path);
}
