// The questions about two placed shapes.
import { putMotion, putPose, putVec, toLimit, writeAnyPose } from './arguments.js';
import { real } from './check.js';
import { core } from './core.js';
import * as c from './generated/c.js';
import { ERROR, checked, listAll, lookFor, readWord, scratch, withScratch } from './memory.js';
import { fillHit, readDistance, readPush } from './results.js';
import { Shape, addressOf } from './shape.js';
import type {
  Distance,
  Hit,
  Motion,
  Out,
  PoseLike,
  Relations,
  Shared,
  Vec,
  VecLike,
} from './types.js';

/** Asks about two placed shapes, or about two shapes where they were made. */
export interface Question<Answer> {
  (a: Shape, atA: PoseLike, b: Shape, atB?: PoseLike): Answer;
  (a: Shape, b: Shape): Answer;
}

/** Takes the addresses of a, its pose, b and its pose. */
type PairCall<Answer> = (a: number, atA: number, b: number, atB: number) => Answer;

/** Gives the address of a's pose. That of b follows it. */
function putPosePair(atA: unknown, atB: unknown): number {
  const at = scratch(2 * c.SIZEOF_POSE);
  writeAnyPose(at, atA, 'atA');
  writeAnyPose(at + c.SIZEOF_POSE, atB, 'atB');
  return at;
}

function withOptionalPoses<Answer>(
  ask: (a: unknown, atA: unknown, b: unknown, atB: unknown) => Answer,
): Question<Answer> {
  return (a: Shape, atA: PoseLike | Shape, b?: Shape, atB?: PoseLike): Answer =>
    b === undefined && atA instanceof Shape
      ? withScratch(ask, a, null, atA, null)
      : withScratch(ask, a, atA, b, atB);
}

function question<Answer>(call: PairCall<Answer>): Question<Answer> {
  return withOptionalPoses((a, atA, b, atB) => {
    const at = putPosePair(atA, atB);
    return call(addressOf(a, 'a'), at, addressOf(b, 'b'), at + c.SIZEOF_POSE);
  });
}

function yesOrNo(call: PairCall<number>): Question<boolean> {
  return withOptionalPoses((a, atA, b, atB) => {
    const poseA = putPosePair(atA, atB);
    const poseB = poseA + c.SIZEOF_POSE;
    const shapeA = addressOf(a, 'a');
    const shapeB = addressOf(b, 'b');
    if (call(shapeA, poseA, shapeB, poseB)) return true;
    // The core's yes or no calls give a bare false for a bad pose, so this asks it why.
    if (core.hm_js_first_bad_poses(poseA, poseB, 1) === 0) {
      checked(core.hm_relate(shapeA, poseA, shapeB, poseB, ERROR));
    }
    return false;
  });
}

/** a and b share a point. Touching counts. */
export const intersects = yesOrNo(core.hm_intersects);
/** a and b share area, or a point or segment enters the other. Touching does not count. */
export const overlaps = yesOrNo(core.hm_overlaps);
/** No point of b is outside a. */
export const contains = yesOrNo(core.hm_contains);
/** No point of a is outside b. */
export const within = yesOrNo(core.hm_within);
/** a contains b, and b stays clear of a's edge. */
export const encloses = yesOrNo(core.hm_encloses);

/** Every relation at once. */
export const relate = question((a, atA, b, atB): Relations => {
  const found = checked(core.hm_relate(a, atA, b, atB, ERROR));
  return {
    intersects: (found & c.HM_INTERSECTS) !== 0,
    overlaps: (found & c.HM_OVERLAPS) !== 0,
    contains: (found & c.HM_CONTAINS) !== 0,
    within: (found & c.HM_WITHIN) !== 0,
    encloses: (found & c.HM_ENCLOSES) !== 0,
    enclosed: (found & c.HM_ENCLOSED) !== 0,
  };
});

/** The members of the group or tile grid a that overlap b, lowest first. */
export const overlappingMembers = question((a, atA, b, atB): number[] =>
  listAll(4, readWord, (members, capacity) =>
    core.hm_overlapping_members(a, atA, b, atB, members, capacity, ERROR),
  ),
);

/** The shared area and the smallest upright rectangle round it. Null where the area is 0. */
export const shared = question((a, atA, b, atB): Shared | null =>
  lookFor(c.SIZEOF_SHARED_RESULT, c.readSharedResult, (result) =>
    core.hm_shared(a, atA, b, atB, result, ERROR),
  ),
);

/** One point that a and b share. Null when they are apart. */
export const sharedPoint = question((a, atA, b, atB): Vec | null =>
  lookFor(c.SIZEOF_VEC, c.readVec, (point) => core.hm_shared_point(a, atA, b, atB, point, ERROR)),
);

/** A move of a that ends the overlap. Null when they do not overlap. */
export const push = question((a, atA, b, atB) =>
  lookFor(c.SIZEOF_PUSH_RESULT, readPush, (result) => core.hm_push(a, atA, b, atB, result, ERROR)),
);

/** The gap and the nearest points. Null when it is over `limit`, or a shape is empty. */
export function distance(a: Shape, b: Shape): Distance | null;
export function distance(
  a: Shape,
  atA: PoseLike,
  b: Shape,
  atB?: PoseLike,
  limit?: number,
): Distance | null;
export function distance(...given: unknown[]): Distance | null {
  const limit = toLimit((given[4] ?? Infinity) as number);
  const ask = question((a, atA, b, atB) =>
    lookFor(c.SIZEOF_DISTANCE_RESULT, readDistance, (result) =>
      core.hm_distance(a, atA, b, atB, limit, result, ERROR),
    ),
  );
  return ask(given[0] as Shape, given[1] as PoseLike, given[2] as Shape, given[3] as PoseLike);
}

const AT_REST = [0, 0];

function castShape(
  a: Shape,
  atA: PoseLike,
  moveA: VecLike,
  b: Shape,
  atB: PoseLike,
  moveB: VecLike,
  out?: Out<Hit>,
): Hit | null {
  const hit = scratch(c.SIZEOF_HIT);
  const found = core.hm_sweep(
    addressOf(a, 'a'),
    putPose(atA, 'atA'),
    putVec(moveA, 'moveA'),
    addressOf(b, 'b'),
    putPose(atB, 'atB'),
    putVec(moveB, 'moveB'),
    hit,
    ERROR,
  );
  return checked(found) ? fillHit(hit, out) : null;
}

/** When a, moving by `moveA`, would begin to overlap b, moving by `moveB`. Null if never. */
export function sweep(
  a: Shape,
  atA: PoseLike,
  moveA: VecLike,
  b: Shape,
  atB?: PoseLike,
  moveB: VecLike = AT_REST,
  out?: Out<Hit>,
): Hit | null {
  return withScratch(castShape, a, atA, moveA, b, atB, moveB, out);
}

function castRay(
  from: VecLike,
  move: VecLike,
  shape: Shape,
  pose: PoseLike,
  out?: Out<Hit>,
): Hit | null {
  const hit = scratch(c.SIZEOF_HIT);
  const start = putVec(from, 'from');
  const by = putVec(move, 'move');
  const at = putPose(pose, 'pose');
  const found = core.hm_ray(start, by, addressOf(shape, 'shape'), at, hit, ERROR);
  return checked(found) ? fillHit(hit, out) : null;
}

/** The sweep of a point, from `from` to `from + move`, against the shape as b. */
export function ray(
  from: VecLike,
  move: VecLike,
  shape: Shape,
  pose?: PoseLike,
  out?: Out<Hit>,
): Hit | null {
  return withScratch(castRay, from, move, shape, pose, out);
}

/** `sweep` for shapes that turn too. Never late, and early by at most `tolerance` of travel. */
export function sweepTurning(
  a: Shape,
  atA: PoseLike,
  motionA: Motion | null,
  b: Shape,
  atB?: PoseLike,
  motionB?: Motion | null,
  tolerance = 0.01,
): Hit | null {
  return lookFor(c.SIZEOF_HIT, fillHit, (hit) =>
    core.hm_sweep_turning(
      addressOf(a, 'a'),
      putPose(atA, 'atA'),
      putMotion(motionA, 'motionA'),
      addressOf(b, 'b'),
      putPose(atB, 'atB'),
      putMotion(motionB, 'motionB'),
      real(tolerance, 'tolerance'),
      hit,
      ERROR,
    ),
  );
}
