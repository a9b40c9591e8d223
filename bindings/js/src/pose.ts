import { putMotion, putPose, putVec } from './arguments.js';
import { real } from './check.js';
import { core } from './core.js';
import * as c from './generated/c.js';
import { fetchStruct, lookFor, withScratch } from './memory.js';
import type { Motion, Pose, PoseLike, Vec, VecLike } from './types.js';

/** Any form of pose as its six numbers. */
export function poseMake(pose: PoseLike): Pose {
  return withScratch(() => c.readPose(putPose(pose, 'pose')));
}

/** The pose that applies `inner` first and then `outer`. */
export function poseCompose(outer: PoseLike, inner: PoseLike): Pose {
  return fetchStruct(c.SIZEOF_POSE, c.readPose, (result) => {
    core.hm_pose_compose(result, putPose(outer, 'outer'), putPose(inner, 'inner'));
  });
}

/** Null for a pose with no area. */
export function poseInvert(pose: PoseLike): Pose | null {
  return lookFor(c.SIZEOF_POSE, c.readPose, (result) =>
    core.hm_pose_invert(putPose(pose, 'pose'), result),
  );
}

/** Where a pose takes a point. */
export function poseApply(pose: PoseLike, point: VecLike): Vec {
  return fetchStruct(c.SIZEOF_VEC, c.readVec, (result) => {
    core.hm_pose_apply(result, putPose(pose, 'pose'), putVec(point, 'point'));
  });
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
