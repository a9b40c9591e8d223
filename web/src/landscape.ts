// The terrain's shape and colours, and the sky behind it.
import * as hm from 'hitmask';
import { Ground, coloured, sculpt, speckle } from './ground.js';

export const WIDTH = 480;
export const HEIGHT = 320;

const GRASS = [0xa4f08a, 0x5fd068, 0x5fd068, 0x3aa85a, 0x2b7d4f];
const SOILS = [0x8a5a44, 0x7a4e3f, 0x68433c, 0x573a3a, 0x463239];
const PEBBLE = 0x805c50;

export function shapeGround(mask: hm.Mask): void {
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

function soilColour(x: number, y: number, depth: number, underSky: boolean): number {
  const speck = speckle(x >> 1, y >> 1);
  if (underSky && depth < GRASS.length - (speck % 2)) return GRASS[depth];
  const stratum = Math.floor((y - 190 + 7 * Math.sin(x / 23) + speck) / 28);
  return speck === 0 ? PEBBLE : SOILS[Math.max(0, Math.min(stratum, SOILS.length - 1))];
}

/** Coloured to suit `shapeGround`, but still clear. */
export function newLandscape(): Ground {
  const shape = hm.maskNew(WIDTH, HEIGHT);
  shapeGround(shape);
  const solid = shape.read();
  shape.free();
  let depth = 0;
  return new Ground(
    coloured(WIDTH, HEIGHT, (x, y) => {
      depth = solid[y * WIDTH + x] ? depth + 1 : 0;
      return depth ? soilColour(x, y, depth - 1, y < 245) : 0;
    }),
  );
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
