// Converts a world's options and results between JavaScript and the core.
import { toVec } from './arguments.js';
import { bits, onlyKeys, real, whole } from './check.js';
import * as c from './generated/c.js';
import { readArray } from './memory.js';
import { withMembers } from './results.js';
import type { BodyFlags, BodyHit, BodyId, Filter, Slide, SlideOptions } from './world-types.js';

const FLAGS = {
  still: c.HM_BODY_STILL,
  fast: c.HM_BODY_FAST,
  reportInside: c.HM_BODY_REPORT_INSIDE,
  oneWay: c.HM_BODY_ONE_WAY,
  disabled: c.HM_BODY_DISABLED,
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

export function putFilter(filter: Filter | undefined): number {
  if (filter === undefined) return 0;
  onlyKeys(filter, 'filter', ['layers', 'skip']);
  return c.putFilter({
    layers: bits(filter.layers ?? 0, 'filter.layers'),
    skip: whole(filter.skip ?? 0, 'filter.skip', 0, Number.MAX_SAFE_INTEGER),
  });
}

const SLIDE_KEYS = ['up', 'stepHeight', 'maxSlope', 'snapDistance', 'dropThrough', 'topDown'];

export function putSlideOptions(options: SlideOptions): number {
  onlyKeys(options, 'options', ['layers', ...SLIDE_KEYS]);
  return c.putSlideOptions({
    layers: bits(options.layers ?? 0, 'layers'),
    up: toVec(options.up ?? [0, 0], 'up'),
    stepHeight: real(options.stepHeight ?? 0, 'stepHeight'),
    maxSlope: real(options.maxSlope ?? 0, 'maxSlope'),
    snapDistance: real(options.snapDistance ?? 0, 'snapDistance'),
    dropThrough: options.dropThrough,
    topDown: options.topDown,
  });
}

export function readBodyHit(at: number): BodyHit {
  const { id, hit } = c.readBodyHit(at);
  return withMembers<BodyHit>({ id, ...hit });
}

export function readSlide(at: number): Slide {
  const { floor, contacts, contactCount, ...rest } = c.readSlideResult(at);
  return {
    ...rest,
    floor: floor || null,
    contacts: readArray(contacts, contactCount, c.SIZEOF_BODY_HIT, readBodyHit),
  };
}
