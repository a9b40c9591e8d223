// A tile layer from the parsed JSON of a Tiled map.
import { choice, inContext, onlyKeys, record } from './check.js';
import { HitmaskError } from './error.js';
import { type Images, byPath, imageLoader, notFound, readingJson } from './files.js';
import { HM_TILE_ID_BITS } from './generated/c.js';
import { SOLIDITY_KEYS, type Solidity } from './masks.js';
import { withScratch } from './memory.js';
import { type Keep, withTemporaries } from './owner.js';
import type { Tiles } from './shape.js';
import { tiles } from './shapes.js';
import {
  type Decompress,
  type TiledLayer,
  type TiledMap,
  type TiledTileset,
  layerCells,
} from './tiled-json.js';
import { type TileReader, readTile } from './tiled-tiles.js';

export interface TileLayerOptions extends Solidity {
  /** Whole cells (the default), the art's pixels, or the tileset's collision shapes. */
  solid?: 'tiles' | 'pixels' | 'shapes';
  /** The tilesets' images, for `pixels`. */
  images?: Images;
  /** The parsed JSON of external tilesets by their `source`. Whole cells need none. */
  tilesets?: Readonly<Record<string, unknown>>;
  /** The tiles on which this bool property is true stop `World.slide` only from above. */
  oneWayProperty?: string;
  /** For a layer saved with compression. */
  decompress?: Decompress;
  editable?: boolean;
}

interface PlacedLayer {
  layer: TiledLayer;
  path: string;
  x: number;
  y: number;
}

/** Every tile layer, with the offsets of its groups added up. */
function tileLayers(layers: TiledLayer[], prefix = '', groupX = 0, groupY = 0): PlacedLayer[] {
  return layers.flatMap((layer) => {
    const [x, y] = [groupX + (layer.offsetx ?? 0), groupY + (layer.offsety ?? 0)];
    const path = prefix + layer.name;
    if (layer.layers) return tileLayers(layer.layers, `${path}/`, x, y);
    return layer.type === 'tilelayer' ? [{ layer, path, x, y }] : [];
  });
}

function findLayer(map: TiledMap, name: string): PlacedLayer {
  const all = tileLayers(map.layers);
  const found = all.find((each) => `/${each.path}`.endsWith(`/${name}`));
  const names = all.map((each) => each.layer.name);
  return found ?? notFound('tile layer', name, names);
}

function tilesetOf(id: number, map: TiledMap, external: TileLayerOptions['tilesets'] = {}) {
  const candidates = map.tilesets.filter((each) => each.firstgid <= id);
  const entry = candidates.sort((a, b) => a.firstgid - b.firstgid).at(-1);
  if (!entry) throw new HitmaskError('format', 'it is in no tileset');
  if (entry.source === undefined) return entry;
  const json = byPath('entry of options.tilesets for', external, entry.source);
  return { ...(json as TiledTileset), ...entry };
}

function listTiles(map: TiledMap, cells: Uint32Array, options: TileLayerOptions, keep: Keep) {
  const { solid = 'tiles', oneWayProperty, threshold, key } = options;
  if (solid === 'tiles' && oneWayProperty === undefined) return [];
  const reader: TileReader = {
    solid,
    oneWayProperty,
    cell: { width: map.tilewidth, height: map.tileheight },
    tilesetOf: (id) => tilesetOf(id, map, options.tilesets),
    solidity: { threshold, key },
    loadImage: imageLoader(options.images),
    keep,
  };
  const ids = new Set(cells.map((cell) => cell & HM_TILE_ID_BITS));
  ids.delete(0);
  return [...ids].map((id) => inContext(`tile ${id}`, () => readTile(id, reader)));
}

function readLayer(map: TiledMap, placed: PlacedLayer, options: TileLayerOptions): Tiles {
  const { x, y, ...grid } = layerCells(placed.layer, options.decompress);
  const { tilewidth: cellWidth, tileheight: cellHeight } = map;
  return withTemporaries((keep) =>
    tiles({
      ...grid,
      cellWidth,
      cellHeight,
      origin: [placed.x + x * cellWidth, placed.y + y * cellHeight],
      tiles: withScratch(() => listTiles(map, grid.cells, options, keep)),
      unlistedEmpty: (options.solid ?? 'tiles') !== 'tiles',
      editable: options.editable,
    }),
  );
}

/** A tile layer of a parsed orthogonal map as one seamless shape, in map pixels. */
export function tileLayer(json: unknown, name: string, options: TileLayerOptions = {}): Tiles {
  const keys = [
    ...SOLIDITY_KEYS,
    'solid',
    'images',
    'tilesets',
    'oneWayProperty',
    'decompress',
    'editable',
  ];
  onlyKeys(options, 'options', keys);
  choice(options.solid ?? 'tiles', 'solid', ['tiles', 'pixels', 'shapes']);
  const map = record(json, 'json') as TiledMap;
  if (map.orientation && map.orientation !== 'orthogonal') {
    throw new HitmaskError('format', `${map.orientation} maps are not supported, only orthogonal`);
  }
  return readingJson('a Tiled map', () => {
    const placed = findLayer(map, name);
    return inContext(`layer "${name}"`, () => readLayer(map, placed, options));
  });
}
