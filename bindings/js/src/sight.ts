// The visibility polygon.
import { putPose, putVec } from './arguments.js';
import { onlyKeys, real } from './check.js';
import { core } from './core.js';
import * as c from './generated/c.js';
import { ERROR, listAll } from './memory.js';
import { type Shape, addressOf } from './shape.js';
import type { PoseLike, SightOptions, Vec, VecLike } from './types.js';

/** @internal A list that does not fit is worked out twice, so the first try has ample room. */
export const USUAL_CORNERS = 2048;

/** @internal */
export function putSightOptions(options: SightOptions): number {
  onlyKeys(options, 'options', ['direction', 'spread', 'tolerance']);
  return c.putSightOptions({
    direction: real(options.direction ?? 0, 'direction'),
    spread: real(options.spread ?? 0, 'spread'),
    tolerance: real(options.tolerance ?? 0, 'tolerance'),
  });
}

/** All that rays from `eye` reach within `radius`, as a triangle fan: the eye, then the boundary. */
export function sight(
  eye: VecLike,
  radius: number,
  shape: Shape,
  pose?: PoseLike,
  options: SightOptions = {},
): Vec[] {
  const list = (fan: number, room: number): number =>
    core.hm_sight(
      putVec(eye, 'eye'),
      real(radius, 'radius'),
      addressOf(shape, 'shape'),
      putPose(pose, 'pose'),
      putSightOptions(options),
      fan,
      room,
      ERROR,
    );
  return listAll(c.SIZEOF_VEC, c.readVec, list, USUAL_CORNERS);
}
