import { core } from './core.js';
import * as c from './generated/c.js';
import { readText } from './memory.js';

/** The version of the library, such as "0.2.0". */
export const version: string = readText(core.hm_version());

/** A gap or overlap under this counts as touching. */
export const TOUCH: number = c.HM_TOUCH;
/** The largest magnitude of a coordinate, size or pose entry. */
export const MAX_COORDINATE: number = c.HM_MAX_COORDINATE;
/** The largest magnitude of a move on either axis. */
export const MAX_MOVE: number = c.HM_MAX_MOVE;
/** The most radians that a motion turns. */
export const MAX_TURN: number = c.HM_MAX_TURN;
/** The most pixels along a mask, or cells along a tile grid. */
export const MAX_SIDE: number = c.HM_MAX_SIDE;
/** The most cells in a tile grid. */
export const MAX_CELLS: number = c.HM_MAX_CELLS;
/** The most groups and tile grids inside one another. */
export const MAX_NESTING: number = c.HM_MAX_NESTING;

/** The most pixels in an image file, and the most bytes in an atlas, map, tileset or template. */
export const MAX_IMAGE_PIXELS: number = c.HM_MAX_IMAGE_PIXELS;
export const MAX_TEXT_BYTES: number = c.HM_MAX_TEXT_BYTES;

/** Stands for zero in a slide's `maxSlope` and `snapDistance`, where 0 chooses the default. */
export const SLIDE_ZERO: number = c.HM_SLIDE_ZERO;

/** The flags of a cell, as Tiled stores them. The diagonal flip comes first. */
export const TILE_FLIP_X: number = c.HM_TILE_FLIP_X;
export const TILE_FLIP_Y: number = c.HM_TILE_FLIP_Y;
export const TILE_FLIP_DIAGONAL: number = c.HM_TILE_FLIP_DIAGONAL;
export const TILE_ID_BITS: number = c.HM_TILE_ID_BITS;

/** The size of the WebAssembly memory. It grows as needed and is reused, but never shrinks. */
export function memoryBytes(): number {
  return core.memory.buffer.byteLength;
}
