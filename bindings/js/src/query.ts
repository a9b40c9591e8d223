// The objects of `hitmask query`.
import { choice, inContext, isObject, list, onlyKeys } from './check.js';
import { HitmaskError } from './error.js';
import { HM_MAX_MOVE } from './generated/c.js';
import { type Keep, withTemporaries } from './owner.js';
import { type Figure, type QueryShape, numbers, readFigure } from './query-shapes.js';
import * as ask from './questions.js';
import type { Vec } from './types.js';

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

const USUAL = ['intersects', 'overlaps', 'contains', 'within', 'encloses'] as const;

/** Adding 0 turns -0 into 0, as writing it in JSON would. */
const toPoint = ({ x, y }: Vec): Point => [x + 0, y + 0];
const orNull = (vec: Vec | undefined): Point | null => (vec ? toPoint(vec) : null);

function once<T>(work: () => T): () => T {
  let done: { value: T } | undefined;
  return () => (done ??= { value: work() }).value;
}

function membersMet(of: Figure, by: Figure): number[] {
  return of.shape.memberCount ? ask.overlappingMembers(of.shape, of.pose, by.shape, by.pose) : [];
}

function answerers(
  a: Figure,
  b: Figure,
  move?: number[],
): { [K in keyof Answers]: () => Answers[K] } {
  const pair = [a.shape, a.pose, b.shape, b.pose] as const;
  const shared = once(() => ask.shared(...pair));
  const gap = once(() => ask.distance(...pair));
  const push = once(() => ask.push(...pair));
  const hit = once(() => {
    if (!move) throw new HitmaskError('argument', 'it needs "move":[dx, dy]');
    return ask.sweep(a.shape, a.pose, move, b.shape, b.pose);
  });
  return {
    intersects: () => ask.intersects(...pair),
    overlaps: () => ask.overlaps(...pair),
    contains: () => ask.contains(...pair),
    within: () => ask.within(...pair),
    encloses: () => ask.encloses(...pair),
    enclosed: () => ask.encloses(b.shape, b.pose, a.shape, a.pose),
    area: () => shared()?.area ?? 0,
    bounds: () => {
      const box = shared()?.bounds;
      return box ? [...toPoint(box), box.width, box.height] : null;
    },
    distance: () => gap()?.distance ?? null,
    nearest: () => {
      const found = gap();
      return found && [toPoint(found.onA), toPoint(found.onB)];
    },
    push: () => orNull(push()?.push),
    depth: () => push()?.depth ?? 0,
    contact: () => orNull(push()?.contacts[0]),
    time: () => hit()?.time ?? null,
    point: () => orNull(hit()?.point),
    normal: () => (hit()?.startsOverlapping ? null : orNull(hit()?.normal)),
    starts_overlapping: () => hit()?.startsOverlapping ?? false,
    members: () => [membersMet(a, b), membersMet(b, a)],
  };
}

function answer(json: Query, keep: Keep): Answer {
  onlyKeys(json, 'the query', ['a', 'b', 'ask', 'move', 'id', 'note', 'want', 'convex']);
  const move = json.move === undefined ? undefined : numbers(json.move, 'move', 2, HM_MAX_MOVE);
  const a = inContext('a', () => readFigure(json.a, keep));
  const b = inContext('b', () => readFigure(json.b, keep));
  const answers = answerers(a, b, move);
  const { ask: asked = USUAL } = json;
  const entries = Array.from(list(asked, '"ask"'), (name) => {
    choice(name, 'each entry of "ask"', Object.keys(answers));
    return [name, inContext<unknown>(`"${name}"`, answers[name])];
  });
  return Object.fromEntries(entries) as Answer;
}

/** Answers as a line of `hitmask query` is answered: a bad query gets `{error}`, and no throw. */
export function query(json: Query): Answer {
  const echo = isObject(json) && json.id !== undefined ? { id: json.id } : {};
  try {
    return { ...echo, ...withTemporaries((keep) => answer(json, keep)) };
  } catch (error) {
    if (error instanceof HitmaskError) return { ...echo, error: error.message };
    throw error;
  }
}
