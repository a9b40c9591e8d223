// The objects of `hitmask query`.
import { inContext, isObject, record } from '../check.js';
import { HitmaskError } from '../error.js';
import { HM_MAX_NESTING } from '../generated/c.js';
import { withTemporaries } from '../owner.js';
import { Session, type Steps, runNow } from './session.js';

type Numbers = readonly number[];

/** One kind of shape, and a placement. Angles are degrees here. */
export interface QueryShape {
  point?: Numbers;
  segment?: Numbers;
  circle?: Numbers;
  ellipse?: Numbers;
  capsule?: Numbers;
  rect?: Numbers;
  polygon?: readonly Numbers[];
  holes?: readonly (readonly Numbers[])[];
  pixels?: readonly string[];
  group?: readonly QueryShape[];
  /** These name files, which `query` of `hitmask` itself does not open. */
  image?: string;
  atlas?: string;
  map?: string;
  threshold?: number;
  key?: string;
  grid?: Numbers;
  cell?: Numbers;
  margin?: number;
  spacing?: number;
  frame?: string | number;
  layer?: string | number;
  object?: string | number;
  solid?: 'tiles' | 'pixels' | 'shapes' | 'shapes_or_tiles';
  one_way?: string;
  class?: string | readonly string[];
  property?: string;
  value?: string | number | boolean;
  invert?: boolean;
  at?: Numbers;
  angle?: number;
  scale?: Numbers;
  pivot?: Numbers;
  matrix?: Numbers;
}

type Point = [x: number, y: number];

interface Answers {
  intersects: boolean;
  overlaps: boolean;
  contains: boolean;
  within: boolean;
  encloses: boolean;
  enclosed: boolean;
  area: number;
  bounds: [x: number, y: number, width: number, height: number] | null;
  distance: number | null;
  nearest: [Point, Point] | null;
  push: Point | null;
  depth: number;
  contact: Point | null;
  time: number | null;
  point: Point | null;
  normal: Point | null;
  starts_overlapping: boolean;
  members: [number[], number[]];
}

export interface Query {
  a: QueryShape;
  b: QueryShape;
  /** By default intersects, overlaps, contains, within and encloses. */
  ask?: readonly (keyof Answers)[];
  /** The move of a, for time, point, normal and starts_overlapping. */
  move?: readonly number[];
  /** Is echoed. */
  id?: unknown;
}

/** What was asked, or else `error`. */
export interface Answer extends Partial<Answers> {
  id?: unknown;
  error?: string;
}

/** @internal */
export function* answer(session: Session, json: Query): Steps<Answer> {
  const echo = isObject(json) && json.id !== undefined ? { id: json.id } : {};
  try {
    // These may be any value, and the reader has no use for them.
    const asked = { ...record(json, 'the query'), id: undefined, note: undefined, want: undefined };
    for (const side of ['a', 'b'] as const) inContext(side, () => record(json[side], 'a shape'));
    const found = (yield* session.query(asked)) as Answer;
    // A group that holds itself meets the document's limit before that of groups.
    if (found.error?.startsWith('nesting'))
      found.error += `; groups have a limit of ${HM_MAX_NESTING}`;
    return { ...echo, ...found };
  } catch (error) {
    if (error instanceof HitmaskError) return { ...echo, error: error.message };
    throw error;
  }
}

/** Answers as a line of `hitmask query` is answered: a bad query gets `{error}`, and no throw. */
export function query(json: Query): Answer {
  const refuse = (): HitmaskError =>
    new HitmaskError('file', "this query reads no files: use that of 'hitmask/node', or Assets");
  return withTemporaries((keep) => runNow(answer(keep(new Session()), json), refuse));
}
