import { putMotion, putPose, putVec } from './arguments.js';
import { real } from './check.js';
import { core } from './core.js';
import * as c from './generated/c.js';
import { fetchStruct, scratch, withScratch } from './memory.js';
import { fillPose, fillVec } from './results.js';
import type { Motion, Out, Pose, PoseLike, Vec, VecLike } from './types.js';

function make(pose: PoseLike, out?: Out<Pose>): Pose {
  return fillPose(putPose(pose, 'pose'), out);
}

/** Any form of pose as its six numbers. */
export function poseMake(pose: PoseLike, out?: Out<Pose>): Pose {
  return withScratch(make, pose, optionalOut(out));
}

function compose(outer: PoseLike, inner: PoseLike, out?: Out<Pose>): Pose {
  const result = scratch(c.SIZEOF_POSE);
  core.hm_pose_compose(result, putPose(outer, 'outer'), putPose(inner, 'inner'));
  return fillPose(result, out);
}

/** The pose that applies `inner` first and then `outer`. */
export function poseCompose(outer: PoseLike, inner: PoseLike, out?: Out<Pose>): Pose {
  return withScratch(compose, outer, inner, optionalOut(out));
}

function invert(pose: PoseLike, out?: Out<Pose>): Pose | null {
  const result = scratch(c.SIZEOF_POSE);
  return core.hm_pose_invert(putPose(pose, 'pose'), result) ? fillPose(result, out) : null;
}

/** Null for a pose with no area. */
export function poseInvert(pose: PoseLike, out?: Out<Pose>): Pose | null {
  return withScratch(invert, pose, optionalOut(out));
}

function apply(pose: PoseLike, point: VecLike, out?: Out<Vec>): Vec {
  const result = scratch(c.SIZEOF_VEC);
  core.hm_pose_apply(result, putPose(pose, 'pose'), putVec(point, 'point'));
  return fillVec(result, out);
}

/** Where a pose takes a point. */
export function poseApply(pose: PoseLike, point: VecLike, out?: Out<Vec>): Vec {
  return withScratch(apply, pose, point, optionalOut(out));
}

/** `poses.map(poseMake)` passes an index here, which is no result to fill. */
function optionalOut<T>(out: T): T | undefined {
  return typeof out === 'number' ? undefined : out;
}

/** Where a motion has taken `start` at `time`. */
export function poseDuring(start: PoseLike, motion: Motion | null, time: number): Pose {
  return fetchStruct(c.SIZEOF_POSE, c.readPose, (result) => {
    const moving = putMotion(motion, 'motion');
    core.hm_pose_during(result, putPose(start, 'start'), moving, real(time, 'time'));
  });
}

/** The motion that takes `from` to `to` the short way round. They must have the same scale. */
export function motionBetween(
  from: PoseLike,
  to: PoseLike,
  pivot: VecLike = [0, 0],
): { move: Vec; turn: number; pivot: Vec } {
  return fetchStruct(c.SIZEOF_MOTION, c.readMotion, (result) => {
    core.hm_motion_between(
      result,
      putPose(from, 'from'),
      putPose(to, 'to'),
      putVec(pivot, 'pivot'),
    );
  });
}

/** Radians from degrees, such that quarter turns are exact. */
export function radians(degrees: number): number {
  return core.hm_radians(real(degrees, 'degrees'));
}
