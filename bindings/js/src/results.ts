// Reads the core's results as the values that calls give.
import * as c from './generated/c.js';
import { readArray } from './memory.js';
import type { Distance, Hit, Members, Push } from './types.js';

/** "No member" is null here, as every other "none" is. */
export function withMembers<T extends Members>(result: T): T {
  if (result.memberA === c.HM_NO_MEMBER) result.memberA = null;
  if (result.memberB === c.HM_NO_MEMBER) result.memberB = null;
  return result;
}

export const readHit = (at: number): Hit => withMembers<Hit>(c.readHit(at));

export const readDistance = (at: number): Distance =>
  withMembers<Distance>(c.readDistanceResult(at));

export function readPush(at: number): Push {
  const { contacts, contactCount, ...rest } = c.readPushResult(at);
  const points = readArray(contacts, contactCount, c.SIZEOF_VEC, c.readVec);
  return withMembers<Push>({ ...rest, contacts: points });
}
