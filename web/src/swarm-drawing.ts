// Paints turned sprites straight into an image. A canvas takes far longer over 20,000 drawImage
// calls than hitmask does to collide them, while here the cost follows the pixels covered.
import type { Vec } from 'hitmask';
import { COLOURS } from './dom.js';
import { contextOf } from './pictures.js';

/** A sprite's pixels, calm and glowing. */
export interface Skin {
  width: number;
  height: number;
  calm: Uint32Array;
  glowing: Uint32Array;
}

function tinted(picture: HTMLCanvasElement, tint: string): Uint32Array {
  const { width, height } = picture;
  const context = contextOf(picture.cloneNode() as HTMLCanvasElement);
  context.drawImage(picture, 0, 0);
  Object.assign(context, { globalCompositeOperation: 'source-atop', fillStyle: tint });
  context.fillRect(0, 0, width, height);
  return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
}

export function skinOf(picture: HTMLCanvasElement): Skin {
  const { width, height } = picture;
  const [calm, glowing] = [`${COLOURS.accent}30`, `${COLOURS.hit}c8`].map((c) =>
    tinted(picture, c),
  );
  return { width, height, calm, glowing };
}

export class Painter {
  readonly #context: CanvasRenderingContext2D;
  #image = new ImageData(1, 1);
  #pixels = new Uint32Array(1);

  constructor(canvas: HTMLCanvasElement) {
    this.#context = contextOf(canvas);
  }

  /** Clears the image, and gives its width. */
  begin(): number {
    const { canvas } = this.#context;
    const density = Math.min(devicePixelRatio, 1300 / canvas.clientWidth);
    const width = Math.ceil(canvas.clientWidth * density);
    const height = Math.ceil(canvas.clientHeight * density);
    if (width !== this.#image.width || height !== this.#image.height) {
      Object.assign(canvas, { width, height });
      this.#image = new ImageData(width, height);
      this.#pixels = new Uint32Array(this.#image.data.buffer);
    }
    this.#pixels.fill(0);
    return width;
  }

  /** Paints a sprite about (x, y), turned by `angle`, `zoom` screen pixels to each of its own. */
  paint(skin: Skin, glows: boolean, at: Vec, angle: number, zoom: number): void {
    const { width, height } = this.#image;
    const [pixels, art] = [this.#pixels, glows ? skin.glowing : skin.calm];
    const [cos, sin] = [Math.cos(angle) / zoom, Math.sin(angle) / zoom];
    const reach = 0.62 * Math.max(skin.width, skin.height) * zoom;
    const [left, right] = [Math.max(Math.floor(at.x - reach), 0), Math.min(at.x + reach, width)];
    const bottom = Math.min(at.y + reach, height);
    for (let y = Math.max(Math.floor(at.y - reach), 0); y < bottom; y++) {
      let u = skin.width / 2 + (left + 0.5 - at.x) * cos + (y + 0.5 - at.y) * sin;
      let v = skin.height / 2 - (left + 0.5 - at.x) * sin + (y + 0.5 - at.y) * cos;
      for (let x = left; x < right; x++, u += cos, v -= sin) {
        if (u < 0 || v < 0 || u >= skin.width || v >= skin.height) continue;
        const colour = art[(v | 0) * skin.width + (u | 0)];
        if (colour) pixels[y * width + x] = colour;
      }
    }
  }

  end(): void {
    this.#context.putImageData(this.#image, 0, 0);
  }
}
