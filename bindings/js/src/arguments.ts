// Puts points, poses and motions where the core can read them. These run inside `withScratch`.
import { choice, isList, isObject, list, onlyKeys, real, record, refuse, whole } from './check.js';
import { core } from './core.js';
import { HitmaskError } from './error.js';
import * as c from './generated/c.js';
import { heapView, putDoubles, scratch } from './memory.js';
import type { Box, Motion, PoseLayout, PoseLike, Poses, Vec, VecLike } from './types.js';

const ZERO: Vec = { x: 0, y: 0 };
const LAYOUTS = ['matrix', 'position', 'placement'];
const LAYOUT_NUMBERS = [6, 2, 7];

type Fields = Partial<Record<string, unknown>>;

export function toVec(value: unknown, name: string): Vec {
  if (isObject(value)) {
    const pair = isList(value) && value.length === 2;
    const x = pair ? value[0] : (value as Fields).x;
    const y = pair ? value[1] : (value as Fields).y;
    if (typeof x === 'number' && typeof y === 'number') return { x, y };
  }
  return refuse(name, '{x, y} or [x, y]', value);
}

export function putVec(value: VecLike, name: string): number {
  const vec = toVec(value, name);
  const at = scratch(c.SIZEOF_VEC);
  c.writeVec(at, vec);
  return at;
}

export function toRegion(region: Box, name: string): Box {
  const { x, y, width, height } = record(region, name);
  return {
    x: whole(x, `${name}.x`),
    y: whole(y, `${name}.y`),
    width: whole(width, `${name}.width`),
    height: whole(height, `${name}.height`),
  };
}

/** Builds the field's name only on failure, since poses are read in every question. */
function field(value: unknown, pose: string, name: string): number {
  return typeof value === 'number' ? value : real(value, `${pose}.${name}`);
}

function writeMatrix(at: number, matrix: Fields, name: string): void {
  if (matrix.is2D === false) throw new HitmaskError('argument', `${name} is a 3D matrix`);
  c.writePose(at, {
    a: field(matrix.a, name, 'a'),
    b: field(matrix.b, name, 'b'),
    c: field(matrix.c, name, 'c'),
    d: field(matrix.d, name, 'd'),
    x: field(matrix.tx ?? matrix.e ?? matrix.x, name, 'x'),
    y: field(matrix.ty ?? matrix.f ?? matrix.y, name, 'y'),
  });
}

function writePlacement(at: number, placement: Fields, name: string): void {
  // An engine's sprite looks like a placement, but its angle is in degrees and it has an origin.
  if (placement.rotation !== undefined) {
    const advice = "give `angle` in radians, or the sprite's matrix";
    throw new HitmaskError('argument', `${name} has \`rotation\`: ${advice}`);
  }
  const { x = 0, y = 0, angle = 0, scale = 1, pivot } = placement;
  const size = typeof scale === 'number' ? { x: scale, y: scale } : toVec(scale, `${name}.scale`);
  const about = pivot === undefined ? ZERO : toVec(pivot, `${name}.pivot`);
  const [toX, toY, turn] = [field(x, name, 'x'), field(y, name, 'y'), field(angle, name, 'angle')];
  if (turn === 0 && scale === 1 && about === ZERO) {
    c.writePose(at, { a: 1, b: 0, c: 0, d: 1, x: toX, y: toY });
  } else {
    core.hm_pose_make(at, toX, toY, turn, size.x, size.y, about.x, about.y);
  }
}

function writeAnyPose(at: number, pose: unknown, name: string): void {
  if (pose === null || pose === undefined) {
    writePlacement(at, {}, name);
  } else if (!isObject(pose) || 'freed' in pose) {
    refuse(name, 'a pose', pose);
  } else if (!isList(pose)) {
    const fields = pose as Fields;
    if (fields.a === undefined) writePlacement(at, fields, name);
    else writeMatrix(at, fields, name);
  } else if (pose.length === 2) {
    writePlacement(at, { x: pose[0], y: pose[1] }, name);
  } else if (pose.length === 6) {
    const matrix = { a: pose[0], b: pose[1], c: pose[2], d: pose[3], x: pose[4], y: pose[5] };
    writeMatrix(at, matrix, name);
  } else {
    refuse(name, '[x, y] or [a, b, c, d, x, y]', pose);
  }
}

export function putPose(pose: PoseLike, name: string): number {
  const at = scratch(c.SIZEOF_POSE);
  writeAnyPose(at, pose, name);
  return at;
}

/** Whether the core would take the pose at this address. */
export function poseInRange(at: number): boolean {
  const view = heapView();
  for (let offset = 0; offset < c.SIZEOF_POSE; offset += 8) {
    if (!(Math.abs(view.getFloat64(at + offset, true)) <= c.HM_MAX_COORDINATE)) return false;
  }
  return true;
}

export function checkLength(name: string, length: number, wanted: number): void {
  if (length !== wanted) {
    throw new HitmaskError('argument', `${name} has ${length} entries, where ${wanted} are needed`);
  }
}

function putPoseNumbers(numbers: ArrayLike<number>, count: number, layout: PoseLayout): number {
  const given = putDoubles(numbers);
  if (layout === 'matrix') return given;
  const poses = scratch(count * c.SIZEOF_POSE);
  if (layout === 'position') core.hm_js_unpack_positions(given, count, poses);
  else core.hm_js_unpack_placements(given, count, poses);
  return poses;
}

export function putPoses(
  poses: Poses | null | undefined,
  count: number,
  layout: PoseLayout,
  name: string,
): number {
  const numbersEach = LAYOUT_NUMBERS[choice(layout, 'layout', LAYOUTS)];
  if (ArrayBuffer.isView(poses)) {
    checkLength(`${name}, in the layout "${layout}",`, poses.length, count * numbersEach);
    return putPoseNumbers(poses, count, layout);
  }
  if (poses) checkLength(name, list(poses, name).length, count);
  const at = scratch(count * c.SIZEOF_POSE);
  for (let i = 0; i < count; i++) writeAnyPose(at + i * c.SIZEOF_POSE, poses?.[i], `${name}[${i}]`);
  return at;
}

export function putMotion(motion: Motion | null | undefined, name: string): number {
  if (motion === null || motion === undefined) return 0;
  onlyKeys(motion, name, ['move', 'turn', 'pivot']);
  return c.putMotion({
    move: toVec(motion.move ?? ZERO, `${name}.move`),
    turn: field(motion.turn ?? 0, name, 'turn'),
    pivot: toVec(motion.pivot ?? ZERO, `${name}.pivot`),
  });
}

/** The core's limit for a JavaScript one, where Infinity is none. */
export function toLimit(limit: number): number {
  return Math.min(real(limit, 'limit'), c.HM_NO_LIMIT);
}
