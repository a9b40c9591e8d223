// Circles and upright rectangles as plain values, with no shape to make or free.
import { real, record } from './check.js';
import { core } from './core.js';
import * as c from './generated/c.js';
import { withScratch } from './memory.js';
import { circle, rect } from './shapes.js';
import type { Box, Disc } from './types.js';

type Question = (a: number, b: number) => number;

const inRange = (value: number): boolean => Math.abs(value) <= c.HM_MAX_COORDINATE;

// The core answers false for bad numbers. Making the shape of one that looks bad throws the reason.

function putDisc(disc: Disc, name: string): number {
  const { x, y, radius } = record(disc, name);
  if (
    ![x, y, radius].every((value) => inRange(real(value, `each field of ${name}`))) ||
    radius < 0
  ) {
    circle(x, y, radius).free();
  }
  return c.putDisc({ x, y, radius });
}

function putBox(box: Box, name: string): number {
  const { x, y, width, height } = record(box, name);
  if (![x, y, width, height].every((value) => inRange(real(value, `each field of ${name}`)))) {
    rect(x, y, width, height).free();
  }
  return c.putBox({ x, y, width, height });
}

function asking<T>(put: (value: T, name: string) => number, question: Question) {
  return (a: T, b: T): boolean => withScratch(() => question(put(a, 'a'), put(b, 'b')) !== 0);
}

export const discIntersects = asking(putDisc, core.hm_disc_intersects);
export const discOverlaps = asking(putDisc, core.hm_disc_overlaps);
export const discContains = asking(putDisc, core.hm_disc_contains);
export const discEncloses = asking(putDisc, core.hm_disc_encloses);
export const boxIntersects = asking(putBox, core.hm_box_intersects);
export const boxOverlaps = asking(putBox, core.hm_box_overlaps);
export const boxContains = asking(putBox, core.hm_box_contains);
export const boxEncloses = asking(putBox, core.hm_box_encloses);
