// The plain values that calls take and give.

export interface Vec {
  x: number;
  y: number;
}

export type VecLike = Readonly<Vec> | readonly number[];

/** Many points or moves: an array of them, or x and y side by side. */
export type Vecs = readonly VecLike[] | Float64Array | Float32Array;

/** An upright rectangle. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Disc {
  x: number;
  y: number;
  radius: number;
}

/** Any affine map: x' = a·x + c·y + pose.x, y' = b·x + d·y + pose.y. */
export interface Pose {
  a: number;
  b: number;
  c: number;
  d: number;
  x: number;
  y: number;
}

/** Takes away the pivot, scales, turns, then moves, so that the pivot lands on (x, y). */
export interface Placement {
  x?: number;
  y?: number;
  /** Radians. A positive angle turns +x toward +y. */
  angle?: number;
  /** A negative scale flips. */
  scale?: number | VecLike;
  pivot?: VecLike;
}

type Linear = Pick<Pose, 'a' | 'b' | 'c' | 'd'>;

/** A placement, a pose, a DOMMatrix, a PixiJS or Phaser matrix, [x, y], or nothing for identity. */
export type PoseLike =
  | Placement
  | Pose
  | (Linear & { e: number; f: number })
  | (Linear & { tx: number; ty: number })
  | readonly number[]
  | null
  | undefined;

/**
 * What a typed array holds for each pose: `matrix` is a, b, c, d, x, y; `position` is x, y;
 * `placement` is x, y, angle, scale x, scale y, pivot x, pivot y.
 */
export type PoseLayout = 'matrix' | 'position' | 'placement';

/** A pose for each of many things: an array of poses, or numbers in a `PoseLayout`. */
export type Poses = readonly PoseLike[] | Float64Array | Float32Array;

/** A steady turn about a pivot that travels in a straight line. */
export interface Motion {
  move?: VecLike;
  /** Radians, and it may be more than a whole turn. */
  turn?: number;
  /** In the shape's own coordinates. */
  pivot?: VecLike;
}

export interface Polygon {
  corners: Vec[];
  holes: Vec[][];
}

/** Which entry of a group, or cell of a tile grid, was met; null for other shapes. */
export interface Members {
  memberA: number | null;
  memberB: number | null;
}

export interface Relations {
  intersects: boolean;
  overlaps: boolean;
  contains: boolean;
  within: boolean;
  encloses: boolean;
  enclosed: boolean;
}

export interface Shared {
  area: number;
  bounds: Box;
}

export interface Distance extends Members {
  /** 0 when they intersect. */
  distance: number;
  onA: Vec;
  onB: Vec;
}

export interface Push extends Members {
  /** The move of a that ends the overlap: normal × depth. */
  push: Vec;
  normal: Vec;
  depth: number;
  /** On b's edge: two for convex shapes that lie face to face, else one. */
  contacts: Vec[];
}

export interface Hit extends Members {
  /** From 0 to 1. */
  time: number;
  point: Vec;
  /** Of length 1, out of b; (0, 0) if they start overlapping. */
  normal: Vec;
  startsOverlapping: boolean;
}

/** A result to fill instead of making a new one: `{}` at first, and the same object from then on. */
export type Out<T> = Partial<T>;

/** A batch's hits. Entry i is at index i, or for a point or normal, at 2i and 2i + 1. */
export interface Hits {
  /** How many entries hit. */
  hitCount: number;
  /** Infinity for a miss. */
  time: Float64Array;
  point: Float64Array;
  normal: Float64Array;
  /** -1 for a shape without members. */
  memberA: Int32Array;
  memberB: Int32Array;
  startsOverlapping: Uint8Array;
}

/** It runs with the solid on its right on a screen, so a top edge runs toward +x. */
export interface Edge {
  from: Vec;
  to: Vec;
}

export interface SightOptions {
  /** Of the middle of a cone, in radians. */
  direction?: number;
  /** The cone's whole angle; by default all round. */
  spread?: number;
  /** How far a chord may stray from a curve; by default 1/1000 of its radius. */
  tolerance?: number;
}
