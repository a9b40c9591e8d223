// Converts a world's options and results between JavaScript and the core.
import { checkLength, writeVec } from './arguments.js';
import { bits, choice, isList, list, onlyKeys, refuse, whole } from './check.js';
import { doubleColumn, fillHits, flagColumn, idColumn } from './columns.js';
import { core } from './core.js';
import * as c from './generated/c.js';
import {
  heapBytes,
  heapDoubles,
  heapWords,
  putDoubles,
  putPredicate,
  readArray,
  readWide,
  readWord,
  scratch,
  zeroedScratch,
} from './memory.js';
import { fillHit, fillPose, fillVec, readFlag } from './results.js';
import type { Out } from './types.js';
import type {
  BodyFlags,
  BodyHit,
  BodyHits,
  BodyId,
  Filter,
  PushOut,
  ReusedSlide,
  Slide,
  SlideOptions,
  Slides,
} from './world-types.js';

const FLAGS = {
  still: c.HM_BODY_STILL,
  fast: c.HM_BODY_FAST,
  reportInside: c.HM_BODY_REPORT_INSIDE,
  oneWay: c.HM_BODY_ONE_WAY,
  disabled: c.HM_BODY_DISABLED,
  reportMembers: c.HM_BODY_REPORT_MEMBERS,
};

export const FLAG_NAMES = Object.keys(FLAGS) as (keyof BodyFlags)[];

/** The bits of the flags that are given, and are on or off as `on` says. */
export function flagBits(flags: BodyFlags, on: boolean): number {
  const chosen = FLAG_NAMES.filter((name) => flags[name] !== undefined && !flags[name] === !on);
  return chosen.reduce((all, name) => all | FLAGS[name], 0);
}

export function flagsFromBits(set: number): Required<BodyFlags> {
  const entries = FLAG_NAMES.map((name) => [name, (set & FLAGS[name]) !== 0]);
  return Object.fromEntries(entries) as Required<BodyFlags>;
}

export function toId(id: BodyId): bigint {
  return BigInt(whole(id, 'id', 0, Number.MAX_SAFE_INTEGER));
}

export function putId(id: BodyId, name = 'id'): number {
  if (!Number.isSafeInteger(id) || id < 0) whole(id, name, 0, Number.MAX_SAFE_INTEGER);
  const at = scratch(8);
  heapDoubles()[at >> 3] = id;
  core.hm_js_unpack_ids(at, 1);
  return at;
}

export function putIds(ids: ArrayLike<BodyId>, count: number, name: string): number {
  checkLength(name, list(ids, name).length, count);
  const at = putDoubles(ids);
  core.hm_js_unpack_ids(at, count);
  return at;
}

// The options of a game loop's calls are written field by field, since an object would be garbage.

function sizedScratch(size: number): number {
  const at = zeroedScratch(size);
  writeWord(at, size);
  return at;
}

function writeWord(at: number, value: number): void {
  heapWords()[at >> 2] = value;
}

function writeFlag(at: number, value: unknown): void {
  heapBytes()[at] = value ? 1 : 0;
}

const isGiven = <T>(value: T): value is NonNullable<T> => value !== undefined && value !== null;

/** In the order of the C library's HM_ONE_WAY values. */
const ONE_WAYS = ['solid', 'absent', 'fromAbove'];
const FILTER_KEYS = ['layers', 'skip', 'accept', 'oneWay', 'up'];
export const BATCH_FILTER_KEYS = [...FILTER_KEYS, 'skips'];

export function putFilter(filter: Filter | undefined, keys = FILTER_KEYS): number {
  if (filter === undefined) return 0;
  onlyKeys(filter, 'filter', keys);
  const { layers, skip, accept, oneWay, up } = filter;
  const at = sizedScratch(c.SIZEOF_FILTER);
  if (isGiven(layers)) writeWord(at + c.FILTER_LAYERS, bits(layers, 'filter.layers') | 0);
  if (isList(skip)) {
    const count = skip.length;
    writeWord(at + c.FILTER_SKIP_IDS, putIds(skip, count, 'filter.skip'));
    writeWord(at + c.FILTER_SKIP_COUNT, count);
  } else if (isGiven(skip)) {
    const id = putId(skip, 'filter.skip');
    heapBytes().copyWithin(at + c.FILTER_SKIP, id, id + 8);
  }
  if (isGiven(accept)) {
    if (typeof accept !== 'function') refuse('filter.accept', 'a function', accept);
    writeWord(at + c.FILTER_ACCEPT, core.hm_js_accept_function());
    writeWord(at + c.FILTER_USER, putPredicate(accept));
  }
  if (isGiven(oneWay)) writeWord(at + c.FILTER_ONE_WAY, choice(oneWay, 'filter.oneWay', ONE_WAYS));
  if (isGiven(up)) writeVec(at + c.FILTER_UP, up, 'filter.up');
  return at;
}

export const SLIDE_KEYS = [
  'layers',
  'up',
  'stepHeight',
  'maxSlope',
  'snapDistance',
  'dropThrough',
  'topDown',
  'nudgeDistance',
  'ladders',
];

function writeOption(at: number, value: unknown, name: string): void {
  if (typeof value === 'number') heapDoubles()[at >> 3] = value;
  else if (isGiven(value)) refuse(name, 'a number', value);
}

export function putSlideOptions(options: SlideOptions | undefined, keys = SLIDE_KEYS): number {
  if (options === undefined) return 0;
  onlyKeys(options, 'options', keys);
  const { layers, up } = options;
  const at = sizedScratch(c.SIZEOF_SLIDE_OPTIONS);
  if (isGiven(layers)) writeWord(at + c.SLIDE_OPTIONS_LAYERS, bits(layers, 'layers') | 0);
  if (isGiven(up)) writeVec(at + c.SLIDE_OPTIONS_UP, up, 'up');
  writeOption(at + c.SLIDE_OPTIONS_STEP_HEIGHT, options.stepHeight, 'stepHeight');
  writeOption(at + c.SLIDE_OPTIONS_MAX_SLOPE, options.maxSlope, 'maxSlope');
  writeOption(at + c.SLIDE_OPTIONS_SNAP_DISTANCE, options.snapDistance, 'snapDistance');
  writeOption(at + c.SLIDE_OPTIONS_NUDGE_DISTANCE, options.nudgeDistance, 'nudgeDistance');
  writeFlag(at + c.SLIDE_OPTIONS_DROP_THROUGH, options.dropThrough);
  writeFlag(at + c.SLIDE_OPTIONS_TOP_DOWN, options.topDown);
  writeFlag(at + c.SLIDE_OPTIONS_LADDERS, options.ladders);
  return at;
}

export function fillBodyHit(at: number, out: Out<BodyHit> = { id: 0 }): BodyHit {
  // With `id` first, `out` would share its layout with objects whose id is text, and box the number.
  fillHit(at + c.BODY_HIT_HIT, out);
  const words = heapWords();
  const low = (at + c.BODY_HIT_ID) >> 2;
  out.id = words[low] + words[low + 1] * 2 ** 32;
  return out as BodyHit;
}

export function fillBodyHits(
  at: number,
  count: number,
  hitCount: number,
  out: Out<BodyHits> = {},
): BodyHits {
  fillHits(at + c.BODY_HIT_HIT, c.SIZEOF_BODY_HIT, count, hitCount, out);
  out.id = idColumn(out.id, at + c.BODY_HIT_ID, c.SIZEOF_BODY_HIT, count);
  return out as BodyHits;
}

export function fillSlide(at: number, reused?: Out<ReusedSlide>): Slide {
  const out: Out<ReusedSlide> = reused ?? {};
  const words = heapWords();
  const low = (at + c.SLIDE_RESULT_FLOOR) >> 2;
  const floor = words[low] + words[low + 1] * 2 ** 32;
  const count = readWord(at + c.SLIDE_RESULT_CONTACT_COUNT);
  out.pose = fillPose(at + c.SLIDE_RESULT_POSE, out.pose);
  out.moved = fillVec(at + c.SLIDE_RESULT_MOVED, out.moved);
  // This field may be null, so each id that is stored in it is boxed anew.
  if (floor === 0) out.floor = null;
  else if (typeof out.floor !== 'number' || out.floor !== floor) out.floor = floor;
  out.floorNormal = fillVec(at + c.SLIDE_RESULT_FLOOR_NORMAL, out.floorNormal);
  out.onFloor = readFlag(at + c.SLIDE_RESULT_ON_FLOOR);
  out.onWall = readFlag(at + c.SLIDE_RESULT_ON_WALL);
  out.onCeiling = readFlag(at + c.SLIDE_RESULT_ON_CEILING);
  out.stuck = readFlag(at + c.SLIDE_RESULT_STUCK);
  const contacts = (out.contacts ??= []);
  for (let i = 0; i < count; i++) {
    contacts[i] = fillBodyHit(at + c.SLIDE_RESULT_CONTACTS + i * c.SIZEOF_BODY_HIT, contacts[i]);
  }
  if (reused) out.contactCount = count;
  return out as Slide;
}

export function fillSlides(at: number, count: number, out: Out<Slides> = {}): Slides {
  const size = c.SIZEOF_SLIDE_RESULT;
  const position = at + c.SLIDE_RESULT_POSE + c.POSE_X;
  out.position = doubleColumn(out.position, position, size, count, 2);
  out.moved = doubleColumn(out.moved, at + c.SLIDE_RESULT_MOVED, size, count, 2);
  out.floor = idColumn(out.floor, at + c.SLIDE_RESULT_FLOOR, size, count);
  out.floorNormal = doubleColumn(out.floorNormal, at + c.SLIDE_RESULT_FLOOR_NORMAL, size, count, 2);
  out.onFloor = flagColumn(out.onFloor, at + c.SLIDE_RESULT_ON_FLOOR, size, count);
  out.onWall = flagColumn(out.onWall, at + c.SLIDE_RESULT_ON_WALL, size, count);
  out.onCeiling = flagColumn(out.onCeiling, at + c.SLIDE_RESULT_ON_CEILING, size, count);
  out.stuck = flagColumn(out.stuck, at + c.SLIDE_RESULT_STUCK, size, count);
  return out as Slides;
}

export function readPushOut(at: number): PushOut {
  const { bodies, bodyCount, ...rest } = c.readPushOutResult(at);
  return { ...rest, bodies: readArray(bodies, bodyCount, 8, readWide) };
}
