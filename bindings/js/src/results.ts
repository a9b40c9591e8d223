// Reads the core's results as the values that calls give.
import { record } from './check.js';
import * as c from './generated/c.js';
import { heapDoubles, heapView, readArray } from './memory.js';
import type { Distance, Hit, Members, Out, Pose, Push, Vec } from './types.js';

/** "No member" is null here, as every other "none" is. */
export function withMembers<T extends Members>(result: T): T {
  if (result.memberA === c.HM_NO_MEMBER) result.memberA = null;
  if (result.memberB === c.HM_NO_MEMBER) result.memberB = null;
  return result;
}

// The calls of a game loop fill the caller's result, which then makes no garbage.

export function fillVec(at: number, out: Out<Vec> = { x: 0, y: 0 }): Vec {
  const heap = heapDoubles();
  const i = at >> 3;
  record(out, 'out').x = heap[i];
  out.y = heap[i + 1];
  return out as Vec;
}

export function fillPose(at: number, out?: Out<Pose>): Pose {
  if (out === undefined) return c.readPose(at);
  const heap = heapDoubles();
  const i = at >> 3;
  record(out, 'out').a = heap[i];
  out.b = heap[i + 1];
  out.c = heap[i + 2];
  out.d = heap[i + 3];
  out.x = heap[i + 4];
  out.y = heap[i + 5];
  return out as Pose;
}

function readMember(at: number): number | null {
  const member = heapView().getInt32(at, true);
  return member === c.HM_NO_MEMBER ? null : member;
}

export function fillHit(at: number, out: Out<Hit> = {}): Hit {
  record(out, 'out').time = heapDoubles()[(at + c.HIT_TIME) >> 3];
  out.point = fillVec(at + c.HIT_POINT, out.point);
  out.normal = fillVec(at + c.HIT_NORMAL, out.normal);
  out.memberA = readMember(at + c.HIT_MEMBER_A);
  out.memberB = readMember(at + c.HIT_MEMBER_B);
  out.startsOverlapping = readFlag(at + c.HIT_STARTS_OVERLAPPING);
  return out as Hit;
}

export const readFlag = (at: number): boolean => heapView().getUint8(at) !== 0;

export const readDistance = (at: number): Distance =>
  withMembers<Distance>(c.readDistanceResult(at));

export function readPush(at: number): Push {
  const { contacts, contactCount, ...rest } = c.readPushResult(at);
  const points = readArray(contacts, contactCount, c.SIZEOF_VEC, c.readVec);
  return withMembers<Push>({ ...rest, contacts: points });
}
