// Getting at the pixels of an image, and putting them where the core can read them.
import { choice, isList, record, refuse, whole } from './check.js';
import { HitmaskError } from './error.js';
import * as c from './generated/c.js';
import { putBytes } from './memory.js';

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

function drawnPixels(source: object): Pixels {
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
  if (width === 0 || height === 0) return { data: [], width, height };
  try {
    const context = new OffscreenCanvas(width, height).getContext('2d', {
      willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D;
    context.drawImage(source as CanvasImageSource, 0, 0, width, height);
    return context.getImageData(0, 0, width, height);
  } catch (cause) {
    throw new HitmaskError('argument', `image cannot be read: ${String(cause)}`);
  }
}

/** @internal */
export function toPixels(image: ImageSource): Pixels {
  return 'data' in record(image, 'image') ? (image as Pixels) : drawnPixels(image);
}

/** @internal Copies an image into scratch memory, and gives its `hm_pixels`. */
export function putImage(image: ImageSource): number {
  const { data, width, height, format = 'rgba', strideBytes = 0 } = toPixels(image);
  const formatIndex = choice(format, 'image.format', Object.keys(BITS_PER_PIXEL));
  const bytesEach = (data as Partial<Uint8Array> | null)?.BYTES_PER_ELEMENT ?? 1;
  if (!isList(data) || bytesEach !== 1) refuse('image.data', 'an array of bytes', data);
  const rowBytes = Math.ceil((whole(width, 'image.width', 0) * BITS_PER_PIXEL[format]) / 8);
  const stride = whole(strideBytes, 'image.strideBytes', 0) || rowBytes;
  const needed = whole(height, 'image.height', 0) && width && stride * (height - 1) + rowBytes;
  if (data.length < needed) {
    const wanted = `${width} x ${height} ${format} pixels need ${needed}`;
    throw new HitmaskError('argument', `image.data has ${data.length} bytes, but ${wanted}`);
  }
  return c.putPixels({ data: putBytes(data), width, height, strideBytes, format: formatIndex });
}
