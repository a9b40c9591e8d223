// Images, and pictures of masks.
import { type Box, type Mask, type Sheet, masksFromSheet, sheetFrameRegion } from 'hitmask';

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext('2d');
  if (!context) throw new Error('this browser has no 2D canvas');
  return context;
}

export function newCanvas(width: number, height: number): HTMLCanvasElement {
  return Object.assign(document.createElement('canvas'), { width, height });
}

export async function loadImage(url: string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  return image;
}

export function cropped(image: CanvasImageSource, region: Box): HTMLCanvasElement {
  const canvas = newCanvas(region.width, region.height);
  contextOf(canvas).drawImage(image, -region.x, -region.y);
  return canvas;
}

export interface Frame {
  mask: Mask;
  picture: HTMLCanvasElement;
  /** The mask's solid pixels, opaque. */
  silhouette: HTMLCanvasElement;
}

export async function loadFrames(url: string, sheet: Sheet): Promise<Frame[]> {
  const image = await loadImage(url);
  return masksFromSheet(image, sheet).map((mask, frame) => ({
    mask,
    silhouette: silhouetteOf(mask),
    picture: cropped(image, sheetFrameRegion(sheet, image.width, image.height, frame)),
  }));
}

export function silhouetteOf(mask: Mask): HTMLCanvasElement {
  const context = contextOf(newCanvas(mask.width, mask.height));
  const pixels = context.createImageData(mask.width, mask.height);
  const [alphas, { data }] = [mask.read(), pixels];
  for (let i = 0; i < alphas.length; i++) data[4 * i + 3] = alphas[i];
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}
