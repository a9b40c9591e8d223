// `hitmask/phaser`: the masks and poses of Phaser's sprites and images.
import {
  HitmaskError,
  type ImageSource,
  type Mask,
  type Out,
  type Pose,
  type PoseLike,
  type Solidity,
  maskFromImage,
  overlaps,
  poseCompose,
  poseMake,
} from '../index.js';

/** What is used of a `Phaser.Textures.Frame`. */
export interface PhaserFrame {
  source: { image: unknown; resolution: number; isRenderTexture: boolean; isGLTexture: boolean };
  cutX: number;
  cutY: number;
  cutWidth: number;
  cutHeight: number;
  x: number;
  y: number;
  realWidth: number;
  realHeight: number;
  customPivot: boolean;
  rotated: boolean;
}

/** What is used of a sprite, an image or a text. */
export interface PhaserSprite {
  frame: PhaserFrame;
  displayOriginX: number;
  displayOriginY: number;
  flipX: boolean;
  flipY: boolean;
  getWorldTransformMatrix(): PoseLike;
}

const masks = new WeakMap<PhaserFrame, Mask>();

/** Makes the mask of a sprite's frame anew: with options, or after its canvas has been redrawn. */
export function refreshMask(
  { frame }: Pick<PhaserSprite, 'frame'>,
  options: Solidity & { image?: ImageSource } = {},
): Mask {
  const { image, ...solidity } = options;
  const { source, cutX: x, cutY: y, cutWidth: width, cutHeight: height } = frame;
  if (!image && (source.isRenderTexture || source.isGLTexture)) {
    const advice = 'take its snapshot, and give that to refreshMask as `image`';
    throw new HitmaskError('argument', `this texture is on the GPU: ${advice}`);
  }
  if (frame.rotated) {
    throw new HitmaskError(
      'argument',
      'this frame is rotated in its atlas, which Phaser does not undo',
    );
  }
  const region = { x, y, width, height };
  const mask = maskFromImage(image ?? (source.image as ImageSource), {
    ...solidity,
    region,
    offset: [frame.x, frame.y],
  });
  masks.set(frame, mask);
  return mask;
}

/** The mask of a sprite's current frame, made once. */
export function maskOf(sprite: Pick<PhaserSprite, 'frame'>): Mask {
  return masks.get(sprite.frame) ?? refreshMask(sprite);
}

const local = poseMake(null);

/** Where Phaser draws that mask, whatever the origin, flip, trim, resolution or container. */
export function poseOf(sprite: PhaserSprite, out?: Out<Pose>): Pose {
  const { frame, displayOriginX, displayOriginY, flipX, flipY } = sprite;
  const scale = 1 / frame.source.resolution;
  local.a = flipX ? -scale : scale;
  local.d = flipY ? -scale : scale;
  // Phaser flips about the frame's middle, unless the atlas gave the frame a pivot.
  local.x = flipX
    ? frame.customPivot
      ? displayOriginX
      : frame.realWidth - displayOriginX
    : -displayOriginX;
  local.y = flipY
    ? frame.customPivot
      ? displayOriginY
      : frame.realHeight - displayOriginY
    : -displayOriginY;
  // Phaser adds the trim before it divides by the resolution.
  local.x += (flipX ? -1 : 1) * frame.x * (1 - scale);
  local.y += (flipY ? -1 : 1) * frame.y * (1 - scale);
  return poseCompose(sprite.getWorldTransformMatrix(), local, out);
}

const [poseA, poseB] = [poseMake(null), poseMake(null)];

/** Whether two sprites overlap, to the pixel. */
export function touching(a: PhaserSprite, b: PhaserSprite): boolean {
  return overlaps(maskOf(a), poseOf(a, poseA), maskOf(b), poseOf(b, poseB));
}
