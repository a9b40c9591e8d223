// Making masks.
import { putPose, toRegion, toVec } from './arguments.js';
import { choice, list, onlyKeys, record, refuse, whole } from './check.js';
import { core } from './core.js';
import { HitmaskError } from './error.js';
import * as c from './generated/c.js';
import { ERROR, checked, fetchStruct, withScratch } from './memory.js';
import { type ImageSource, putImage, putImagePart } from './pixels.js';
import { type Mask, type Shape, addressOf, adoptMask } from './shape.js';
import { storedColours } from './stored-colours.js';
import type { Box, PoseLike, VecLike } from './types.js';

/** In the order of the C library's HM_STORED values. */
const STORED = ['upright', 'clockwise', 'halfTurn', 'counterclockwise'] as const;

/** Which pixels are solid. */
export interface Solidity {
  /** A pixel is solid when its alpha is above this: 0 to 255, and by default 0. */
  threshold?: number;
  /** Pixels of exactly this colour are clear: 0xff00ff or '#ff00ff'. */
  key?: number | string;
}

export interface MaskOptions extends Solidity {
  /** The pixels to read, as they lie in the image. */
  region?: Box;
  /** The turn that an atlas gave the region, to undo. */
  stored?: (typeof STORED)[number];
  /** Where the upright region's top left lands in the mask. */
  offset?: VecLike;
  /** Of the mask, for a trimmed frame. */
  width?: number;
  height?: number;
}

/** How a sprite sheet is chopped: give columns and rows, or the cell's size. */
export interface Sheet {
  columns?: number;
  rows?: number;
  cellWidth?: number;
  cellHeight?: number;
  margin?: number;
  spacing?: number;
}

/** @internal */
export const SOLIDITY_KEYS = ['threshold', 'key'];
const SHEET_KEYS = ['columns', 'rows', 'cellWidth', 'cellHeight', 'margin', 'spacing'] as const;

function toColour(key: number | string): number {
  if (typeof key !== 'string') return whole(key, 'key', 0, 0xffffff);
  if (!/^#?[\da-f]{6}$/i.test(key)) refuse('key', 'a colour such as "#ff00ff"', key);
  return parseInt(key.slice(-6), 16);
}

/** @internal As a query writes them. */
export function writtenSolidity({ threshold, key }: Solidity): object {
  const colour = key ?? null;
  return {
    threshold: whole(threshold ?? 0, 'threshold', 0, 255),
    key: colour === null ? undefined : toColour(colour).toString(16).padStart(6, '0'),
  };
}

function putOptions(options: MaskOptions): number {
  onlyKeys(options, 'options', [...SOLIDITY_KEYS, 'region', 'stored', 'offset', 'width', 'height']);
  const offset = toVec(options.offset ?? [0, 0], 'offset');
  const key = options.key ?? null;
  const region = options.region && toRegion(options.region, 'region');
  // To the core, a region of zeros is the whole image.
  if (region && !Object.values(region).some(Boolean)) region.width = 1;
  return c.putMaskOptions({
    threshold: whole(options.threshold ?? 0, 'threshold', 0, 255),
    useKey: key !== null,
    key: toColour(key ?? 0),
    region,
    stored: choice(options.stored ?? 'upright', 'stored', STORED),
    offsetX: whole(offset.x, 'offset.x'),
    offsetY: whole(offset.y, 'offset.y'),
    width: whole(options.width ?? 0, 'width'),
    height: whole(options.height ?? 0, 'height'),
  });
}

function putSheet(sheet: Sheet): number {
  onlyKeys(sheet, 'sheet', SHEET_KEYS);
  const fields = SHEET_KEYS.map((key) => [key, whole(sheet[key] ?? 0, key)] as const);
  return c.putSheet(Object.fromEntries(fields));
}

/** A key must meet the colours that the file stores. */
function keyable(image: ImageSource, { key }: Solidity): ImageSource {
  return (key ?? null) === null ? image : storedColours(image);
}

function cutMask(pixels: number, options: MaskOptions): Mask {
  return withScratch(() => adoptMask(core.hm_mask_from_pixels(pixels, putOptions(options), ERROR)));
}

/** A mask from `ImageData`, an image, a canvas or raw bytes. With a region, only that is read. */
export function maskFromImage(image: ImageSource, options: MaskOptions = {}): Mask {
  const source = keyable(image, record(options, 'options'));
  return withScratch(() => {
    if (!options.region) return cutMask(putImage(source), options);
    const region = toRegion(options.region, 'region');
    const { pixels, x, y } = putImagePart(source, region);
    return cutMask(pixels, { ...options, region: { ...region, x: region.x - x, y: region.y - y } });
  });
}

/** A mask from rows of text, where `#` is solid and `.` is clear. */
export function maskFromRows(rows: readonly string[]): Mask {
  const height = list(rows, 'rows').length;
  rows.forEach((row: unknown, y) => {
    if (typeof row !== 'string' || /[^#.]/.test(row)) refuse(`row ${y}`, 'made of # and .', row);
    if (row.length !== rows[0].length) {
      const problem = `row ${y} has ${row.length} pixels, but row 0 has ${rows[0].length}`;
      throw new HitmaskError('argument', problem);
    }
  });
  const data = Uint8Array.from(rows.join(''), (pixel) => (pixel === '#' ? 255 : 0));
  return maskFromImage({ data, width: height && rows[0].length, height, format: 'alpha' });
}

/** A clear, editable mask. */
export function maskNew(width: number, height: number): Mask {
  return adoptMask(core.hm_mask_new(whole(width, 'width'), whole(height, 'height'), ERROR));
}

/** A new mask of a's size: the solid pixels of a whose centres b covers. */
export function maskShared(a: Mask, atA: PoseLike, b: Shape, atB?: PoseLike): Mask {
  return withScratch(() => {
    const [poseA, poseB] = [putPose(atA, 'atA'), putPose(atB, 'atB')];
    const shared = core.hm_mask_shared(addressOf(a, 'a'), poseA, addressOf(b, 'b'), poseB, ERROR);
    return adoptMask(shared);
  });
}

/** How many frames an image of this size has. */
export function sheetFrameCount(sheet: Sheet, width: number, height: number): number {
  const [across, down] = [whole(width, 'width'), whole(height, 'height')];
  return withScratch(() =>
    checked(core.hm_sheet_frame_count(putSheet(sheet), across, down, ERROR)),
  );
}

/** Where a frame lies in an image of this size. Frames count from 0, row by row. */
export function sheetFrameRegion(sheet: Sheet, width: number, height: number, frame: number): Box {
  const [across, down] = [whole(width, 'width'), whole(height, 'height')];
  return fetchStruct(c.SIZEOF_REGION, c.readRegion, (result) =>
    core.hm_sheet_frame_region(putSheet(sheet), across, down, whole(frame, 'frame'), result, ERROR),
  );
}

/** Every frame of a sheet, row by row, each with its top left at (0, 0). */
export function masksFromSheet(image: ImageSource, sheet: Sheet, options: Solidity = {}): Mask[] {
  onlyKeys(options, 'options', SOLIDITY_KEYS);
  return withScratch(() => {
    const pixels = putImage(keyable(image, options));
    const { width, height } = c.readPixels(pixels);
    return Array.from({ length: sheetFrameCount(sheet, width, height) }, (_, frame) =>
      cutMask(pixels, { ...options, region: sheetFrameRegion(sheet, width, height, frame) }),
    );
  });
}
