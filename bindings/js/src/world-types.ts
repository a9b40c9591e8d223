// The plain values that a world takes and gives.
import type { Shape } from './shape.js';
import type {
  Box,
  Distance,
  Edge,
  Hit,
  Hits,
  Members,
  Pose,
  PoseLike,
  Vec,
  VecLike,
} from './types.js';

/** Names a body. It is never 0, and one that was removed is recognised. */
export type BodyId = number;

export interface WorldOptions {
  /** An update that finds more fails. By default 16,777,216. */
  maxPairs?: number;
  /** Bodies pair when they intersect, not only when they overlap. */
  countTouching?: boolean;
}

export interface BodyFlags {
  /** Rarely moves; two still bodies make no pair. */
  still?: boolean;
  /** Is swept from its pose at the last update. */
  fast?: boolean;
  /** Reports the bodies that come wholly inside it. */
  reportInside?: boolean;
  /** `slide` is stopped by it only from above. */
  oneWay?: boolean;
  /** Keeps its id, but makes no pair and answers no query. */
  disabled?: boolean;
  /** Each member of its group or tile grid has events of its own. */
  reportMembers?: boolean;
}

/** Two bodies pair unless either ignores all the other's layers. */
export interface BodyOptions<User> extends BodyFlags {
  /** Bits; by default the first. */
  layers?: number;
  ignores?: number;
  /** Any value, handed back with the body's pairs and events. */
  user?: User;
}

export interface Body<User> extends Required<BodyOptions<User>> {
  shape: Shape;
  pose: Pose;
}

/** `entered` and `exited` tell of b wholly inside a, which has `reportInside`. */
export type EventKind = 'began' | 'ended' | 'entered' | 'exited';

export interface WorldEvent<User> {
  a: BodyId;
  b: BodyId;
  userA: User;
  userB: User;
  /** Of a fast body's begin, from 0 to 1 through the frame; else 1. */
  time: number;
  point: Vec;
  /** The time and point were measured. */
  swept: boolean;
}

/** A begin or end of one member. A member is null for a body that does not report members. */
export interface MemberEvent<User> extends WorldEvent<User>, Members {
  /** Of a fast body's begin, out of b. */
  normal: Vec;
}

export interface Contact extends Members {
  /** Of length 1, out of b. */
  normal: Vec;
  /** On b's edge. */
  point: Vec;
  /** How far a must move along the normal to be clear; 0 for a touch or an impact. */
  depth: number;
  /** This is the impact of the last update's swept begin. */
  swept: boolean;
}

/** Pixels or cells that a restore changed. */
export interface ShapeRegion {
  /** An editable mask or tile grid. */
  shape: Shape;
  region: Box;
}

export interface Filter {
  /** Only bodies on one of these layers. */
  layers?: number;
  /** A body to leave out, or several. */
  skip?: BodyId | ArrayLike<BodyId>;
  /** Is asked about a body with null, and then about its members. What it rejects is absent. */
  accept?: (id: BodyId, member: number | null) => boolean;
  /** What one-way bodies and tiles are to the query; by default solid. */
  oneWay?: 'solid' | 'absent' | 'fromAbove';
  /** For `fromAbove`; by default (0, -1), as on a screen. */
  up?: VecLike;
}

export interface BatchFilter extends Filter {
  /** A body to leave out for each entry, such as its owner; 0 for none. */
  skips?: ArrayLike<BodyId>;
}

export interface BodyHits extends Hits {
  /** 0 for a miss. */
  id: Float64Array;
}

export interface BodyEdge extends Edge {
  id: BodyId;
}

export interface SeparateOptions {
  /** One for each body. The heavier gives way less, and Infinity not at all. */
  weights?: ArrayLike<number>;
  /** More leave less overlap in a deep crowd. */
  passes?: number;
  /** Which other bodies stop the crowd; by default all that it pairs with. */
  walls?: Filter;
}

export interface BodyHit extends Hit {
  id: BodyId;
}

export interface BodyDistance extends Distance {
  id: BodyId;
}

export interface SlideOptions {
  /** Only bodies on one of these layers block; by default all that it would pair with. */
  layers?: number;
  /** By default (0, -1), as on a screen. */
  up?: VecLike;
  /** Walks up ledges this high. */
  stepHeight?: number;
  /** The steepest floor, in radians; by default 45 degrees. */
  maxSlope?: number;
  /** Stays on ground that falls away by this much; by default the step height. */
  snapDistance?: number;
  /** Ignores one-way bodies and tiles. */
  dropThrough?: boolean;
  /** There is no up: everything is a wall. */
  topDown?: boolean;
  /** Shifts this far round a corner or into an opening. */
  nudgeDistance?: number;
  /** A stack of one-way tiles or bodies holds only at its top. */
  ladders?: boolean;
}

export interface Slide {
  /** Where the body now is. */
  pose: Pose;
  /** How far it went, with the ride on a platform. */
  moved: Vec;
  /** The body that it stands on. */
  floor: BodyId | null;
  floorNormal: Vec;
  onFloor: boolean;
  onWall: boolean;
  onCeiling: boolean;
  /** It overlapped something at the start, and did not move: see `pushOut`. */
  stuck: boolean;
  contacts: BodyHit[];
}

/** A slide's result that is filled again and again. Its `contacts` never shrinks. */
export interface ReusedSlide extends Slide {
  /** How many of `contacts` are this slide's. */
  contactCount: number;
}

/** A batch's slides. Entry i is at index i, or for a point or vector, at 2i and 2i + 1. */
export interface Slides {
  /** The x and y of each body's pose. */
  position: Float64Array;
  moved: Float64Array;
  /** 0 for none. */
  floor: Float64Array;
  floorNormal: Float64Array;
  onFloor: Uint8Array;
  onWall: Uint8Array;
  onCeiling: Uint8Array;
  stuck: Uint8Array;
}

export interface TrySlideOptions extends SlideOptions {
  /** Instead of the body's own. */
  shape?: Shape;
  pose?: PoseLike;
}

export interface PushOut {
  /** Where the body now is. */
  pose: Pose;
  /** (0, 0) if it was free, or is crushed. */
  moved: Vec;
  /** There is no way out, so it has stayed. */
  crushed: boolean;
  /** If crushed: those that it is in, then those that it is pressed on. */
  bodies: BodyId[];
}
