// The level and the atlas that the recipes are run on.
import { PNG } from 'pngjs';
import { imageOf, readPng } from '../support.js';

const png = ({ data, width, height }) => PNG.sync.write({ data: Buffer.from(data), width, height });

/** A floor at y = 128, a wall up to x = 16, and a step one tile high from x = 144. */
function level() {
  const [width, height] = [22, 9];
  const data = Array.from({ length: width * height }, (_, i) => {
    const [x, y] = [i % width, Math.floor(i / width)];
    return Number(x === 0 || x === width - 1 || y === 8 || (y === 7 && x >= 9));
  });
  const size = { tilewidth: 16, tileheight: 16 };
  const tileset = {
    firstgid: 1,
    name: 'tiles',
    image: 'tiles.png',
    imagewidth: 16,
    imageheight: 16,
  };
  return {
    orientation: 'orthogonal',
    ...{ width, height, ...size },
    layers: [
      {
        name: 'ground',
        type: 'tilelayer',
        x: 0,
        y: 0,
        opacity: 1,
        visible: true,
        width,
        height,
        data,
      },
    ],
    tilesets: [{ ...tileset, ...size, margin: 0, spacing: 0 }],
  };
}

/** The knight as a trimmed frame: upright, stored turned, and with a pivot of his own. */
function atlas() {
  const hero = readPng('art/hero.png');
  const { width: w, height: h } = hero;
  const page = new PNG({ width: 64, height: 40 });
  PNG.bitblt(hero, page, 0, 0, w, h, 2, 2);
  for (let i = 0; i < w * h; i++) {
    const [x, y] = [30 + h - 1 - Math.floor(i / w), 2 + (i % w)];
    hero.data.copy(page.data, 4 * (y * page.width + x), 4 * i, 4 * i + 4);
  }
  const trim = {
    trimmed: true,
    spriteSourceSize: { x: 8, y: 2, w, h },
    sourceSize: { w: 36, h: 40 },
  };
  const upright = { frame: { x: 2, y: 2, w, h }, ...trim };
  const turned = { frame: { x: 30, y: 2, w, h }, rotated: true, ...trim };
  const frames = { upright, turned, pivoted: { ...upright, pivot: { x: 0.25, y: 0.75 } } };
  return { page, json: { frames, meta: { image: 'atlas.png', scale: '2' } } };
}

const { page, json } = atlas();

/** Two pixels of #804020 and a white one, with a gamma that a browser would apply. */
const gamma = {
  width: 3,
  height: 1,
  gamma: 1,
  data: Buffer.from('804020ff804020ffffffffff', 'hex'),
};

export const FIXTURES = {
  '/gamma.png': PNG.sync.write(gamma),
  '/level.json': JSON.stringify(level()),
  '/tiles.png': png(imageOf(Array(16).fill('#'.repeat(16)))),
  '/atlas.json': JSON.stringify(json),
  '/atlas.png': png(page),
};
