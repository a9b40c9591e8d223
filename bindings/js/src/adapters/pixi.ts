// `hitmask/pixi`: the masks and poses of PixiJS's sprites.
import {
  type Box,
  HitmaskError,
  type ImageSource,
  type Mask,
  type Out,
  type Pose,
  type PoseLike,
  type Solidity,
  type Vec,
  maskFromImage,
  overlaps,
  poseCompose,
  poseMake,
} from '../index.js';

/** What is used of a `Texture`. */
export interface PixiTexture {
  source: {
    resource: unknown;
    resolution: number;
    pixelWidth: number;
    pixelHeight: number;
    format: string;
  };
  frame: Box;
  orig: Box;
  trim?: Box | null;
  rotate: number;
}

/** What is used of a `Sprite`. */
export interface PixiSprite {
  texture: PixiTexture;
  anchor: Vec;
  getGlobalTransform(): PoseLike;
}

/** What is used of a `Renderer`. */
export interface PixiRenderer {
  extract: { pixels(texture: never): { pixels: ArrayLike<number>; width: number; height: number } };
}

/** By the `groupD8` value of a texture's `rotate`. */
const STORED = { 0: 'upright', 2: 'clockwise', 4: 'halfTurn', 6: 'counterclockwise' } as const;
const BYTE_ORDERS: Partial<Record<string, 'rgba' | 'bgra'>> = {
  rgba8unorm: 'rgba',
  bgra8unorm: 'bgra',
};

const masks = new WeakMap<PixiTexture, Mask>();

/** The image that holds a texture, and the region of it. */
function pixelsOf(texture: PixiTexture, renderer?: PixiRenderer): [ImageSource, Box | undefined] {
  const { source, frame } = texture;
  const { resource, pixelWidth, pixelHeight } = source;
  const [x, y, width, height] = [frame.x, frame.y, frame.width, frame.height].map((length) =>
    Math.round(length * source.resolution),
  );
  const format = BYTE_ORDERS[source.format];
  if (ArrayBuffer.isView(resource) && format) {
    return [
      { data: resource as Uint8Array, width: pixelWidth, height: pixelHeight, format },
      { x, y, width, height },
    ];
  }
  if (typeof (resource as Partial<Box> | null)?.width === 'number')
    return [resource as ImageSource, { x, y, width, height }];
  if (!renderer) {
    throw new HitmaskError(
      'argument',
      'this texture is on the GPU: call refreshMask with `renderer` first',
    );
  }
  const { pixels: data, ...size } = renderer.extract.pixels(texture as never);
  return [{ data, ...size }, undefined];
}

/** Makes the mask of a sprite's texture anew: with options, or after it has been drawn on. */
export function refreshMask(
  { texture }: Pick<PixiSprite, 'texture'>,
  options: Solidity & { renderer?: PixiRenderer } = {},
): Mask {
  const { renderer, ...solidity } = options;
  if (!(texture.rotate in STORED)) {
    throw new HitmaskError(
      'argument',
      "this texture's `rotate` is a mirror or an eighth of a turn",
    );
  }
  const [image, region] = pixelsOf(texture, renderer);
  const offset = [texture.trim?.x ?? 0, texture.trim?.y ?? 0].map((length) =>
    Math.round(length * texture.source.resolution),
  );
  const stored = STORED[texture.rotate as keyof typeof STORED];
  const mask = maskFromImage(image, { ...solidity, region, stored, offset });
  masks.set(texture, mask);
  return mask;
}

/** The mask of a sprite's current texture, made once. */
export function maskOf(sprite: Pick<PixiSprite, 'texture'>): Mask {
  return masks.get(sprite.texture) ?? refreshMask(sprite);
}

const local = poseMake(null);

/** Where PixiJS draws that mask, whatever the anchor, skew, parents or resolution. */
export function poseOf(sprite: PixiSprite, out?: Out<Pose>): Pose {
  const { orig, source } = sprite.texture;
  local.a = local.d = 1 / source.resolution;
  local.x = -sprite.anchor.x * orig.width;
  local.y = -sprite.anchor.y * orig.height;
  return poseCompose(sprite.getGlobalTransform(), local, out);
}

const [poseA, poseB] = [poseMake(null), poseMake(null)];

/** Whether two sprites overlap, to the pixel. */
export function touching(a: PixiSprite, b: PixiSprite): boolean {
  return overlaps(maskOf(a), poseOf(a, poseA), maskOf(b), poseOf(b, poseB));
}
