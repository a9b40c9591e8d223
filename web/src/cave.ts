// The cave's shape and colours.
import * as hm from 'hitmask';
import { Ground, coloured, sculpt, speckle } from './ground.js';
import { contextOf, newCanvas } from './pictures.js';

export const WIDTH = 600;
export const HEIGHT = 400;
export const HALL = { x: 295, y: 205 };
/** The chambers that the bats come from. */
export const ROOSTS = [
  { x: 72, y: 78 },
  { x: 520, y: 72 },
  { x: 528, y: 326 },
  { x: 84, y: 322 },
];

/** Each is x, y and a radius. */
const PILLARS = [
  [228, 168, 13],
  [352, 150, 10],
  [378, 226, 15],
  [300, 272, 11],
  [214, 238, 8],
  [286, 138, 7],
];
const STONES = [0xa9a3c4, 0x9993b8, 0xb8b1ce, 0x8c87ac];
const STONE_RIM = 0xdcd6ec;
const CRACK = 0x555074;
const CRYSTALS = [0x4be3b0, 0x6aa8ff];
const FLAGS = [0xa67c58, 0x9e7554, 0xab825c, 0x987052];
const JOINT = 0x87624a;

/** A rough ellipse. */
function blob({ x, y }: hm.Vec, radiusX: number, radiusY: number, corners: number): hm.Shape {
  return hm.polygon(
    Array.from({ length: corners }, (_, i) => {
      const angle = (2 * Math.PI * i) / corners;
      const swell = 0.88 + 0.08 * Math.sin(5 * angle + x) + speckle(x + i, y) / 100;
      return { x: x + radiusX * swell * Math.cos(angle), y: y + radiusY * swell * Math.sin(angle) };
    }),
  );
}

function passage(from: hm.Vec, to: hm.Vec, bend: number): hm.Shape[] {
  const [across, down] = [to.x - from.x, to.y - from.y];
  return Array.from({ length: 20 }, (_, i) => {
    const along = i / 19;
    const aside = bend * Math.sin(2 * Math.PI * along);
    const at = {
      x: from.x + across * along - down * aside,
      y: from.y + down * along + across * aside,
    };
    const radius = 22 + 3 * Math.sin(1.3 * i);
    return blob({ x: Math.round(at.x), y: Math.round(at.y) }, radius, radius, 9);
  });
}

/** The nearest of some scattered points names a stone; a near tie is the crack between two. */
function stoneAt(
  x: number,
  y: number,
  size: number,
): { kind: number; inset: number; upper: boolean } {
  const [column, row] = [Math.floor(x / size), Math.floor(y / size)];
  let [nearest, second, kind, upper] = [Infinity, Infinity, 0, false];
  for (let i = column - 1; i <= column + 1; i++) {
    for (let j = row - 1; j <= row + 1; j++) {
      const dx = x - (i + speckle(i, j) / 16) * size;
      const dy = y - (j + speckle(j + 99, i) / 16) * size;
      const away = Math.sqrt(dx * dx + dy * dy);
      second = Math.min(second, Math.max(away, nearest));
      if (away >= nearest) continue;
      nearest = away;
      kind = speckle(i + 7, j + 3);
      upper = dx + dy < 0;
    }
  }
  return { kind, inset: second - nearest, upper };
}

function rockColour(x: number, y: number): number {
  const { kind, inset, upper } = stoneAt(x, y, 15);
  if (inset < 1.4) return CRACK;
  if (kind < CRYSTALS.length && inset > 11) return CRYSTALS[kind];
  return upper && inset < 3.4 ? STONE_RIM : STONES[kind % STONES.length];
}

function floorColour(x: number, y: number): number {
  const { kind, inset } = stoneAt(x, 1.4 * y, 34);
  const grit = speckle(x, y) + speckle(y, x) === 0;
  return inset < 1.3 || grit ? JOINT : FLAGS[kind % FLAGS.length];
}

export function drawFloor(): HTMLCanvasElement {
  const floor = newCanvas(WIDTH, HEIGHT);
  contextOf(floor).putImageData(coloured(WIDTH, HEIGHT, floorColour), 0, 0);
  return floor;
}

export function digCave(): Ground {
  const rock = new Ground(coloured(WIDTH, HEIGHT, rockColour));
  const hollows = [
    blob(HALL, 158, 116, 44),
    ...ROOSTS.flatMap((roost) => [blob(roost, 58, 50, 22), ...passage(HALL, roost, 0.09)]),
    ...passage(ROOSTS[0], ROOSTS[3], 0.1),
    ...passage(ROOSTS[1], ROOSTS[2], -0.1),
  ];
  const pillars = PILLARS.map(([x, y, radius]) => blob({ x, y }, 1.15 * radius, radius, 8));
  rock.mask.fill();
  sculpt(hollows, (shape) => rock.mask.erase(shape));
  sculpt(pillars, (shape) => rock.mask.paint(shape));
  rock.repaint();
  return rock;
}
