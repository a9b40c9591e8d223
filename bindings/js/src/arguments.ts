// Puts points, poses and motions where the core can read them. These run inside `withScratch`.
// The engine boxes a number that is passed to a function, or that may come from either of two
// places. So each is read where it is written, and an optional field is first looked for with `in`.
import { choice, isList, isObject, list, onlyKeys, real, record, refuse, whole } from './check.js';
import { core } from './core.js';
import { HitmaskError } from './error.js';
import * as c from './generated/c.js';
import { heapDoubles, putDoubles, scratch, unscratch } from './memory.js';
import type { Box, Motion, PoseLayout, PoseLike, Poses, Vec, VecLike, Vecs } from './types.js';

const ZERO: Vec = { x: 0, y: 0 };
const LAYOUTS = ['matrix', 'position', 'placement'];
const PLACEMENT_NUMBERS = 7;
const LAYOUT_NUMBERS = [6, 2, PLACEMENT_NUMBERS];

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

/** Copies a list of numbers, and gives whether each was one. */
function writeList(at: number, numbers: ArrayLike<unknown>, count: number): boolean {
  for (let i = 0; i < count; i++) {
    const number = numbers[i];
    if (typeof number !== 'number') return false;
    heapDoubles()[(at >> 3) + i] = number;
  }
  return true;
}

export function writeVec(at: number, value: unknown, name: string, key = ''): void {
  if (isList(value)) {
    if (value.length === 2 && writeList(at, value, 2)) return;
  } else if (isObject(value)) {
    const { x, y } = value as Fields;
    if (typeof x === 'number' && typeof y === 'number') {
      const heap = heapDoubles();
      heap[at >> 3] = x;
      heap[(at >> 3) + 1] = y;
      return;
    }
  }
  refuse(name + key, '{x, y} or [x, y]', value);
}

export function putVec(value: VecLike, name: string): number {
  const at = scratch(c.SIZEOF_VEC);
  writeVec(at, value, name);
  return at;
}

/** How many points an array of them, or a typed array of x and y, holds. */
export function vecCount(vecs: Vecs, name: string): number {
  const { length } = list<unknown>(vecs, name);
  if (!ArrayBuffer.isView(vecs)) return length;
  return length % 2 === 0 ? length >> 1 : refuse(`${name}.length`, 'even', length);
}

export function putVecs(vecs: Vecs, count: number, name: string): number {
  checkLength(name, vecCount(vecs, name), count);
  if (ArrayBuffer.isView(vecs)) return putDoubles(vecs);
  const at = scratch(count * c.SIZEOF_VEC);
  let i = 0;
  try {
    for (; i < count; i++) writeVec(at + i * c.SIZEOF_VEC, vecs[i], ENTRY);
  } catch (error) {
    throw namingEntry(error, name, i);
  }
  return at;
}

/** Entries are read under this name, so that their own is built only on failure. */
const ENTRY = '[]';

function namingEntry(error: unknown, name: string, index: number): unknown {
  if (!(error instanceof HitmaskError)) return error;
  return new HitmaskError(error.code, error.message.replace(ENTRY, `${name}[${index}]`));
}

export function putView(view: Box | null | undefined): number {
  if (view === null || view === undefined) return 0;
  const { x, y, width, height } = record(view, 'view');
  return c.putBox({
    x: real(x, 'view.x'),
    y: real(y, 'view.y'),
    width: real(width, 'view.width'),
    height: real(height, 'view.height'),
  });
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

/** Throws for the first of the fields that is no number. */
function refuseField(name: string, fields: Fields): never {
  const key = Object.keys(fields).find((each) => typeof fields[each] !== 'number') ?? '';
  return refuse(`${name}.${key}`, 'a number', fields[key]);
}

function writeMatrix(at: number, matrix: Fields, name: string): void {
  if (matrix.is2D === false) throw new HitmaskError('argument', `${name} is a 3D matrix`);
  const { a, b, c, d } = matrix;
  if (
    typeof a !== 'number' ||
    typeof b !== 'number' ||
    typeof c !== 'number' ||
    typeof d !== 'number'
  ) {
    refuseField(name, { a, b, c, d });
  }
  const x = 'tx' in matrix ? matrix.tx : 'e' in matrix ? matrix.e : matrix.x;
  const y = 'ty' in matrix ? matrix.ty : 'f' in matrix ? matrix.f : matrix.y;
  if (typeof x !== 'number' || typeof y !== 'number') refuseField(name, { x, y });
  const heap = heapDoubles();
  const i = at >> 3;
  heap[i] = a;
  heap[i + 1] = b;
  heap[i + 2] = c;
  heap[i + 3] = d;
  heap[i + 4] = x;
  heap[i + 5] = y;
}

function writeIdentity(at: number): void {
  const heap = heapDoubles();
  const i = at >> 3;
  heap[i] = heap[i + 3] = 1;
  heap[i + 1] = heap[i + 2] = heap[i + 4] = heap[i + 5] = 0;
}

function writeListedPose(at: number, numbers: ArrayLike<unknown>, name: string): void {
  writeIdentity(at);
  if (numbers.length === 2) {
    if (!writeList(at + c.POSE_X, numbers, 2))
      writePlacement(at, { x: numbers[0], y: numbers[1] }, name);
  } else if (numbers.length !== 6) {
    refuse(name, '[x, y] or [a, b, c, d, x, y]', numbers);
  } else if (!writeList(at, numbers, 6)) {
    const [a, b, c, d, x, y] = Array.from(numbers);
    refuseField(name, { a, b, c, d, x, y });
  }
}

/** Replaces a pose that only moves with the placement's whole pose. */
function turnAndScale(at: number, placement: Fields, name: string): void {
  const numbers = scratch(8 * PLACEMENT_NUMBERS);
  const i = numbers >> 3;
  const heap = heapDoubles();
  heap[i] = heap[(at + c.POSE_X) >> 3];
  heap[i + 1] = heap[(at + c.POSE_Y) >> 3];
  heap[i + 2] = heap[i + 5] = heap[i + 6] = 0;
  heap[i + 3] = heap[i + 4] = 1;
  if ('angle' in placement) {
    const { angle } = placement;
    if (typeof angle === 'number') heapDoubles()[i + 2] = angle;
    else if (angle !== undefined) refuseField(name, { angle });
  }
  if ('scale' in placement) {
    const { scale } = placement;
    if (typeof scale === 'number') heapDoubles()[i + 3] = heapDoubles()[i + 4] = scale;
    else if (scale !== undefined) writeVec(numbers + 8 * 3, scale, name, '.scale');
  }
  const { pivot } = placement;
  if (pivot !== undefined) writeVec(numbers + 8 * 5, pivot, name, '.pivot');
  core.hm_js_unpack_placements(numbers, 1, at);
  unscratch(numbers);
}

function writePartialPosition(at: number, name: string, x: unknown = 0, y: unknown = 0): void {
  if (typeof x !== 'number' || typeof y !== 'number') refuseField(name, { x, y });
  writeIdentity(at);
  heapDoubles()[(at + c.POSE_X) >> 3] = x;
  heapDoubles()[(at + c.POSE_Y) >> 3] = y;
}

function writePlacement(at: number, placement: Fields, name: string): void {
  // An engine's sprite looks like a placement, but its angle is in degrees and it has an origin.
  if (placement.rotation !== undefined) {
    const advice = "give `angle` in radians, or the sprite's matrix";
    throw new HitmaskError('argument', `${name} has \`rotation\`: ${advice}`);
  }
  const { x, y } = placement;
  if (typeof x === 'number' && typeof y === 'number') {
    const heap = heapDoubles();
    const i = at >> 3;
    heap[i] = heap[i + 3] = 1;
    heap[i + 1] = heap[i + 2] = 0;
    heap[i + 4] = x;
    heap[i + 5] = y;
  } else {
    writePartialPosition(at, name, x, y);
  }
  if ('angle' in placement || 'scale' in placement || 'pivot' in placement)
    turnAndScale(at, placement, name);
}

export function writeAnyPose(at: number, pose: unknown, name: string): void {
  if (pose === null || pose === undefined) writeIdentity(at);
  else if (isList(pose)) writeListedPose(at, pose, name);
  else if (!isObject(pose) || 'freed' in pose) refuse(name, 'a pose', pose);
  else if ('a' in pose && pose.a !== undefined) writeMatrix(at, pose, name);
  else writePlacement(at, pose, name);
}

export function putPose(pose: PoseLike, name: string): number {
  const at = scratch(c.SIZEOF_POSE);
  writeAnyPose(at, pose, name);
  return at;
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
    const wanted = count * numbersEach;
    if (poses.length !== wanted) {
      checkLength(`${name}, in the layout "${layout}",`, poses.length, wanted);
    }
    return putPoseNumbers(poses, count, layout);
  }
  if (poses) checkLength(name, list(poses, name).length, count);
  const at = scratch(count * c.SIZEOF_POSE);
  let i = 0;
  try {
    for (; i < count; i++) writeAnyPose(at + i * c.SIZEOF_POSE, poses?.[i], ENTRY);
  } catch (error) {
    throw namingEntry(error, name, i);
  }
  return at;
}

export function putMotion(motion: Motion | null | undefined, name: string): number {
  if (motion === null || motion === undefined) return 0;
  onlyKeys(motion, name, ['move', 'turn', 'pivot']);
  return c.putMotion({
    move: toVec(motion.move ?? ZERO, `${name}.move`),
    turn: real(motion.turn ?? 0, `${name}.turn`),
    pivot: toVec(motion.pivot ?? ZERO, `${name}.pivot`),
  });
}

/** The core's limit for a JavaScript one, where Infinity is none. */
export function toLimit(limit: number): number {
  return Math.min(real(limit, 'limit'), c.HM_NO_LIMIT);
}
