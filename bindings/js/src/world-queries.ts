import { putPose, putVec, putView, toLimit } from './arguments.js';
import type { Shapes } from './batches.js';
import { real, whole } from './check.js';
import { core } from './core.js';
import * as c from './generated/c.js';
import { ERROR, checked, listAll, readArray, readWide, scratch, withScratch } from './memory.js';
import { Owner } from './owner.js';
import { readDistance } from './results.js';
import { type Shape, addressOf } from './shape.js';
import { USUAL_CORNERS, putSightOptions } from './sight.js';
import type {
  Box,
  Out,
  PoseLayout,
  PoseLike,
  Poses,
  SightOptions,
  Vec,
  VecLike,
  Vecs,
} from './types.js';
import * as loop from './world-loop.js';
import type * as w from './world-types.js';
import { fillBodyHit, putFilter } from './world-values.js';

function readBodyDistance(at: number): w.BodyDistance {
  return { id: readWide(at), ...readDistance(at + c.BODY_DISTANCE_RESULT) };
}

function readBodyEdge(at: number): w.BodyEdge {
  return { id: readWide(at), ...c.readEdge(at + c.BODY_EDGE_EDGE) };
}

/** The half of a `World` that asks, and changes nothing. */
export abstract class WorldQueries extends Owner {
  get #self(): number {
    return this.address('the world');
  }

  get bodyCount(): number {
    return core.hm_world_body_count(this.#self);
  }

  /** Every body, disabled ones too, lowest id first. */
  bodies(): w.BodyId[] {
    const list = (ids: number, room: number): number =>
      core.hm_world_bodies(this.#self, ids, room, ERROR);
    return listAll(8, readWide, list, this.bodyCount);
  }

  /** Brings the indexes up to date now, as the first query after a change would. */
  sync(): void {
    checked(core.hm_world_sync(this.#self, ERROR));
  }

  /** The bodies at a point. On the line between flush bodies, it is in just one of them. */
  atPoint(point: VecLike, filter?: w.Filter): w.BodyId[] {
    return listAll(8, readWide, (ids, room) =>
      core.hm_world_at_point(
        this.#self,
        putVec(point, 'point'),
        putFilter(filter),
        ids,
        room,
        ERROR,
      ),
    );
  }

  /** The bodies that overlap a shape. */
  overlapping(shape: Shape, pose?: PoseLike, filter?: w.Filter): w.BodyId[] {
    return listAll(8, readWide, (ids, room) =>
      core.hm_world_overlapping(...this.#probe(shape, pose), putFilter(filter), ids, room, ERROR),
    );
  }

  /** The bodies that a shape contains. */
  within(shape: Shape, pose?: PoseLike, filter?: w.Filter): w.BodyId[] {
    return listAll(8, readWide, (ids, room) =>
      core.hm_world_within(...this.#probe(shape, pose), putFilter(filter), ids, room, ERROR),
    );
  }

  /** The body nearest to a shape, as b, no further than `limit`. */
  nearest(
    shape: Shape,
    pose?: PoseLike,
    limit = Infinity,
    filter?: w.Filter,
  ): w.BodyDistance | null {
    return withScratch(() => {
      const [probe, result] = [this.#probe(shape, pose), scratch(c.SIZEOF_DISTANCE_RESULT)];
      const id = core.hm_world_nearest(...probe, toLimit(limit), putFilter(filter), result, ERROR);
      return checked(id) ? { id: Number(id), ...readDistance(result) } : null;
    });
  }

  /** The `k` nearest bodies, nearest first. */
  nearestK(
    shape: Shape,
    pose: PoseLike,
    k: number,
    limit = Infinity,
    filter?: w.Filter,
  ): w.BodyDistance[] {
    return withScratch(() => {
      const most = Math.min(whole(k, 'k', 0), this.bodyCount);
      const [probe, at] = [this.#probe(shape, pose), scratch(most * c.SIZEOF_BODY_DISTANCE)];
      const count = core.hm_world_nearest_k(
        ...probe,
        toLimit(limit),
        putFilter(filter),
        at,
        most,
        ERROR,
      );
      return readArray(at, checked(count), c.SIZEOF_BODY_DISTANCE, readBodyDistance);
    });
  }

  /** The first body that a ray hits. */
  ray(from: VecLike, move: VecLike, filter?: w.Filter, out?: Out<w.BodyHit>): w.BodyHit | null {
    return withScratch(loop.ray, this.#self, from, move, filter, out);
  }

  /** Whether a ray hits anything, for line of sight. */
  rayAny(from: VecLike, move: VecLike, filter?: w.Filter): boolean {
    return withScratch(loop.rayAny, this.#self, from, move, filter);
  }

  /** Every body that a ray hits, earliest first. */
  rayAll(from: VecLike, move: VecLike, filter?: w.Filter): w.BodyHit[] {
    return listAll(c.SIZEOF_BODY_HIT, fillBodyHit, (hits, room) => {
      const [start, by] = [putVec(from, 'from'), putVec(move, 'move')];
      return core.hm_world_ray_all(this.#self, start, by, putFilter(filter), hits, room, ERROR);
    });
  }

  /** The first body that each ray hits. */
  rayBatch(starts: Vecs, moves: Vecs, filter?: w.BatchFilter, out?: Out<w.BodyHits>): w.BodyHits {
    return withScratch(loop.rayBatch, this.#self, starts, moves, filter, out);
  }

  /** The first body that a moving shape hits. */
  sweep(
    shape: Shape,
    pose: PoseLike,
    move: VecLike,
    filter?: w.Filter,
    out?: Out<w.BodyHit>,
  ): w.BodyHit | null {
    return withScratch(loop.sweep, this.#self, shape, pose, move, filter, out);
  }

  /** Every body that a moving shape hits, earliest first. */
  sweepAll(shape: Shape, pose: PoseLike, move: VecLike, filter?: w.Filter): w.BodyHit[] {
    return listAll(c.SIZEOF_BODY_HIT, fillBodyHit, (hits, room) => {
      const [probe, by] = [this.#probe(shape, pose), putVec(move, 'move')];
      return core.hm_world_sweep_all(...probe, by, putFilter(filter), hits, room, ERROR);
    });
  }

  /** The first body that each moving shape hits. */
  sweepBatch(
    shapes: Shapes,
    poses: Poses | null,
    moves: Vecs,
    filter?: w.BatchFilter,
    layout: PoseLayout = 'matrix',
    out?: Out<w.BodyHits>,
  ): w.BodyHits {
    return withScratch(loop.sweepBatch, this.#self, shapes, poses, moves, filter, layout, out);
  }

  /** All that rays from `eye` reach within `radius`, as a triangle fan: the eye, then the boundary. */
  sight(eye: VecLike, radius: number, options: SightOptions = {}, filter?: w.Filter): Vec[] {
    const list = (fan: number, room: number): number =>
      core.hm_world_sight(
        this.#self,
        putVec(eye, 'eye'),
        real(radius, 'radius'),
        putSightOptions(options),
        putFilter(filter),
        fan,
        room,
        ERROR,
      );
    return listAll(c.SIZEOF_VEC, c.readVec, list, USUAL_CORNERS);
  }

  /** The outlines of the bodies, cut to `view`, for a debug overlay. */
  edges(view?: Box | null, tolerance = 0, filter?: w.Filter): w.BodyEdge[] {
    const list = (edges: number, room: number): number =>
      core.hm_world_edges(
        this.#self,
        putView(view),
        real(tolerance, 'tolerance'),
        putFilter(filter),
        edges,
        room,
        ERROR,
      );
    return listAll(c.SIZEOF_BODY_EDGE, readBodyEdge, list, USUAL_CORNERS);
  }

  #probe(shape: Shape, pose: PoseLike): [number, number, number] {
    return [this.#self, addressOf(shape, 'shape'), putPose(pose, 'pose')];
  }
}
