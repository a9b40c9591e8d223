// Many questions in one call.
import { checkLength, putPose, putPoses, putVecs, vecCount } from './arguments.js';
import { inContext, list } from './check.js';
import { fillHits, flagColumn } from './columns.js';
import { core } from './core.js';
import * as c from './generated/c.js';
import { ERROR, checked, heapWords, readWord, scratch, withScratch } from './memory.js';
import { Shape, addressOf } from './shape.js';
import type { Hits, Out, PoseLayout, PoseLike, Poses, Vecs } from './types.js';

/** One shape for every entry, or a shape for each. */
export type Shapes = Shape | readonly Shape[];

/** @internal */
export function putShapes(shapes: Shapes, count: number, name: string): number {
  const one = shapes instanceof Shape;
  if (!one) checkLength(name, list(shapes, name).length, count);
  const at = scratch(4 * count);
  for (let i = 0; i < count; i++) {
    const shape: unknown = one ? shapes : shapes[i];
    const live = shape instanceof Shape && !shape.freed;
    const address = addressOf(shape, live ? name : `an entry of ${name}`);
    heapWords()[(at >> 2) + i] = address;
  }
  return at;
}

function explainPair(i: number, a: number, atA: number, b: number, atB: number): void {
  const [shapeA, shapeB] = [readWord(a + 4 * i), readWord(b + 4 * i)];
  const [poseA, poseB] = [atA + i * c.SIZEOF_POSE, atB + i * c.SIZEOF_POSE];
  inContext(`pair ${i}`, () => checked(core.hm_relate(shapeA, poseA, shapeB, poseB, ERROR)));
}

function overlapAll(
  a: readonly Shape[],
  atA: Poses | null,
  b: readonly Shape[],
  atB: Poses | null | undefined,
  layout: PoseLayout,
  out?: Uint8Array,
): Uint8Array {
  const count = list(a, 'a').length;
  const shapesA = putShapes(a, count, 'a');
  const shapesB = putShapes(b, count, 'b');
  const posesA = putPoses(atA, count, layout, 'atA');
  const posesB = putPoses(atB, count, layout, 'atB');
  const bad = core.hm_js_first_bad_poses(posesA, posesB, count);
  if (bad < count) explainPair(bad, shapesA, posesA, shapesB, posesB);
  if (out !== undefined) checkLength('out', list(out, 'out').length, count);
  const results = scratch(count);
  core.hm_overlaps_batch(shapesA, posesA, shapesB, posesB, count, results);
  return flagColumn(out, results, 1, count);
}

/** `overlaps` for many pairs in one call: 1 for each that overlaps, else 0. */
export function overlapsBatch(
  a: readonly Shape[],
  atA: Poses | null,
  b: readonly Shape[],
  atB?: Poses | null,
  layout: PoseLayout = 'matrix',
  out?: Uint8Array,
): Uint8Array {
  return withScratch(overlapAll, a, atA, b, atB, layout, out);
}

function castRays(starts: Vecs, moves: Vecs, shape: Shape, pose: PoseLike, out?: Out<Hits>): Hits {
  const count = vecCount(starts, 'starts');
  const hits = scratch(count * c.SIZEOF_HIT);
  const hitCount = core.hm_ray_batch(
    putVecs(starts, count, 'starts'),
    putVecs(moves, count, 'moves'),
    count,
    addressOf(shape, 'shape'),
    putPose(pose, 'pose'),
    hits,
    ERROR,
  );
  return fillHits(hits, c.SIZEOF_HIT, count, checked(hitCount), out);
}

/** `ray` for many rays against one shape. */
export function rayBatch(
  starts: Vecs,
  moves: Vecs,
  shape: Shape,
  pose?: PoseLike,
  out?: Out<Hits>,
): Hits {
  return withScratch(castRays, starts, moves, shape, pose, out);
}

function castShapes(
  shapes: Shapes,
  poses: Poses | null,
  moves: Vecs,
  shape: Shape,
  pose: PoseLike,
  layout: PoseLayout,
  out?: Out<Hits>,
): Hits {
  const count = vecCount(moves, 'moves');
  const hits = scratch(count * c.SIZEOF_HIT);
  const hitCount = core.hm_sweep_batch(
    putShapes(shapes, count, 'shapes'),
    putPoses(poses, count, layout, 'poses'),
    putVecs(moves, count, 'moves'),
    count,
    addressOf(shape, 'shape'),
    putPose(pose, 'pose'),
    hits,
    ERROR,
  );
  return fillHits(hits, c.SIZEOF_HIT, count, checked(hitCount), out);
}

/** `sweep` for many moving shapes against one that stays put. */
export function sweepBatch(
  shapes: Shapes,
  poses: Poses | null,
  moves: Vecs,
  shape: Shape,
  pose?: PoseLike,
  layout: PoseLayout = 'matrix',
  out?: Out<Hits>,
): Hits {
  return withScratch(castShapes, shapes, poses, moves, shape, pose, layout, out);
}
