// The classes of shapes. They share a file because a member of one may be any of the others.
import { putPose, putVec, putView, toRegion } from './arguments.js';
import { bits, onlyFlag, onlyKeys, real, refuse, toBytes, whole } from './check.js';
import { core } from './core.js';
import { HitmaskError } from './error.js';
import * as c from './generated/c.js';
import {
  ERROR,
  checkMayChange,
  checked,
  listAll,
  putBytes,
  readArray,
  heapWords,
  takeBytes,
  fetchStruct,
  heapBytes,
  lookFor,
  readDouble,
  scratch,
  withScratch,
} from './memory.js';
import { Owner, releaser, withTemporaries } from './owner.js';
import { type ImageSource, putImage } from './pixels.js';
import { readPolygon, takePolygons } from './polygons.js';
import type { TilesOptions } from './shapes.js';
import type { Box, Edge, Polygon, Pose, PoseLike, Vec, VecLike } from './types.js';

const KINDS = [
  'point',
  'segment',
  'circle',
  'ellipse',
  'capsule',
  'rect',
  'polygon',
  'mask',
  'group',
  'tiles',
] as const;

export type Kind = (typeof KINDS)[number];

/** A simple shape's numbers, a polygon's corners and holes, or a tile grid's options. */
export type Geometry = number[] | Polygon | TilesOptions;

export interface Member<S extends Shape = Shape> {
  shape: S;
  pose: Pose;
}

const ADOPTING = Symbol();
const shapeReleaser = releaser(core.hm_shape_release);

/** The object of each editable shape, so that a restore can name the very one that a game holds. */
const editables = new Map<number, WeakRef<Shape>>();

/** @internal A shape that the core lends. */
export function borrow(address: number): Shape {
  const known = editables.get(address)?.deref();
  return known && !known.freed ? known : adopt(core.hm_shape_retain(address));
}

/** @internal The core's address for an argument that should be a shape. */
export function addressOf(shape: unknown, name: string): number {
  return shape instanceof Shape ? shape.address(name) : refuse(name, 'a shape', shape);
}

/** @internal Takes over a reference, in the class that suits it. */
export function adopt(address: number): Shape {
  const kind = core.hm_shape_kind(checked(address));
  if (kind === c.HM_KIND_MASK) return adoptMask(address);
  return kind === c.HM_KIND_TILES ? adoptTiles(address) : new Shape(address, ADOPTING);
}

/** @internal */
export function adoptMask(address: number): Mask {
  return new Mask(checked(address), ADOPTING);
}

/** @internal */
export function adoptTiles(address: number): Tiles {
  return new Tiles(checked(address), ADOPTING);
}

/** The options with which `tiles` would make the grid as it is now. */
function tilesOptions(grid: number): TilesOptions {
  const made = withScratch(() => {
    const at = c.putTilesOptions({});
    checked(core.hm_tiles_geometry(grid, at, ERROR));
    return c.readTilesOptions(at);
  });
  const { columns, rows, cellWidth, cellHeight, origin, unlistedEmpty, editable } = made;
  const cells = heapWords().slice(made.cells >> 2, (made.cells >> 2) + columns * rows);
  const tiles = readArray(made.tiles, made.tileCount, c.SIZEOF_TILE, c.readTile).map((tile) => ({
    ...tile,
    shape: tile.shape ? adopt(core.hm_shape_retain(tile.shape)) : undefined,
  }));
  return { columns, rows, cellWidth, cellHeight, origin, cells, tiles, unlistedEmpty, editable };
}

/** A closed set of points. Share it freely between poses, groups and worlds. */
export class Shape extends Owner {
  /** @internal */
  constructor(address: number, token: symbol) {
    // `new Mask(64, 64)` is a natural mistake, and would take 64 for an address.
    if (token !== ADOPTING) {
      throw new HitmaskError('argument', 'shapes are made by calls such as circle and maskNew');
    }
    super(address, shapeReleaser);
    if (this.editable && (editables.get(address)?.deref()?.freed ?? true)) {
      editables.set(address, new WeakRef(this));
    }
  }

  /** @internal */
  protected get self(): number {
    return this.address('the shape');
  }

  /** What it was made as. */
  get kind(): Kind {
    return KINDS[core.hm_shape_kind(this.self) - c.HM_KIND_POINT];
  }

  get editable(): boolean {
    return core.hm_shape_is_editable(this.self) !== 0;
  }

  /** What it was made from, as its call takes it. Null for a mask or a group, which have their own. */
  get geometry(): Geometry | null {
    const { kind, self } = this;
    if (kind === 'mask' || kind === 'group') return null;
    if (kind === 'tiles') return tilesOptions(self);
    if (kind === 'polygon')
      return readPolygon((sizes, count) => core.hm_polygon_corners(self, sizes, count));
    return listAll(8, readDouble, (at, room) => core.hm_shape_geometry(self, at, room));
  }

  /** A group's entries, or a tile grid's cells. */
  get memberCount(): number {
    return core.hm_shape_member_count(this.self);
  }

  /** A member and its pose within this shape. Null for an empty cell. */
  member(index: number): Member | null {
    return withScratch(() => {
      const pose = scratch(c.SIZEOF_POSE);
      const member = checked(core.hm_shape_member(this.self, whole(index, 'index'), pose, ERROR));
      return member ? { shape: adopt(core.hm_shape_retain(member)), pose: c.readPose(pose) } : null;
    });
  }

  /** The smallest upright rectangle round the placed shape. Null for an empty one. */
  bounds(pose?: PoseLike): Box | null {
    return lookFor(c.SIZEOF_BOX, c.readBox, (result) =>
      core.hm_shape_bounds(this.self, putPose(pose, 'pose'), result, ERROR),
    );
  }

  area(pose?: PoseLike): number {
    return fetchStruct(8, readDouble, (result) =>
      core.hm_shape_area(this.self, putPose(pose, 'pose'), result, ERROR),
    );
  }

  /** The outward normal near a point, averaged over `radius`. Null where there is no edge. */
  smoothNormal(pose: PoseLike, point: VecLike, radius: number): Vec | null {
    return lookFor(c.SIZEOF_VEC, c.readVec, (result) => {
      const [at, near] = [putPose(pose, 'pose'), putVec(point, 'point')];
      return core.hm_smooth_normal(this.self, at, near, real(radius, 'radius'), result, ERROR);
    });
  }

  /** The outline of the placed shape, cut to `view`, for a debug overlay. */
  edges(pose?: PoseLike, view?: Box | null, tolerance = 0): Edge[] {
    return listAll(c.SIZEOF_EDGE, c.readEdge, (edges, room) => {
      const [at, within] = [putPose(pose, 'pose'), real(tolerance, 'tolerance')];
      return core.hm_shape_edges(this.self, at, putView(view), within, edges, room, ERROR);
    });
  }

  /** For a file or a worker. `shapeFromBytes` reads them, in any language. */
  toBytes(): Uint8Array {
    return takeBytes((at, room) => core.hm_shape_to_bytes(this.self, at, room, ERROR));
  }

  /** A polygon as convex parts of at most `maxCorners` corners; 0 is no cap. */
  split(maxCorners = 0): Polygon[] {
    return takePolygons(core.hm_polygon_split(this.self, whole(maxCorners, 'maxCorners'), ERROR));
  }
}

/** The shape that `toBytes` wrote: a `Mask` or `Tiles` if it was one. */
export function shapeFromBytes(bytes: ArrayBufferView | ArrayBuffer): Shape {
  const given = toBytes(bytes, 'bytes');
  return withScratch(() => adopt(core.hm_shape_from_bytes(putBytes(given), given.length, ERROR)));
}

function putOptionalRegion(region: Box | undefined): number {
  return region === undefined ? 0 : c.putRegion(toRegion(region, 'region'));
}

/** Runs an edit, and gives the rectangle round the pixels that changed. */
function edit(call: (changed: number) => number): Box | null {
  checkMayChange();
  const changed = fetchStruct(c.SIZEOF_REGION, c.readRegion, call);
  return changed.width > 0 ? changed : null;
}

/**
 * The union of its solid pixels. The edits need an editable mask, and give the rectangle round the
 * pixels that changed, or null when none did.
 */
export class Mask extends Shape {
  get width(): number {
    return core.hm_mask_width(this.self);
  }

  get height(): number {
    return core.hm_mask_height(this.self);
  }

  /** How many pixels are solid. */
  get count(): number {
    return Number(core.hm_mask_count(this.self));
  }

  /** Whether a pixel is solid. One outside the mask is clear. */
  get(x: number, y: number): boolean {
    return core.hm_mask_get(this.self, whole(x, 'x'), whole(y, 'y')) !== 0;
  }

  /** 255 for each solid pixel and 0 for each clear one, row by row. */
  read(region: Box = { x: 0, y: 0, width: this.width, height: this.height }): Uint8Array {
    const part = toRegion(region, 'region');
    const size =
      whole(part.width, 'region.width', 0, c.HM_MAX_SIDE) *
      whole(part.height, 'region.height', 0, c.HM_MAX_SIDE);
    return fetchStruct(
      size,
      (alpha) => heapBytes().slice(alpha, alpha + size),
      (alpha) => core.hm_mask_read(this.self, c.putRegion(part), alpha, 0, ERROR),
    );
  }

  /** A private copy. A fixed one is quicker to test than an editable one. */
  copy(options: { editable?: boolean } = {}): Mask {
    const editable = onlyFlag(options, 'editable', this.editable);
    return adoptMask(core.hm_shape_copy(this.self, editable, ERROR));
  }

  set(x: number, y: number, solid = true): Box | null {
    return edit((changed) =>
      core.hm_mask_set(this.self, whole(x, 'x'), whole(y, 'y'), solid ? 1 : 0, changed, ERROR),
    );
  }

  /** Replaces a block of pixels, solid and clear alike, with an image whose top left is (x, y). */
  write(
    x: number,
    y: number,
    image: ImageSource,
    options: { threshold?: number } = {},
  ): Box | null {
    onlyKeys(options, 'options', ['threshold']);
    const threshold = whole(options.threshold ?? 0, 'threshold', 0, 255);
    return edit((changed) =>
      core.hm_mask_write(
        this.self,
        whole(x, 'x'),
        whole(y, 'y'),
        putImage(image),
        threshold,
        changed,
        ERROR,
      ),
    );
  }

  /** Makes solid the pixels whose centres the placed brush covers. */
  paint(brush: Shape, pose?: PoseLike): Box | null {
    return this.#brush(core.hm_mask_paint, brush, pose);
  }

  /** Clears the pixels whose centres the placed brush covers. */
  erase(brush: Shape, pose?: PoseLike): Box | null {
    return this.#brush(core.hm_mask_erase, brush, pose);
  }

  #brush(call: typeof core.hm_mask_paint, brush: Shape, pose: PoseLike): Box | null {
    return edit((changed) =>
      call(this.self, addressOf(brush, 'brush'), putPose(pose, 'pose'), changed, ERROR),
    );
  }

  fill(solid = true): Box | null {
    return edit((changed) => core.hm_mask_fill(this.self, solid ? 1 : 0, changed, ERROR));
  }

  invert(): Box | null {
    return edit((changed) => core.hm_mask_invert(this.self, changed, ERROR));
  }

  grow(radius: number): Box | null {
    return edit((changed) => core.hm_mask_grow(this.self, real(radius, 'radius'), changed, ERROR));
  }

  shrink(radius: number): Box | null {
    return edit((changed) =>
      core.hm_mask_shrink(this.self, real(radius, 'radius'), changed, ERROR),
    );
  }

  /** Each connected piece, placed where it was. With `diagonal`, a shared corner connects. */
  pieces(options: { diagonal?: boolean; region?: Box } = {}): Member<Mask>[] {
    onlyKeys(options, 'options', ['diagonal', 'region']);
    const diagonal = options.diagonal ? 1 : 0;
    const find = (region: number): number =>
      region
        ? core.hm_mask_pieces_in(this.self, region, diagonal, ERROR)
        : core.hm_mask_pieces(this.self, diagonal, ERROR);
    return withTemporaries((keep) => {
      const all = keep(withScratch(() => adopt(find(putOptionalRegion(options.region)))));
      return Array.from({ length: all.memberCount }, (_, i) => all.member(i) as Member<Mask>);
    });
  }

  /** The centre of the solid area. Null for an empty mask. */
  centroid(): Vec | null {
    return lookFor(c.SIZEOF_VEC, c.readVec, (at) => core.hm_mask_centroid(this.self, at, ERROR));
  }

  /** The corners of the convex hull: none for an empty mask. */
  hull(): Vec[] {
    return takePolygons(core.hm_mask_hull(this.self, ERROR)).flatMap((hull) => hull.corners);
  }

  /** Each piece's outline with its holes: exact at tolerance 0, else within it. */
  outlines(tolerance = 0, region?: Box): Polygon[] {
    const within = real(tolerance, 'tolerance');
    return withScratch(() => {
      const part = putOptionalRegion(region);
      return takePolygons(
        part
          ? core.hm_mask_outlines_in(this.self, part, within, ERROR)
          : core.hm_mask_outlines(this.self, within, ERROR),
      );
    });
  }
}

/** The union of a grid's tiles, with no seam between flush ones. */
export class Tiles extends Shape {
  get columns(): number {
    return core.hm_tiles_columns(this.self);
  }

  get rows(): number {
    return core.hm_tiles_rows(this.self);
  }

  /** A cell's tile id with its flip flags; 0 for an empty cell or one outside the grid. */
  get(column: number, row: number): number {
    return core.hm_tiles_get(this.self, whole(column, 'column'), whole(row, 'row')) >>> 0;
  }

  /** Changes one cell of an editable grid. */
  set(column: number, row: number, cell: number): void {
    const [x, y] = [whole(column, 'column'), whole(row, 'row')];
    checkMayChange();
    checked(core.hm_tiles_set(this.self, x, y, bits(cell, 'cell'), ERROR));
  }

  copy(options: { editable?: boolean } = {}): Tiles {
    const editable = onlyFlag(options, 'editable', this.editable);
    return adoptTiles(core.hm_shape_copy(this.self, editable, ERROR));
  }
}
