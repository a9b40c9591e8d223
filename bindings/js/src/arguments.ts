// Puts points, poses and motions where the core can read them. These run inside `withScratch`.
// A number that is passed to a function may be boxed, so each is read where it is written.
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

export function writeVec(at: number, value: unknown, name: string, key = ''): void {
  if (isObject(value)) {
    const pair = isList(value) && value.length === 2;
    const x = pair ? value[0] : (value as Fields).x;
    const y = pair ? value[1] : (value as Fields).y;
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

function writeMatrix(at: number, matrix: Fields | ArrayLike<unknown>, name: string): void {
  const listed = isList(matrix);
  const fields = matrix as Fields;
  if (!listed && fields.is2D === false)
    throw new HitmaskError('argument', `${name} is a 3D matrix`);
  const a = listed ? fields[0] : fields.a;
  const b = listed ? fields[1] : fields.b;
  const c = listed ? fields[2] : fields.c;
  const d = listed ? fields[3] : fields.d;
  const x = listed ? fields[4] : (fields.tx ?? fields.e ?? fields.x);
  const y = listed ? fields[5] : (fields.ty ?? fields.f ?? fields.y);
  if (
    typeof a !== 'number' ||
    typeof b !== 'number' ||
    typeof c !== 'number' ||
    typeof d !== 'number' ||
    typeof x !== 'number' ||
    typeof y !== 'number'
  ) {
    refuseField(name, { a, b, c, d, x, y });
  }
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

function writePosition(at: number, position: ArrayLike<unknown>, name: string): void {
  const x = position[0] === undefined ? 0 : position[0];
  const y = position[1] === undefined ? 0 : position[1];
  if (typeof x !== 'number' || typeof y !== 'number') refuseField(name, { x, y });
  writeIdentity(at);
  const heap = heapDoubles();
  heap[(at >> 3) + 4] = x;
  heap[(at >> 3) + 5] = y;
}

function writePlacement(at: number, placement: Fields, name: string): void {
  // An engine's sprite looks like a placement, but its angle is in degrees and it has an origin.
  if (placement.rotation !== undefined) {
    const advice = "give `angle` in radians, or the sprite's matrix";
    throw new HitmaskError('argument', `${name} has \`rotation\`: ${advice}`);
  }
  const { x = 0, y = 0, angle = 0, scale = 1, pivot } = placement;
  if (typeof x !== 'number' || typeof y !== 'number' || typeof angle !== 'number') {
    refuseField(name, { x, y, angle });
  }
  if (angle === 0 && scale === 1 && pivot === undefined) {
    writeIdentity(at);
    heapDoubles()[(at >> 3) + 4] = x;
    heapDoubles()[(at >> 3) + 5] = y;
    return;
  }
  const numbers = scratch(8 * PLACEMENT_NUMBERS);
  const heap = heapDoubles();
  const i = numbers >> 3;
  heap[i] = x;
  heap[i + 1] = y;
  heap[i + 2] = angle;
  if (typeof scale === 'number') heap[i + 3] = heap[i + 4] = scale;
  else writeVec(numbers + 8 * 3, scale, name, '.scale');
  writeVec(numbers + 8 * 5, pivot === undefined ? ZERO : pivot, name, '.pivot');
  core.hm_js_unpack_placements(numbers, 1, at);
  unscratch(numbers);
}

function writeAnyPose(at: number, pose: unknown, name: string): void {
  if (pose === null || pose === undefined) writeIdentity(at);
  else if (isList(pose)) {
    if (pose.length === 2) writePosition(at, pose, name);
    else if (pose.length === 6) writeMatrix(at, pose, name);
    else refuse(name, '[x, y] or [a, b, c, d, x, y]', pose);
  } else if (!isObject(pose) || 'freed' in pose) refuse(name, 'a pose', pose);
  else if ((pose as Fields).a === undefined) writePlacement(at, pose, name);
  else writeMatrix(at, pose, name);
}

export function putPose(pose: PoseLike, name: string): number {
  const at = scratch(c.SIZEOF_POSE);
  writeAnyPose(at, pose, name);
  return at;
}

/** Whether the core would take the pose at this address. */
export function poseInRange(at: number): boolean {
  const heap = heapDoubles();
  for (let i = at >> 3; i < (at + c.SIZEOF_POSE) >> 3; i++) {
    if (!(Math.abs(heap[i]) <= c.HM_MAX_COORDINATE)) return false;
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
