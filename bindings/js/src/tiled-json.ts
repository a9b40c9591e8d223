// The parts of Tiled's JSON that matter to collision, and the decoding of a layer's cells.
import { whole } from './check.js';
import { HitmaskError } from './error.js';
import { HM_MAX_CELLS, HM_MAX_SIDE } from './generated/c.js';
import type { Vec } from './types.js';

export interface TiledObject {
  x: number;
  y: number;
  width?: number;
  height?: number;
  rotation?: number;
  ellipse?: boolean;
  capsule?: boolean;
  point?: boolean;
  text?: unknown;
  polygon?: Vec[];
  polyline?: Vec[];
}

export interface TiledTile {
  id: number;
  image?: string;
  imagewidth?: number;
  imageheight?: number;
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  properties?: { name: string; value: unknown }[];
  objectgroup?: { objects: TiledObject[] };
}

export interface TiledTileset {
  firstgid: number;
  source?: string;
  image?: string;
  imagewidth: number;
  columns?: number;
  tilewidth: number;
  tileheight: number;
  margin?: number;
  spacing?: number;
  transparentcolor?: string;
  tileoffset?: Vec;
  tilerendersize?: string;
  fillmode?: string;
  /** Tiled 1.1 keys them by id. */
  tiles?: TiledTile[] | Partial<Record<string, TiledTile>>;
}

export interface TiledChunk {
  x?: number;
  y?: number;
  width: number;
  height: number;
  data: number[] | string;
}

export interface TiledLayer extends TiledChunk {
  name: string;
  type: string;
  offsetx?: number;
  offsety?: number;
  compression?: string;
  chunks?: TiledChunk[];
  layers?: TiledLayer[];
}

export interface TiledMap {
  orientation?: string;
  tilewidth: number;
  tileheight: number;
  layers: TiledLayer[];
  tilesets: TiledTileset[];
}

const HEXAGONAL_TURN = 0x10000000;

/** Undoes a layer's `compression`: "zlib", "gzip" or "zstd". */
export type Decompress = (packed: Uint8Array, compression: string) => Uint8Array;

type Unpack = (text: string) => Uint8Array;

function unpacker({ compression }: TiledLayer, decompress: Decompress | undefined): Unpack {
  return (text) => {
    if (compression && !decompress) {
      const advice = 'give options.decompress, or save the map as CSV';
      throw new HitmaskError('format', `its data is packed with ${compression}: ${advice}`);
    }
    try {
      const packed = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
      return compression && decompress ? decompress(packed, compression) : packed;
    } catch (cause) {
      throw new HitmaskError('format', `its data is damaged: ${String(cause)}`);
    }
  };
}

function chunkCells({ data, width, height }: TiledChunk, unpack: Unpack): number[] {
  let cells = data as number[];
  if (typeof data === 'string') {
    const bytes = unpack(data);
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    cells = Array.from({ length: bytes.length >> 2 }, (_, i) => view.getUint32(4 * i, true));
  }
  if (cells.length !== width * height) {
    throw new HitmaskError('format', `its data does not hold ${width} x ${height} cells`);
  }
  return cells;
}

/** A layer's cells as one grid round all its chunks, whose top left cell is (x, y). */
export function layerCells(layer: TiledLayer, decompress?: Decompress) {
  const chunks = (layer.chunks ?? [{ ...layer, x: 0, y: 0 }]).map((chunk) => ({
    data: chunk.data,
    x: whole(chunk.x, 'x'),
    y: whole(chunk.y, 'y'),
    width: whole(chunk.width, 'width', 0),
    height: whole(chunk.height, 'height', 0),
  }));
  const { x: firstX = 0, y: firstY = 0 } = chunks.at(0) ?? {};
  const x = chunks.reduce((least, chunk) => Math.min(least, chunk.x), firstX);
  const y = chunks.reduce((least, chunk) => Math.min(least, chunk.y), firstY);
  const columns = chunks.reduce((most, chunk) => Math.max(most, chunk.x + chunk.width - x), 0);
  const rows = chunks.reduce((most, chunk) => Math.max(most, chunk.y + chunk.height - y), 0);
  if (Math.max(columns, rows) > HM_MAX_SIDE || columns * rows > HM_MAX_CELLS) {
    const limit = `the limit of ${HM_MAX_SIDE} a side and ${HM_MAX_CELLS} in all`;
    throw new HitmaskError('limit', `${columns} x ${rows} cells are over ${limit}`);
  }
  const cells = new Uint32Array(columns * rows);
  for (const chunk of chunks) {
    chunkCells(chunk, unpacker(layer, decompress)).forEach((cell, i) => {
      const row = chunk.y - y + Math.floor(i / chunk.width);
      cells[row * columns + chunk.x - x + (i % chunk.width)] = cell & ~HEXAGONAL_TURN;
    });
  }
  return { x, y, columns, rows, cells };
}
