// Tiled maps, with their layers and objects.
import { putPose, putVec } from '../arguments.js';
import { bits, choice, onlyKeys, text, whole } from '../check.js';
import { core } from '../core.js';
import { HitmaskError } from '../error.js';
import * as c from '../generated/c.js';
import { SOLIDITY_KEYS, type Solidity, writtenSolidity } from '../masks.js';
import { ERROR, checked, fetchStruct, listAll, lookFor, withScratch } from '../memory.js';
import { type Shape, Tiles, addressOf } from '../shape.js';
import type { Box, PoseLike, Vec, VecLike } from '../types.js';
import { boxOf, vecOf } from './atlas.js';
import { withText } from './document.js';
import type { Session, Steps } from './session.js';

export type PropertyValue = string | number | boolean | PropertyValue[] | Properties;

/** A class is an object, and a list is an array. */
export interface Properties {
  [name: string]: PropertyValue | undefined;
}

export interface LayerOptions extends Solidity {
  /** Whole cells (the default), the art, the collision shapes, or those and else whole cells. */
  solid?: 'tiles' | 'pixels' | 'shapes' | 'shapesOrTiles';
  /** The tiles on which this bool property is true stop `World.slide` only from above. */
  oneWayProperty?: string;
  /** Only the tiles and objects of one of these classes. */
  classes?: string | readonly string[];
  /** Only those that have this property: with `value`, or else as anything but false, 0 or "". */
  property?: string;
  value?: string | number | boolean;
  /** Those that are not chosen, instead. */
  invert?: boolean;
  /** Whether the cells of an orthogonal tile layer can be changed. */
  editable?: boolean;
}

/** As Tiled numbers it, so possibly negative. `flips` holds `TILE_FLIP` bits. */
export interface Cell {
  column: number;
  row: number;
  tile: number;
  flips: number;
}

/** An object, with its template applied. A tile object inherits its tile's class and properties. */
export interface MapObject {
  name: string;
  className: string;
  /** Within its layer: the member of a hit on the layer's shape. */
  index: number;
  id: number;
  kind: 'rect' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'tile' | 'text';
  visible: boolean;
  position: Vec;
  width: number;
  height: number;
  /** Radians, about the position. */
  angle: number;
  /** With its flip flags; 0 if it is no tile. */
  tile: number;
  /** Of a polygon or polyline: from the position, before the turn. */
  points: Vec[];
  properties: Properties;
  /** Where it lies in the map. */
  shape(options?: LayerOptions): Promise<Shape>;
}

export interface Layer {
  name: string;
  /** Such as "/group/name". */
  path: string;
  className: string;
  index: number;
  /** The group that it is in. */
  parent: Layer | null;
  kind: 'tiles' | 'objects' | 'image' | 'group';
  visible: boolean;
  offset: Vec;
  /** In cells: holds all of a tile layer's tiles. */
  cells: Box;
  tileCount: number;
  properties: Properties;
  objects: MapObject[];
  /** The first object of that name. */
  object(name: string): MapObject;
  /** The layer as one seamless shape. Its images are read when they are first needed. */
  shape(options?: LayerOptions): Promise<Shape>;
  /** What the file has in a cell: a tile id with its flip flags, or 0. */
  get(column: number, row: number): number;
  /** The cell of a hit on `shape`, which was made from this layer. */
  trace(shape: Shape, member: number | null, point: VecLike): Cell | null;
  /** The cells of `shape`, which was made from this layer, whose tiles overlap b. */
  overlapping(shape: Shape, b: Shape, atB?: PoseLike): Cell[];
}

type Plain<T, K extends keyof T> = Pick<T, K> & { class: string; properties: Properties };

interface ObjectDescription extends Plain<
  MapObject,
  'name' | 'index' | 'id' | 'kind' | 'visible' | 'width' | 'height' | 'angle' | 'tile'
> {
  position: number[];
  points: number[][];
}

interface LayerDescription extends Plain<Layer, 'name' | 'path' | 'index' | 'kind' | 'visible'> {
  parent: number | null;
  offset: number[];
  cells: number[];
  tile_count: number;
  objects: ObjectDescription[];
}

/** @internal What `hm_reader_describe_map` gives. */
export interface MapDescription extends Plain<TiledMap, 'path' | 'orientation'> {
  cell_size: number[];
  tiles: { tile: number; class: string; properties: Properties }[];
  layers: LayerDescription[];
}

const SOLIDS = {
  tiles: 'tiles',
  pixels: 'pixels',
  shapes: 'shapes',
  shapesOrTiles: 'shapes_or_tiles',
};
/** @internal */
export const LAYER_KEYS = [
  ...SOLIDITY_KEYS,
  'solid',
  'oneWayProperty',
  'classes',
  'property',
  'value',
  'invert',
  'editable',
];

/** @internal `place` names the map, the layer and any object, as a query does. */
export function* layerShape(session: Session, place: object, options: LayerOptions): Steps<Shape> {
  const { solid = 'tiles', oneWayProperty, classes, property, value, invert, editable } = options;
  choice(solid, 'solid', Object.keys(SOLIDS));
  const chosen = { class: classes, property, value, invert, one_way: oneWayProperty };
  const shape = yield* session.shape({
    ...place,
    ...chosen,
    ...writtenSolidity(options),
    solid: SOLIDS[solid],
  });
  if (!editable || shape.memberCount === 0) return shape;
  if (!(shape instanceof Tiles)) {
    throw new HitmaskError('argument', 'only a layer that is one tile grid can be editable');
  }
  const copy = shape.copy({ editable });
  shape.free();
  return copy;
}

/** @internal The index of a layer. With an `error` of 0, it is undefined for none. */
export function findLayer(
  session: Session,
  path: string,
  name: string,
  error: number,
): number | undefined {
  const map = session.map(path);
  const found = withScratch(() =>
    withText(name, (at) => checked(core.hm_map_find_layer(map, at, error))),
  );
  return found ? c.readLayer(found).index : undefined;
}

/** @internal */
export type Run = <T>(steps: Steps<T>) => Promise<T>;

/** A Tiled map. Every coordinate is in the pixels in which Tiled draws it. */
export class TiledMap {
  readonly path: string;
  readonly orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal';
  readonly className: string;
  readonly cellSize: Vec;
  readonly properties: Properties;
  /** In file order: a group comes before its layers. */
  readonly layers: Layer[] = [];
  readonly #tiles: Map<number, MapDescription['tiles'][0]>;
  readonly #session: Session;
  readonly #run: Run;

  /** @internal */
  constructor(described: MapDescription, session: Session, run: Run) {
    this.path = described.path;
    this.orientation = described.orientation;
    this.className = described.class;
    this.cellSize = vecOf(described.cell_size);
    this.properties = described.properties;
    this.#tiles = new Map(described.tiles.map((tile) => [tile.tile, tile]));
    this.#session = session;
    this.#run = run;
    for (const layer of described.layers) this.layers.push(this.#layerOf(layer));
  }

  /** What was skipped or assumed so far, as "file:line: cause". Making a shape can add more. */
  get warnings(): string[] {
    return this.#session.warnings;
  }

  /** A layer by its name, its path or its index. */
  layer(which: string | number): Layer {
    if (typeof which === 'number')
      return this.layers[whole(which, 'layer', 0, this.layers.length - 1)];
    return this.layers[findLayer(this.#session, this.path, text(which, 'layer'), ERROR) ?? 0];
  }

  /** A layer as one seamless shape. */
  async shape(layer: string | number, options?: LayerOptions): Promise<Shape> {
    return this.layer(layer).shape(options);
  }

  /** The upright box round a cell, before any layer's offset. */
  cellBox(column: number, row: number): Box {
    return fetchStruct(c.SIZEOF_BOX, c.readBox, (box) => {
      core.hm_map_cell_box(
        box,
        this.#session.map(this.path),
        whole(column, 'column'),
        whole(row, 'row'),
      );
    });
  }

  /** A tile is Tiled's global id. Its flip flags are ignored. */
  tileClass(tile: number): string {
    return this.#tiles.get(bits(tile, 'tile') & c.HM_TILE_ID_BITS)?.class ?? '';
  }

  tileProperties(tile: number): Properties {
    return this.#tiles.get(bits(tile, 'tile') & c.HM_TILE_ID_BITS)?.properties ?? {};
  }

  async #shapeAt(place: object, options: LayerOptions = {}): Promise<Shape> {
    onlyKeys(options, 'options', LAYER_KEYS);
    return this.#run(layerShape(this.#session, { map: this.path, ...place }, options));
  }

  #objectOf(
    layer: number,
    { class: className, position, points, ...plain }: ObjectDescription,
  ): MapObject {
    const shape = (options?: LayerOptions) =>
      this.#shapeAt({ layer, object: plain.index }, options);
    return { ...plain, className, position: vecOf(position), points: points.map(vecOf), shape };
  }

  #layerOf(described: LayerDescription): Layer {
    const { class: className, tile_count: tileCount, parent, offset, cells, ...plain } = described;
    const objects = described.objects.map((object) => this.#objectOf(plain.index, object));
    const address = core.hm_map_layer(this.#session.map(this.path), plain.index);
    // The layer lies in the reader's memory, so each use checks that the reader is still there.
    const self = (): number => this.#session.self && address;
    return {
      ...plain,
      ...{ className, tileCount, objects, offset: vecOf(offset), cells: boxOf(cells) },
      parent: parent === null ? null : this.layers[parent],
      object(name) {
        const find = (at: number): number => checked(core.hm_layer_find_object(self(), at, ERROR));
        return objects[c.readObject(withScratch(() => withText(text(name, 'name'), find))).index];
      },
      shape: (options) => this.#shapeAt({ layer: plain.index }, options),
      get: (column, row) =>
        core.hm_layer_get(self(), whole(column, 'column'), whole(row, 'row')) >>> 0,
      trace: (shape, member, point) =>
        lookFor(c.SIZEOF_CELL, c.readCell, (cell) =>
          core.hm_layer_trace(
            self(),
            addressOf(shape, 'shape'),
            whole(member ?? c.HM_NO_MEMBER, 'member'),
            putVec(point, 'point'),
            cell,
            ERROR,
          ),
        ),
      overlapping: (shape, b, atB) =>
        listAll(c.SIZEOF_CELL, c.readCell, (found, room) =>
          core.hm_layer_overlapping(
            self(),
            addressOf(shape, 'shape'),
            addressOf(b, 'b'),
            putPose(atB, 'atB'),
            found,
            room,
            ERROR,
          ),
        ),
    };
  }
}
