// Making the shapes that need no pixels.
import { checkLength, putPoses, toVec } from './arguments.js';
import { bits, list, onlyKeys, real, record, whole } from './check.js';
import { core } from './core.js';
import * as c from './generated/c.js';
import { ERROR, putDoubles, putWords, withScratch, zeroedScratch } from './memory.js';
import { Shape, type Tiles, addressOf, adopt, adoptTiles } from './shape.js';
import type { PoseLike, VecLike } from './types.js';

function simple(make: (...values: number[]) => number, fields: Record<string, number>): Shape {
  return adopt(make(...Object.entries(fields).map(([name, value]) => real(value, name)), ERROR));
}

export function point(x = 0, y = 0): Shape {
  return simple(core.hm_point, { x, y });
}

export function segment(x1: number, y1: number, x2: number, y2: number): Shape {
  return simple(core.hm_segment, { x1, y1, x2, y2 });
}

export function circle(x: number, y: number, radius: number): Shape {
  return simple(core.hm_circle, { x, y, radius });
}

export function ellipse(x: number, y: number, radiusX: number, radiusY: number): Shape {
  return simple(core.hm_ellipse, { x, y, radiusX, radiusY });
}

export function capsule(x1: number, y1: number, x2: number, y2: number, radius: number): Shape {
  return simple(core.hm_capsule, { x1, y1, x2, y2, radius });
}

export function rect(x: number, y: number, width: number, height: number): Shape {
  return simple(core.hm_rect, { x, y, width, height });
}

function ringNumbers(ring: readonly VecLike[], name: string): number[] {
  return Array.from(list(ring, name)).flatMap((corner, i) => {
    const { x, y } = toVec(corner, `${name}[${i}]`);
    return [x, y];
  });
}

/** Convex or not, in either winding. */
export function polygon(
  corners: readonly VecLike[],
  holes: readonly (readonly VecLike[])[] = [],
): Shape {
  const inner = Array.from(list(holes, 'holes'), (hole, i) => ringNumbers(hole, `holes[${i}]`));
  const rings = [ringNumbers(corners, 'corners'), ...inner];
  return withScratch(() => {
    const sizes = putWords(rings.map((ring) => ring.length / 2));
    return adopt(core.hm_polygon_with_holes(putDoubles(rings.flat()), sizes, rings.length, ERROR));
  });
}

/** The union of placed shapes, with no seam between flush ones. */
export function group(members: readonly (Shape | { shape: Shape; pose?: PoseLike })[]): Shape {
  const placed = Array.from(list(members, 'members'), (member, i) =>
    member instanceof Shape ? { shape: member, pose: null } : record(member, `members[${i}]`),
  );
  return withScratch(() => {
    const given = placed.map((member) => member.pose);
    const poses = putPoses(given, placed.length, 'matrix', 'poses');
    const shapes = putWords(placed.map((member, i) => addressOf(member.shape, `members[${i}]`)));
    return adopt(core.hm_group(shapes, poses, placed.length, ERROR));
  });
}

/** What one tile id looks like. The tile sits on its cell's bottom left corner. */
export interface Tile {
  id: number;
  /** Measured from the tile's top left. Without one, the whole cell. */
  shape?: Shape;
  /** `World.slide` is stopped by it only from above. */
  oneWay?: boolean;
  /** Of the box that the tile flips within; by default the cell's. */
  width?: number;
  height?: number;
  /** Added after flipping. */
  offset?: VecLike;
}

export interface TilesOptions {
  columns: number;
  rows: number;
  cellWidth: number;
  cellHeight: number;
  /** The top left of cell (0, 0). */
  origin?: VecLike;
  /** Row by row: a tile id with its flip flags, or 0 for nothing. */
  cells?: ArrayLike<number>;
  tiles?: readonly Tile[];
  /** Ids that `tiles` lacks are empty instead of whole cells. */
  unlistedEmpty?: boolean;
  editable?: boolean;
}

function putTiles(listed: Tile[]): number {
  const at = zeroedScratch(listed.length * c.SIZEOF_TILE);
  listed.forEach((tile, i) => {
    const name = `tiles[${i}]`;
    onlyKeys(tile, name, ['id', 'shape', 'oneWay', 'width', 'height', 'offset']);
    c.writeTile(at + i * c.SIZEOF_TILE, {
      id: bits(tile.id, `${name}.id`),
      shape: tile.shape ? addressOf(tile.shape, `${name}.shape`) : 0,
      oneWay: tile.oneWay,
      width: real(tile.width ?? 0, `${name}.width`),
      height: real(tile.height ?? 0, `${name}.height`),
      offset: toVec(tile.offset ?? [0, 0], `${name}.offset`),
    });
  });
  return at;
}

function putCells(cells: ArrayLike<number>, count: number): number {
  const words =
    cells instanceof Uint32Array
      ? cells
      : Uint32Array.from(list(cells, 'cells'), (cell) => bits(cell, 'a cell'));
  checkLength('cells', words.length, count);
  return putWords(words);
}

const GRID_KEYS = ['columns', 'rows', 'cellWidth', 'cellHeight', 'origin'];

/** A grid of tiles as one shape. */
export function tiles(options: TilesOptions): Tiles {
  onlyKeys(options, 'options', [...GRID_KEYS, 'cells', 'tiles', 'unlistedEmpty', 'editable']);
  const [columns, rows] = [whole(options.columns, 'columns'), whole(options.rows, 'rows')];
  const listed = Array.from(list(options.tiles ?? [], 'tiles'));
  return withScratch(() => {
    const written = c.putTilesOptions({
      columns,
      rows,
      cellWidth: real(options.cellWidth, 'cellWidth'),
      cellHeight: real(options.cellHeight, 'cellHeight'),
      origin: toVec(options.origin ?? [0, 0], 'origin'),
      cells: options.cells ? putCells(options.cells, columns * rows) : 0,
      tiles: putTiles(listed),
      tileCount: listed.length,
      unlistedEmpty: options.unlistedEmpty,
      editable: options.editable,
    });
    return adoptTiles(core.hm_tiles(written, ERROR));
  });
}
