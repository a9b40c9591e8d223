// The shapes of a query.
import { inContext, list, onlyKeys, real, record, refuse } from './check.js';
import { HitmaskError } from './error.js';
import { HM_MAX_COORDINATE, HM_MAX_NESTING } from './generated/c.js';
import { maskFromRows } from './masks.js';
import type { Keep } from './owner.js';
import { radians } from './pose.js';
import type { Shape } from './shape.js';
import { capsule, circle, ellipse, group, point, polygon, rect, segment } from './shapes.js';
import type { PoseLike } from './types.js';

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
  at?: Numbers;
  angle?: number;
  scale?: Numbers;
  pivot?: Numbers;
  matrix?: Numbers;
}

/** @internal */
export interface Figure {
  shape: Shape;
  pose: PoseLike;
}

/** Each maker, and how many numbers it takes. */
const SIMPLE: Record<string, [(...numbers: number[]) => Shape, number]> = {
  point: [point, 2],
  segment: [segment, 4],
  circle: [circle, 3],
  ellipse: [ellipse, 4],
  capsule: [capsule, 5],
  rect: [rect, 4],
};
const KINDS = [...Object.keys(SIMPLE), 'polygon', 'pixels', 'group'] as (keyof QueryShape)[];
const PLACEMENT = ['at', 'angle', 'scale', 'pivot'] as const;
const FILES = ['image', 'atlas', 'map'];

function fail(message: string): never {
  throw new HitmaskError('argument', message);
}

/** @internal */
export function numbers(value: unknown, key: string, count: number, limit: number): number[] {
  if (!Array.isArray(value) || value.length !== count) {
    refuse(`"${key}"`, `a list of ${count} numbers`, value);
  }
  return value.map((each) => {
    const number = real(each, `each entry of "${key}"`);
    if (!(Math.abs(number) <= limit))
      fail(`"${key}": ${number} is out of range; the limit is ${limit}`);
    return number;
  });
}

function readPose(json: QueryShape): PoseLike {
  if (json.matrix !== undefined) {
    if (PLACEMENT.some((key) => json[key] !== undefined)) {
      fail('give either "matrix" or "at", "angle", "scale" and "pivot", not both');
    }
    return numbers(json.matrix, 'matrix', 6, HM_MAX_COORDINATE);
  }
  const { at = [0, 0], angle = 0, scale = [1, 1], pivot = [0, 0] } = json;
  const [x, y] = numbers(at, 'at', 2, HM_MAX_COORDINATE);
  return {
    x,
    y,
    // Whole turns come off exactly in degrees, but not in radians.
    angle: radians(real(angle, '"angle"') % 360),
    scale: numbers(scale, 'scale', 2, HM_MAX_COORDINATE),
    pivot: numbers(pivot, 'pivot', 2, HM_MAX_COORDINATE),
  };
}

function kindOf(json: QueryShape): keyof QueryShape {
  for (const [key, path] of Object.entries(record(json, 'a shape'))) {
    if (FILES.includes(key)) fail(`"${key}": query reads no files, such as ${String(path)}`);
  }
  onlyKeys(json, 'the shape', [...KINDS, ...PLACEMENT, 'matrix', 'holes']);
  const kinds = KINDS.filter((kind) => json[kind] !== undefined);
  if (kinds.length === 0) fail(`no shape is given; use one of: ${KINDS.join(' ')}`);
  if (kinds.length > 1)
    fail(`"${kinds[0]}" and "${kinds[1]}" are two shapes; join them in a "group"`);
  if (json.holes !== undefined && !json.polygon) fail(`"holes" does not go with "${kinds[0]}"`);
  return kinds[0];
}

function readRing(corners: readonly Numbers[]): number[][] {
  return Array.from(list(corners, 'a ring'), (corner) => numbers(corner, 'corner', 2, Infinity));
}

function makeShape(json: QueryShape, kind: keyof QueryShape, keep: Keep, depth: number): Shape {
  if (kind === 'polygon') {
    const { holes = [] } = json;
    return polygon(readRing(json[kind] as Numbers[]), Array.from(list(holes, '"holes"'), readRing));
  }
  if (kind === 'pixels') return maskFromRows(json[kind] as string[]);
  if (kind === 'group') {
    if (depth >= HM_MAX_NESTING) fail(`groups are nested past the limit of ${HM_MAX_NESTING}`);
    const members = Array.from(list(json[kind] as QueryShape[], 'it'), (member, i) =>
      inContext(`member ${i}`, () => readFigure(member, keep, depth + 1)),
    );
    return group(members);
  }
  const [make, count] = SIMPLE[kind];
  return make(...numbers(json[kind], kind, count, Infinity));
}

/** @internal */
export function readFigure(json: QueryShape, keep: Keep, depth = 0): Figure {
  const kind = kindOf(json);
  const pose = readPose(json);
  const shape = keep(inContext(kind, () => makeShape(json, kind, keep, depth)));
  shape.bounds(pose); // refuses a bad pose, whatever is asked
  return { shape, pose };
}
