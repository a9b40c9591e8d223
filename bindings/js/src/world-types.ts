// The plain values that a world takes and gives.
import type { Shape } from './shape.js';
import type { Distance, Hit, Pose, Vec, VecLike } from './types.js';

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

export interface Filter {
  /** Only bodies on one of these layers. */
  layers?: number;
  /** A body to leave out. */
  skip?: BodyId;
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
  /** It overlapped something at the start, and did not move: see `unstick`. */
  stuck: boolean;
  contacts: BodyHit[];
}
