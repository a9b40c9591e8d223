// The terrain's mask, and the picture that is kept in step with it.
import * as hm from 'hitmask';
import { contextOf, newCanvas } from './pictures.js';

export const WIDTH = 480;
export const HEIGHT = 320;

const GRASS = ['#a4f08a', '#5fd068', '#5fd068', '#3aa85a', '#2b7d4f'];
const SOILS = ['#8a5a44', '#7a4e3f', '#68433c', '#573a3a', '#463239'];

/** Paints or erases each shape and then frees it. */
function sculpt(shapes: hm.Shape[], stroke: (shape: hm.Shape) => unknown): void {
  for (const shape of shapes) {
    stroke(shape);
    shape.free();
  }
}

function shapeGround(mask: hm.Mask): void {
  const skyline = Array.from({ length: WIDTH / 4 + 1 }, (_, i) => ({
    x: 4 * i,
    y: 205 + 20 * Math.sin(i / 11 + 2) + 6 * Math.sin(i / 4.6),
  }));
  mask.fill(false);
  const hills = hm.polygon([...skyline, [WIDTH, HEIGHT], [0, HEIGHT]]);
  const islands = [hm.ellipse(300, 128, 42, 11), hm.capsule(384, 88, 432, 84, 10)];
  sculpt([hills, ...islands, hm.ellipse(120, 140, 36, 10)], (shape) => mask.paint(shape));
  const cave = Array.from({ length: 14 }, (_, i) => {
    const roominess = Math.sin((Math.PI * (i + 0.7)) / 14.4) * (1 + 0.22 * Math.sin(2.1 * i));
    return hm.circle(268 + 12 * i, 273 + 9 * Math.sin(i / 1.9), 7 + 15 * roominess);
  });
  sculpt(cave, (shape) => mask.erase(shape));
}

function soilColour(x: number, y: number, depth: number, underSky: boolean): string {
  const mixed = Math.imul(x >> 1, 73856093) ^ Math.imul(y >> 1, 19349663);
  const speck = Math.imul(mixed ^ (mixed >>> 13), 1274126177) >>> 28;
  if (underSky && depth < GRASS.length - (speck % 2)) return GRASS[depth];
  const stratum = Math.floor((y - 190 + 7 * Math.sin(x / 23) + speck) / 28);
  return speck === 0 ? '#805c50' : SOILS[Math.max(0, Math.min(stratum, SOILS.length - 1))];
}

export class Landscape {
  readonly mask = hm.maskNew(WIDTH, HEIGHT);
  readonly picture = newCanvas(WIDTH, HEIGHT);
  readonly #context = contextOf(this.picture);

  restore(): void {
    shapeGround(this.mask);
    const solid = this.mask.read();
    this.#context.clearRect(0, 0, WIDTH, HEIGHT);
    for (let x = 0; x < WIDTH; x++) {
      for (let y = 0, depth = 0; y < HEIGHT; y++) {
        depth = solid[y * WIDTH + x] ? depth + 1 : 0;
        if (depth === 0) continue;
        this.#context.fillStyle = soilColour(x, y, depth - 1, y < 245);
        this.#context.fillRect(x, y, 1, 1);
      }
    }
  }

  /** Erases a brush, and repaints only the rectangle that hitmask says has changed. */
  erase(brush: hm.Shape, pose: hm.PoseLike): hm.Box | null {
    const changed = this.mask.erase(brush, pose);
    if (!changed) return null;
    const pixels = this.#context.getImageData(changed.x, changed.y, changed.width, changed.height);
    this.mask.read(changed).forEach((alpha, i) => (pixels.data[4 * i + 3] = alpha));
    this.#context.putImageData(pixels, changed.x, changed.y);
    return changed;
  }
}

export function drawSky(context: CanvasRenderingContext2D): void {
  const sky = context.createLinearGradient(0, 0, 0, 230);
  sky.addColorStop(0, '#111a3d');
  sky.addColorStop(0.65, '#47397a');
  sky.addColorStop(1, '#d2698a');
  context.fillStyle = sky;
  context.fillRect(-WIDTH, 0, 3 * WIDTH, HEIGHT);
  context.fillStyle = '#e9edf8a0';
  for (let i = 0; i < 50; i++) context.fillRect((i * i * 37) % WIDTH, (i * 53) % 130, 1, 1);
  for (const [layer, colour] of ['#3a2d60', '#231d40'].entries()) {
    context.fillStyle = colour;
    for (let x = 0; x < WIDTH; x += 2) {
      const ridge = 13 * Math.sin(x / 47 + 4 * layer) + 5 * Math.sin(x / 17 + layer);
      context.fillRect(x, Math.round(176 + 24 * layer + ridge), 2.5, HEIGHT);
    }
  }
}
