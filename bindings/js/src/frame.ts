// One frame of TexturePacker or Aseprite JSON.
import { HitmaskError } from './error.js';
import { type Solidity, cutMask, maskNew, maskShared } from './masks.js';
import { withTemporaries } from './owner.js';
import type { Mask } from './shape.js';
import { group, polygon } from './shapes.js';
import type { Box, Vec } from './types.js';

export interface Frame {
  name: string;
  /** In file order. */
  index: number;
  /** Upright, with (0, 0) at the top left of the untrimmed sprite. */
  mask: Mask;
  /** In the mask's pixels, ready for a pose; (0, 0) where the file has none. */
  pivot: Vec;
  /** 100 where the file has none. */
  durationMs: number;
}

/** @internal */
export type JsonRect = Partial<Record<'x' | 'y' | 'w' | 'h', number>>;

/** @internal */
export interface JsonFrame {
  filename?: string;
  frame: JsonRect;
  rotated?: boolean;
  spriteSourceSize?: JsonRect;
  sourceSize?: JsonRect;
  pivot?: Vec;
  anchor?: Vec;
  duration?: number;
  verticesUV?: number[][];
  triangles?: number[][];
}

const USUAL_DURATION_MS = 100;

/** @internal A rectangle in whole pixels, which a scaled export may lack. */
export function readRegion(rect: JsonRect): Box {
  const [x, y, width, height] = [rect.x, rect.y, rect.w, rect.h].map((n = 0) => Math.round(n));
  return { x, y, width, height };
}

/** Aseprite's inner padding is part of a frame's rectangle, but not of the sprite. */
function withoutPadding(packed: Box, trim: Box): Box {
  const padding = (packed.width - trim.width) / 2;
  const padded = padding > 0 && padding % 1 === 0 && packed.height - 2 * padding === trim.height;
  return padded && trim.width ? { ...trim, x: packed.x + padding, y: packed.y + padding } : packed;
}

/** With polygon packing, what lies outside a frame's triangles is its neighbours'. Frees `mask`. */
function withinMesh(mask: Mask, json: JsonFrame, sprite: Box, trim: Box): Mask {
  const { verticesUV, triangles, rotated } = json;
  if (!verticesUV?.length || !triangles?.length) return mask;
  function corner(index: number): Vec {
    const onPage = verticesUV?.[index];
    if (onPage?.length !== 2 || !onPage.every(Number.isFinite)) {
      throw new HitmaskError('format', `"verticesUV" has no place at index ${index}`);
    }
    const [across, down] = [onPage[0] - sprite.x, onPage[1] - sprite.y];
    const [x, y] = rotated ? [down, sprite.height - across] : [across, down];
    return { x: x + trim.x, y: y + trim.y };
  }
  if (triangles.some((indexes) => indexes.length !== 3)) {
    throw new HitmaskError('format', 'each of "triangles" must be 3 indexes');
  }
  return withTemporaries((keep) => {
    const parts = triangles.map((indexes) => keep(polygon(indexes.map(corner))));
    return maskShared(keep(mask), null, keep(group(parts)));
  });
}

/** @internal Cuts a frame from the `hm_pixels` of its page. */
export function readFrame(json: JsonFrame, page: number, solidity: Solidity) {
  const { rotated, duration = 0 } = json;
  const [packed, trim] = [readRegion(json.frame), readRegion(json.spriteSourceSize ?? {})];
  const sprite = 'duration' in json ? withoutPadding(packed, trim) : packed;
  const stated = readRegion(json.sourceSize ?? {});
  const canvas = stated.width || stated.height ? stated : sprite;
  // The mask grows to hold what sticks out right of or below the canvas, as games draw that too.
  const width = Math.max(canvas.width, trim.x + sprite.width);
  const height = Math.max(canvas.height, trim.y + sprite.height);
  const onCanvas = Math.min(trim.x, trim.y) >= 0 && sprite.width * sprite.height > 0;
  const cut = cutMask(page, {
    ...solidity,
    region: rotated ? { ...sprite, width: sprite.height, height: sprite.width } : sprite,
    stored: rotated ? 'clockwise' : 'upright',
    ...(onCanvas && { offset: trim, width, height }),
  });
  const placed = onCanvas
    ? cut
    : withTemporaries((keep) => {
        const clipped = keep(maskNew(width, height));
        clipped.paint(keep(cut), trim);
        return clipped.copy({ editable: false });
      });
  const mask = withinMesh(placed, json, sprite, trim);
  const share = json.anchor ?? json.pivot ?? { x: 0, y: 0 };
  const pivot = { x: share.x * canvas.width, y: share.y * canvas.height };
  return { mask, pivot, durationMs: duration > 0 ? duration : USUAL_DURATION_MS };
}
