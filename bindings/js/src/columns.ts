// Reads a batch's array of structs as one typed array a field, into the caller's where they fit.
import { record } from './check.js';
import * as c from './generated/c.js';
import { heapBytes, heapDoubles, heapWords } from './memory.js';
import type { Hits, Out } from './types.js';

type Column = Float64Array | Int32Array | Uint8Array;

/** The caller's array, or a new one if that is not of this type and length. */
export function reused<T extends Column>(
  given: unknown,
  type: new (n: number) => T,
  length: number,
): T {
  return given instanceof type && given.length === length ? given : new type(length);
}

/** `at` is the field in the first struct, and `each` is how many numbers it holds. */
export function doubleColumn(
  given: unknown,
  at: number,
  stride: number,
  count: number,
  each: number,
): Float64Array {
  const column = reused(given, Float64Array, count * each);
  const heap = heapDoubles();
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < each; j++) column[i * each + j] = heap[((at + i * stride) >> 3) + j];
  }
  return column;
}

export function idColumn(given: unknown, at: number, stride: number, count: number): Float64Array {
  const column = reused(given, Float64Array, count);
  const heap = heapWords();
  for (let i = 0; i < count; i++) {
    const low = (at + i * stride) >> 2;
    column[i] = heap[low] + heap[low + 1] * 2 ** 32;
  }
  return column;
}

export function flagColumn(given: unknown, at: number, stride: number, count: number): Uint8Array {
  const column = reused(given, Uint8Array, count);
  const heap = heapBytes();
  for (let i = 0; i < count; i++) column[i] = heap[at + i * stride];
  return column;
}

function memberColumn(given: unknown, at: number, stride: number, count: number): Int32Array {
  const column = reused(given, Int32Array, count);
  const heap = heapWords();
  for (let i = 0; i < count; i++) column[i] = heap[(at + i * stride) >> 2];
  return column;
}

export function fillHits(
  at: number,
  stride: number,
  count: number,
  hitCount: number,
  out: Out<Hits> = {},
): Hits {
  record(out, 'out').hitCount = hitCount;
  out.time = doubleColumn(out.time, at + c.HIT_TIME, stride, count, 1);
  out.point = doubleColumn(out.point, at + c.HIT_POINT, stride, count, 2);
  out.normal = doubleColumn(out.normal, at + c.HIT_NORMAL, stride, count, 2);
  out.memberA = memberColumn(out.memberA, at + c.HIT_MEMBER_A, stride, count);
  out.memberB = memberColumn(out.memberB, at + c.HIT_MEMBER_B, stride, count);
  const flags = at + c.HIT_STARTS_OVERLAPPING;
  out.startsOverlapping = flagColumn(out.startsOverlapping, flags, stride, count);
  return out as Hits;
}
