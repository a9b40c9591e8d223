// Getting at the pixels of an image, and putting them where the core can read them.
import { choice, isList, record, refuse, whole } from './check.js';
import { HitmaskError } from './error.js';
import * as c from './generated/c.js';
import { heapBytes, putBytes, scratch } from './memory.js';
import type { Box } from './types.js';

/** In the order of the C library's HM_PIXELS values. */
const BITS_PER_PIXEL = {
  rgba: 32,
  bgra: 32,
  argb: 32,
  abgr: 32,
  rgb: 24,
  bgr: 24,
  alpha: 8,
  bitsMsb: 1,
  bitsLsb: 1,
};

export type PixelFormat = keyof typeof BITS_PER_PIXEL;

/** Raw bytes, row 0 first. An `ImageData` is one. */
export interface Pixels {
  data: ArrayLike<number>;
  width: number;
  height: number;
  /** By default `rgba`. */
  format?: PixelFormat;
  /** By default, rows are packed. */
  strideBytes?: number;
}

/** Raw bytes, or what a canvas can draw: a loaded image, an `ImageBitmap` or another canvas. */
export type ImageSource = Pixels | { width: number; height: number };

const isRaw = (image: ImageSource): image is Pixels => 'data' in record(image, 'image');

/** @internal */
export function imageSize(source: ImageSource): { width: number; height: number } {
  if (isRaw(source)) {
    return {
      width: whole(source.width, 'image.width', 0),
      height: whole(source.height, 'image.height', 0),
    };
  }
  if (typeof OffscreenCanvas === 'undefined') {
    refuse('image', '{data, width, height} where there is no canvas', source);
  }
  const image = source as Partial<HTMLImageElement & HTMLVideoElement>;
  const width = whole(image.naturalWidth ?? image.videoWidth ?? image.width, 'image.width');
  const height = whole(image.naturalHeight ?? image.videoHeight ?? image.height, 'image.height');
  if (image.complete === false || image.naturalWidth === 0) {
    throw new HitmaskError('argument', 'image has not loaded: await image.decode() first');
  }
  if (Math.max(width, height) > c.HM_MAX_SIDE) {
    throw new HitmaskError('limit', `image is over the limit of ${c.HM_MAX_SIDE} pixels a side`);
  }
  return { width, height };
}

function drawnPixels(source: ImageSource, { x, y, width, height }: Box): Pixels {
  if (width === 0 || height === 0) return { data: [], width, height };
  const full = imageSize(source);
  try {
    const context = new OffscreenCanvas(width, height).getContext('2d', {
      willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D;
    context.drawImage(source as CanvasImageSource, -x, -y, full.width, full.height);
    return context.getImageData(0, 0, width, height);
  } catch (cause) {
    throw new HitmaskError('argument', `image cannot be read: ${String(cause)}`);
  }
}

/** Copies just a region's bytes. Rows of bits are copied whole, so the copy's x is then 0. */
function putRawPart(image: Pixels, region: Box): ImagePart {
  const { data, width, height, format = 'rgba', strideBytes = 0 } = image;
  const formatIndex = choice(format, 'image.format', Object.keys(BITS_PER_PIXEL));
  const bytesEach = (data as Partial<Uint8Array> | null)?.BYTES_PER_ELEMENT ?? 1;
  if (!isList(data) || bytesEach !== 1) refuse('image.data', 'an array of bytes', data);
  const bits = BITS_PER_PIXEL[format];
  const rowBytes = Math.ceil((width * bits) / 8);
  const stride = whole(strideBytes, 'image.strideBytes', 0) || rowBytes;
  const needed = height && width && stride * (height - 1) + rowBytes;
  if (data.length < needed) {
    const wanted = `${width} x ${height} ${format} pixels need ${needed}`;
    throw new HitmaskError('argument', `image.data has ${data.length} bytes, but ${wanted}`);
  }
  const isWhole = region.width === width && region.height === height;
  if (isWhole || stride < rowBytes || !ArrayBuffer.isView(data)) {
    const pixels = c.putPixels({
      data: putBytes(data),
      width,
      height,
      strideBytes,
      format: formatIndex,
    });
    return { pixels, x: 0, y: 0 };
  }
  const part = bits === 1 ? { ...region, x: 0, width } : region;
  const partBytes = Math.ceil((part.width * bits) / 8);
  const copy = scratch(partBytes * part.height);
  for (let row = 0; row < part.height; row++) {
    const start = (part.y + row) * stride + (part.x * bits) / 8;
    heapBytes().set(
      (data as Uint8Array).subarray(start, start + partBytes),
      copy + row * partBytes,
    );
  }
  const pixels = c.putPixels({
    data: copy,
    width: part.width,
    height: part.height,
    format: formatIndex,
  });
  return { pixels, x: part.x, y: part.y };
}

/** An `hm_pixels` in scratch memory, and where its top left lies in the image. */
interface ImagePart {
  pixels: number;
  x: number;
  y: number;
}

/** @internal Copies a region, or else the whole image, so that the core can say what is wrong. */
export function putImagePart(image: ImageSource, wanted?: Box): ImagePart {
  const all = { x: 0, y: 0, ...imageSize(image) };
  const { x, y, width, height } = wanted ?? all;
  const fits =
    Math.min(x, y, width - 1, height - 1, all.width - x - width, all.height - y - height) >= 0;
  const region = fits ? { x, y, width, height } : all;
  if (isRaw(image)) return putRawPart(image, region);
  return { ...putRawPart(drawnPixels(image, region), region), x: region.x, y: region.y };
}

/** @internal Copies an image into scratch memory, and gives its `hm_pixels`. */
export const putImage = (image: ImageSource): number => putImagePart(image).pixels;
