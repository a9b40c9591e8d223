// An atlas's animations.
import { real } from './check.js';
import { HitmaskError } from './error.js';
import type { Frame } from './frame.js';

/** An Aseprite tag, a PixiJS animation, or else the frames whose names differ only by a number. */
export interface Animation {
  name: string;
  /** One pass, in the order of play. */
  frames: Frame[];
  /** How many it plays before it stops; 0 if it never does. */
  passes: number;
  /** Every second pass runs backwards. */
  pingPong: boolean;
  /** The frame on show at a time: the first before the start, and the last after the end. */
  frameAt(timeMs: number): Frame;
}

const NUMBERED = /^(.*?)[ _./-]*(\d+)(\.(?![^./]*\d$)[^./]*)?$/s;

const durationOf = (frames: Frame[]): number =>
  frames.reduce((sum, frame) => sum + frame.durationMs, 0);

/** @internal */
export function animation(name: string, frames: Frame[], passes = 0, pingPong = false): Animation {
  const loop = pingPong ? [...frames, ...frames.slice(1, -1).reverse()] : frames;
  const loops = pingPong ? passes >> 1 : passes - 1;
  const final = pingPong && passes % 2 === 0 ? 0 : frames.length - 1;
  const loopMs = durationOf(loop);
  const stopMs = passes > 0 ? loops * loopMs + durationOf(loop.slice(0, final)) : NaN;
  function frameAt(timeMs: number): Frame {
    if (!loopMs) throw new HitmaskError('format', `the animation "${name}" has no frames`);
    if (real(timeMs, 'timeMs') >= stopMs) return loop[final];
    let left = timeMs % loopMs;
    return loop.find((frame) => (left -= frame.durationMs) < 0) ?? loop[0];
  }
  return { name, frames, passes, pingPong, frameAt };
}

/** @internal The animations that names imply: "walk_1.png" and "walk_2.png" make "walk". */
export function numberedSeries(frames: readonly Frame[]): Animation[] {
  const series = new Map<string, [number, Frame][]>();
  for (const frame of frames) {
    const [, stem, digits] = NUMBERED.exec(frame.name) ?? ['', '', ''];
    if (!digits) continue;
    const run = series.get(stem) ?? [];
    run.push([Number(digits), frame]);
    series.set(stem, run);
  }
  return [...series]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([stem, run]) =>
      animation(
        stem,
        run.sort(([a], [b]) => a - b).map(([, frame]) => frame),
      ),
    );
}
