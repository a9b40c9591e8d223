// The world's calls that a game loop makes, which leave no garbage. They run inside `withScratch`.
import { checkLength, putPose, putPoses, putVec, putVecs, vecCount } from './arguments.js';
import { type Shapes, putShapes } from './batches.js';
import { list, onlyKeys, record, whole } from './check.js';
import { doubleColumn } from './columns.js';
import { core } from './core.js';
import * as c from './generated/c.js';
import {
  ERROR,
  checked,
  heapDoubles,
  heapWords,
  putDoubles,
  scratch,
  zeroedScratch,
} from './memory.js';
import { type Shape, addressOf } from './shape.js';
import type { Out, PoseLayout, PoseLike, Poses, VecLike, Vecs } from './types.js';
import type * as w from './world-types.js';
import {
  BATCH_FILTER_KEYS,
  fillBodyHit,
  fillBodyHits,
  fillSlide,
  fillSlides,
  putFilter,
  putId,
  putIds,
  putSlideOptions,
} from './world-values.js';

export function place(
  world: number,
  call: typeof core.hm_world_move,
  ids: w.BodyId | ArrayLike<w.BodyId>,
  poses: PoseLike | Poses,
  layout: PoseLayout = 'matrix',
): void {
  if (typeof ids === 'number') {
    const id = scratch(8);
    heapDoubles()[id >> 3] = ids;
    core.hm_js_unpack_ids(id, 1);
    checked(call(world, id, putPose(poses as PoseLike, 'pose'), 1, ERROR));
    return;
  }
  const count = list(ids, 'ids').length;
  const written = putIds(ids, count, 'ids');
  const at = putPoses(list(poses as ArrayLike<unknown>, 'poses') as Poses, count, layout, 'poses');
  checked(call(world, written, at, count, ERROR));
}

export function ray(
  world: number,
  from: VecLike,
  move: VecLike,
  filter?: w.Filter,
  out?: Out<w.BodyHit>,
): w.BodyHit | null {
  const hit = scratch(c.SIZEOF_BODY_HIT);
  const start = putVec(from, 'from');
  const found = core.hm_js_world_ray(
    world,
    start,
    putVec(move, 'move'),
    putFilter(filter),
    hit,
    ERROR,
  );
  return checked(found) ? fillBodyHit(hit, out) : null;
}

export function rayAny(world: number, from: VecLike, move: VecLike, filter?: w.Filter): boolean {
  const start = putVec(from, 'from');
  const by = putVec(move, 'move');
  return checked(core.hm_world_ray_any(world, start, by, putFilter(filter), ERROR)) !== 0;
}

export function sweep(
  world: number,
  shape: Shape,
  pose: PoseLike,
  move: VecLike,
  filter?: w.Filter,
  out?: Out<w.BodyHit>,
): w.BodyHit | null {
  const hit = scratch(c.SIZEOF_BODY_HIT);
  const found = core.hm_js_world_sweep(
    world,
    addressOf(shape, 'shape'),
    putPose(pose, 'pose'),
    putVec(move, 'move'),
    putFilter(filter),
    hit,
    ERROR,
  );
  return checked(found) ? fillBodyHit(hit, out) : null;
}

function putSkips(filter: w.BatchFilter | undefined, count: number): number {
  const skips = filter?.skips;
  return skips ? putIds(skips, count, 'filter.skips') : 0;
}

export function rayBatch(
  world: number,
  starts: Vecs,
  moves: Vecs,
  filter?: w.BatchFilter,
  out?: Out<w.BodyHits>,
): w.BodyHits {
  const count = vecCount(starts, 'starts');
  const hits = scratch(count * c.SIZEOF_BODY_HIT);
  const hitCount = core.hm_world_ray_batch(
    world,
    putVecs(starts, count, 'starts'),
    putVecs(moves, count, 'moves'),
    putSkips(filter, count),
    count,
    putFilter(filter, BATCH_FILTER_KEYS),
    hits,
    ERROR,
  );
  return fillBodyHits(hits, count, checked(hitCount), out);
}

export function sweepBatch(
  world: number,
  shapes: Shapes,
  poses: Poses | null,
  moves: Vecs,
  filter: w.BatchFilter | undefined,
  layout: PoseLayout,
  out?: Out<w.BodyHits>,
): w.BodyHits {
  const count = vecCount(moves, 'moves');
  const hits = scratch(count * c.SIZEOF_BODY_HIT);
  const hitCount = core.hm_world_sweep_batch(
    world,
    putShapes(shapes, count, 'shapes'),
    putPoses(poses, count, layout, 'poses'),
    putVecs(moves, count, 'moves'),
    putSkips(filter, count),
    count,
    putFilter(filter, BATCH_FILTER_KEYS),
    hits,
    ERROR,
  );
  return fillBodyHits(hits, count, checked(hitCount), out);
}

export function slide(
  world: number,
  id: w.BodyId,
  move: VecLike,
  options?: w.SlideOptions,
  out?: Out<w.ReusedSlide>,
): w.Slide {
  if (out !== undefined) record(out, 'out');
  const result = scratch(c.SIZEOF_SLIDE_RESULT);
  const by = putVec(move, 'move');
  checked(core.hm_js_world_slide(world, putId(id), by, putSlideOptions(options), result, ERROR));
  return fillSlide(result, out);
}

export function slideBatch(
  world: number,
  ids: ArrayLike<w.BodyId>,
  moves: Vecs,
  options?: w.SlideOptions,
  out?: Out<w.Slides>,
): w.Slides {
  const count = list(ids, 'ids').length;
  if (out !== undefined) record(out, 'out');
  const results = scratch(count * c.SIZEOF_SLIDE_RESULT);
  checked(
    core.hm_world_slide_batch(
      world,
      putIds(ids, count, 'ids'),
      putVecs(moves, count, 'moves'),
      count,
      putSlideOptions(options),
      results,
      ERROR,
    ),
  );
  return fillSlides(results, count, out);
}

const SEPARATE_KEYS = ['weights', 'passes', 'walls'];

function putSeparateOptions({ passes = 0, walls }: w.SeparateOptions): number {
  const filter = putFilter(walls);
  const at = zeroedScratch(c.SIZEOF_SEPARATE_OPTIONS);
  const words = heapWords();
  words[at >> 2] = c.SIZEOF_SEPARATE_OPTIONS;
  words[(at + c.SEPARATE_OPTIONS_PASSES) >> 2] = whole(passes, 'passes');
  words[(at + c.SEPARATE_OPTIONS_WALLS) >> 2] = filter;
  return at;
}

export function separate(
  world: number,
  ids: ArrayLike<w.BodyId>,
  moves: Vecs | null | undefined,
  options: w.SeparateOptions,
  out?: Float64Array,
): Float64Array {
  onlyKeys(options, 'options', SEPARATE_KEYS);
  const count = list(ids, 'ids').length;
  const { weights } = options;
  if (weights) checkLength('weights', list(weights, 'weights').length, count);
  if (out !== undefined) checkLength('out', list(out, 'out').length, 2 * count);
  const poses = scratch(count * c.SIZEOF_POSE);
  checked(
    core.hm_world_separate(
      world,
      putIds(ids, count, 'ids'),
      moves ? putVecs(moves, count, 'moves') : 0,
      weights ? putDoubles(weights) : 0,
      count,
      putSeparateOptions(options),
      poses,
      ERROR,
    ),
  );
  return doubleColumn(out, poses + c.POSE_X, c.SIZEOF_POSE, count, 2);
}
