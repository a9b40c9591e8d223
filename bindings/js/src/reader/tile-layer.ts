// A tile layer from the parsed JSON of a Tiled map.
import { inContext, onlyKeys, record, text } from '../check.js';
import { HitmaskError } from '../error.js';
import { withTemporaries } from '../owner.js';
import { Tiles } from '../shape.js';
import { tiles } from '../shapes.js';
import { contentsOf } from './document.js';
import { GIVEN_PATH, type Images, byPath, fromGiven, imageFinder, notFound } from './given.js';
import {
  LAYER_KEYS,
  type LayerOptions,
  type MapDescription,
  findLayer,
  layerShape,
} from './map.js';
import { type Need, Session, type Supply, runNow } from './session.js';

/** Undoes a layer's `compression`: "zlib", "gzip" or "zstd". */
export type Decompress = (packed: Uint8Array, compression: string) => Uint8Array;

export interface TileLayerOptions extends LayerOptions {
  /** The tilesets' images, for `pixels`. */
  images?: Images;
  /** The parsed JSON of external tilesets and templates by their `source`. Whole cells need none. */
  tilesets?: Readonly<Record<string, unknown>>;
  /** For a layer saved with compression. */
  decompress?: Decompress;
  /** Is told of each thing that was skipped or assumed. */
  warn?: (warning: string) => void;
}

function meeter({ images, tilesets = {}, decompress, solid }: TileLayerOptions) {
  const findImage = imageFinder(solid === 'pixels' ? images : undefined);
  function meet({ kind, path, bytes, compression }: Need): Supply {
    if (kind === 'image') return findImage(path);
    if (kind === 'document') {
      const json = byPath('options.tilesets', tilesets, path);
      return json instanceof HitmaskError ? json : contentsOf(json);
    }
    if (decompress && bytes) return decompress(bytes, compression);
    const advice = 'give options.decompress, or save the map as CSV';
    return new HitmaskError('format', `it is packed with ${compression}: ${advice}`);
  }
  // The reader also asks for what this layer may not need, so a failure waits until it matters.
  return (need: Need): Supply => {
    try {
      return meet(need);
    } catch (cause) {
      return new HitmaskError(
        need.kind === 'inflated' ? 'format' : 'file',
        `it cannot be read: ${String(cause)}`,
      );
    }
  };
}

function findTileLayer(session: Session, { layers }: MapDescription, name: string): number {
  const candidates = layers.filter(({ kind }) => kind === 'tiles');
  const first = layers.at(findLayer(session, GIVEN_PATH, name, 0) ?? layers.length);
  const found = first?.kind === 'tiles' ? first : candidates.find((layer) => layer.name === name);
  return (
    found?.index ??
    notFound(
      'tile layer',
      name,
      candidates.map((layer) => layer.name),
    )
  );
}

/** A tile layer of a parsed map as one seamless shape: a group of grids if it is not orthogonal. */
export function tileLayer(json: unknown, name: string, options: TileLayerOptions = {}): Tiles {
  onlyKeys(options, 'options', [...LAYER_KEYS, 'images', 'tilesets', 'decompress', 'warn']);
  const meet = meeter(options);
  return withTemporaries((keep) => {
    const session = keep(new Session({ joinChunks: true }));
    session.addDocument(GIVEN_PATH, contentsOf(record(json, 'json')));
    const map = inContext(`layer "${text(name, 'name')}"`, () =>
      fromGiven(() => runNow(session.describe('map', GIVEN_PATH), meet)),
    ) as MapDescription;
    const place = { map: GIVEN_PATH, layer: findTileLayer(session, map, name) };
    const shape = inContext(`layer "${name}"`, () =>
      fromGiven(() => runNow(layerShape(session, place, options), meet)),
    );
    for (const warning of session.warnings) options.warn?.(warning);
    if (shape instanceof Tiles) return shape;
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- the released type
    if (shape.memberCount > 0) return shape as Tiles;
    const [cellWidth, cellHeight] = map.cell_size;
    return tiles({ columns: 0, rows: 0, cellWidth, cellHeight, editable: options.editable });
  });
}
