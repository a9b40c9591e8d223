// Draws the cave by the light of the torch, and the debug overlay.
import type { Vec } from 'hitmask';
import { HEIGHT, WIDTH, drawFloor } from './cave.js';
import { type Chase, LIGHT_RADIUS, STEP } from './chase.js';
import { COLOURS } from './dom.js';
import { type Frame, contextOf, newCanvas } from './pictures.js';
import type { Stage } from './stage.js';

/** What multiplies the colours where no light falls. */
const DARK = '#1a2456';
const DARK_ROCK = '#2e3558';
/** How far the light seems to soak into the rock that it meets. */
const SOAK = 7;
const BAT_SCALE = 0.5;
const FRAMES_A_SECOND = 11;

function pathOf(corners: Vec[]): Path2D {
  const path = new Path2D();
  for (const { x, y } of corners) path.lineTo(x, y);
  return path;
}

function glow(
  context: CanvasRenderingContext2D,
  { x, y }: Vec,
  radius: number,
  colours: string[],
): CanvasGradient {
  const gradient = context.createRadialGradient(x, y, 0, x, y, radius);
  colours.forEach((colour, i) => gradient.addColorStop(i / (colours.length - 1), colour));
  return gradient;
}

export class TorchPainter {
  readonly #stage: Stage;
  readonly #knight: Frame[];
  readonly #bat: Frame[];
  readonly #floor = drawFloor();
  /** The lit scene, at one pixel for each of the rock's. */
  readonly #scene = contextOf(newCanvas(WIDTH, HEIGHT));
  readonly #rock = contextOf(newCanvas(WIDTH, HEIGHT));

  constructor(stage: Stage, knight: Frame[], bat: Frame[]) {
    this.#stage = stage;
    this.#knight = knight;
    this.#bat = bat;
  }

  /** `fan` is the visibility polygon, and `lit` says which bats are in it. */
  draw(chase: Chase, fan: Vec[], lit: boolean[], walking: boolean): void {
    const time = chase.steps * STEP;
    const reach = LIGHT_RADIUS * (0.98 + 0.02 * Math.sin(9 * time) * Math.sin(23 * time));
    const light = pathOf(fan.slice(1));
    this.#lightFloor(chase.knight, light, reach);
    this.#lightRock(chase, fan, light, reach);
    this.#scene.drawImage(this.#rock.canvas, 0, 0);
    this.#stage.begin().drawImage(this.#scene.canvas, 0, 0);
    const frame = Math.floor(time * FRAMES_A_SECOND);
    chase.bats.forEach((at, i) => this.#drawBat(at, frame + i, lit[i]));
    this.#drawKnight(chase, walking ? frame : 0, time);
  }

  #lightFloor(torch: Vec, light: Path2D, reach: number): void {
    const context = this.#scene;
    context.fillStyle = DARK;
    context.fillRect(0, 0, WIDTH, HEIGHT);
    context.fillStyle = glow(context, torch, reach, [
      '#fffbe0',
      '#ffdc96',
      '#d8955e',
      '#7d4f52',
      DARK,
    ]);
    context.fill(light);
    context.globalCompositeOperation = 'multiply';
    context.drawImage(this.#floor, 0, 0);
    context.globalCompositeOperation = 'lighter';
    context.fillStyle = glow(context, torch, reach / 2, ['#ffb05070', '#ff903020', '#ff903000']);
    context.fill(light);
    context.globalCompositeOperation = 'source-over';
  }

  /** Lights the faces of the rock by the same polygon, with each corner moved a little further out. */
  #lightRock({ knight, rock }: Chase, fan: Vec[], light: Path2D, reach: number): void {
    const context = this.#rock;
    context.globalCompositeOperation = 'source-over';
    context.fillStyle = DARK_ROCK;
    context.fillRect(0, 0, WIDTH, HEIGHT);
    context.fillStyle = glow(context, knight, reach, [
      '#fff0c8a0',
      '#ffe0a8a0',
      '#ffc088a0',
      '#c8806ea0',
      `${DARK_ROCK}a0`,
    ]);
    for (const depth of [2 * SOAK, SOAK, SOAK / 2]) {
      const soaked = fan.slice(1).map(({ x, y }) => {
        const further = depth / (Math.hypot(x - knight.x, y - knight.y) || 1);
        return { x: x + (x - knight.x) * further, y: y + (y - knight.y) * further };
      });
      // Only the band outside the polygon can hold rock, and it is far quicker to fill.
      const band = pathOf(soaked);
      band.addPath(light);
      context.fill(band, 'evenodd');
    }
    for (const operation of ['multiply', 'destination-in'] as const) {
      context.globalCompositeOperation = operation;
      context.drawImage(rock.picture, 0, 0);
    }
  }

  #drawBat(at: Vec, frame: number, lit: boolean): void {
    const { picture, silhouette } = this.#bat[frame % this.#bat.length];
    const { context } = this.#stage;
    const [width, height] = [picture.width * BAT_SCALE, picture.height * BAT_SCALE];
    context.drawImage(
      lit ? picture : silhouette,
      at.x - width / 2,
      at.y - height / 2,
      width,
      height,
    );
    if (lit) return;
    context.fillStyle = COLOURS.hit;
    for (const left of [-2.5, 1]) context.fillRect(at.x + left, at.y - 1, 1.5, 1.5);
  }

  #drawKnight({ knight, heading }: Chase, frame: number, time: number): void {
    const { picture } = this.#knight[frame % this.#knight.length];
    this.#stage.placed({ ...knight, scale: [heading.x < 0 ? -1 : 1, 1] }, (context) => {
      context.drawImage(picture, -picture.width / 2, -20);
      context.fillStyle = '#4a2c22';
      context.fillRect(9, -9, 2, 12);
      for (const [i, colour] of ['#ff5d3b', COLOURS.box, '#fffbe0'].entries()) {
        const [width, height] = [6 - 2 * i, 9 - 2.5 * i + Math.sin(17 * time + 2 * i)];
        context.fillStyle = colour;
        context.fillRect(10 - width / 2, -8 - height, width, height);
      }
    });
  }

  /** Strokes what hitmask sees, and gives the number of edges. */
  drawOverlay({ world, ids, knight }: Chase, fan: Vec[]): number {
    const { context, view, pixel } = this.#stage;
    const [rays, rock, creatures] = [new Path2D(), new Path2D(), new Path2D()];
    const add = (path: Path2D, from: Vec, to: Vec): void => {
      path.moveTo(from.x, from.y);
      path.lineTo(to.x, to.y);
    };
    const edges = world.edges(view, pixel / 3);
    for (const { id, from, to } of edges) add(ids.includes(id) ? creatures : rock, from, to);
    // Corners on neighbouring pixels would draw one ray many times over.
    let last = knight;
    for (const corner of fan) {
      if (Math.hypot(corner.x - last.x, corner.y - last.y) > 8) add(rays, knight, (last = corner));
    }
    context.lineWidth = pixel;
    for (const [path, colour] of [
      [rays, `${COLOURS.text}38`],
      [pathOf(fan.slice(1)), COLOURS.box],
      [rock, COLOURS.clear],
      [creatures, COLOURS.accent],
    ] as const) {
      context.strokeStyle = colour;
      context.stroke(path);
    }
    return edges.length;
  }
}
