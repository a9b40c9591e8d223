// An editable mask, and the picture that is kept in step with it.
import * as hm from 'hitmask';
import { contextOf, newCanvas } from './pictures.js';

export class Ground {
  readonly mask: hm.Mask;
  readonly picture: HTMLCanvasElement;
  /** Clear pixels keep their colours here, so that they can come back. */
  readonly #pixels: ImageData;

  /** The mask starts clear, at the size of `colours`. */
  constructor(colours: ImageData) {
    this.#pixels = colours;
    this.mask = hm.maskNew(colours.width, colours.height);
    this.picture = newCanvas(colours.width, colours.height);
  }

  /** Erases a brush, and repaints only the rectangle that hitmask says has changed. */
  erase(brush: hm.Shape, pose: hm.PoseLike): hm.Box | null {
    const changed = this.mask.erase(brush, pose);
    if (changed) this.repaint(changed);
    return changed;
  }

  repaint(box: hm.Box = { x: 0, y: 0, width: this.mask.width, height: this.mask.height }): void {
    const { x, y, width, height } = box;
    const [alphas, { data }, stride] = [this.mask.read(box), this.#pixels, this.#pixels.width];
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        data[4 * ((y + row) * stride + x + column) + 3] = alphas[row * width + column];
      }
    }
    contextOf(this.picture).putImageData(this.#pixels, 0, 0, x, y, width, height);
  }
}

/** Paints or erases each shape and then frees it. */
export function sculpt(shapes: hm.Shape[], stroke: (shape: hm.Shape) => unknown): void {
  for (const shape of shapes) {
    stroke(shape);
    shape.free();
  }
}

/** A whole number from 0 to 15 that looks random, and is always the same for a place. */
export function speckle(x: number, y: number): number {
  const mixed = Math.imul(x, 73856093) ^ Math.imul(y, 19349663);
  return Math.imul(mixed ^ (mixed >>> 13), 1274126177) >>> 28;
}

/** An opaque image. `colourAt` gives 0xrrggbb, and is asked down each column in turn. */
export function coloured(
  width: number,
  height: number,
  colourAt: (x: number, y: number) => number,
): ImageData {
  const image = new ImageData(width, height);
  const bytes = new DataView(image.data.buffer);
  for (let x = 0; x < width; x++) {
    for (let y = 0; y < height; y++)
      bytes.setUint32(4 * (y * width + x), (colourAt(x, y) << 8) | 0xff);
  }
  return image;
}
