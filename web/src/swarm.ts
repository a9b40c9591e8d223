// Up to 20,000 turning sprites in one world.
import { type Mask, World } from 'hitmask';
import batSheet from '../../art/bat_sheet.png';
import rock from '../../art/rock.png';
import ship from '../../art/ship.png';
import sword from '../../art/sword.png';
import { type Demo, find, show, showSlider } from './dom.js';
import { loadFrames } from './pictures.js';
import { Painter, type Skin, skinOf } from './swarm-drawing.js';

/** The world grows with the swarm, so that each sprite has a square of this side. */
const ROOM = 96;
const MAX_SPEED = 70;
const MAX_SPIN = 2;
/** The numbers of one placement: x, y, angle, scale x and y, pivot x and y. */
const NUMBERS = 7;
const REPORT_EVERY_MS = 250;
const FRAME_MS = 16.7;

interface Species {
  mask: Mask;
  skin: Skin;
}

const within = (limit: number): number => (2 * Math.random() - 1) * limit;

class Swarm {
  readonly world = new World<number>();
  readonly aspect: number;
  readonly #species: Species[];
  readonly #size: number[];
  readonly #ids: Float64Array;
  readonly #poses: Float64Array;
  /** How fast x, y and the angle change. */
  readonly #rates: Float64Array;

  constructor(species: Species[], count: number, aspect: number) {
    this.aspect = aspect;
    this.#species = species;
    this.#size = [ROOM * Math.sqrt(count * aspect), ROOM * Math.sqrt(count / aspect)];
    this.#poses = new Float64Array(count * NUMBERS);
    this.#rates = new Float64Array(count * 3);
    this.#ids = Float64Array.from({ length: count }, (_, i) => {
      const { mask } = species[i % species.length];
      const [x, y] = this.#size.map((side) => Math.random() * side);
      this.#poses.set([x, y, within(Math.PI), 1, 1, mask.width / 2, mask.height / 2], i * NUMBERS);
      this.#rates.set([within(MAX_SPEED), within(MAX_SPEED), within(MAX_SPIN)], i * 3);
      return this.world.add(mask, { x, y }, { user: i });
    });
  }

  fly(seconds: number): void {
    const [poses, rates] = [this.#poses, this.#rates];
    for (let i = 0; i < this.#ids.length; i++) {
      for (let axis = 0; axis < 3; axis++) {
        const rate = rates[3 * i + axis];
        const value = (poses[NUMBERS * i + axis] += rate * seconds);
        const leaving = axis < 2 && (rate < 0 ? value < 0 : value > this.#size[axis]);
        if (leaving) rates[3 * i + axis] = -rate;
      }
    }
  }

  /** The indexes of the sprites that overlap, two by two. */
  collide(): number[] {
    this.world.move(this.#ids, this.#poses, 'placement');
    this.world.update();
    return this.world.pairUsers();
  }

  draw(painter: Painter, colliding: number[]): void {
    const glows = new Uint8Array(this.#ids.length);
    for (const index of colliding) glows[index] = 1;
    const width = painter.begin();
    const [poses, zoom] = [this.#poses, width / this.#size[0]];
    glows.forEach((glow, i) => {
      const at = { x: poses[NUMBERS * i] * zoom, y: poses[NUMBERS * i + 1] * zoom };
      const { skin } = this.#species[i % this.#species.length];
      painter.paint(skin, glow === 1, at, poses[NUMBERS * i + 2], zoom);
    });
    painter.end();
  }
}

async function loadSpecies(): Promise<Species[]> {
  const sheets = await Promise.all([
    ...[ship, rock, sword].map((url) => loadFrames(url, { columns: 1, rows: 1 })),
    loadFrames(batSheet, { columns: 6, rows: 1 }),
  ]);
  return sheets.map(([{ mask, picture }]) => ({ mask, skin: skinOf(picture) }));
}

function report(root: HTMLElement, times: number[], bodies: number, pairs: number): void {
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  const possible = (bodies * (bodies - 1)) / 2;
  show(root, { time: mean.toFixed(mean < 10 ? 2 : 1), bodies, possible, pairs });
  find(root, '.figure', HTMLElement).classList.toggle('over', mean > FRAME_MS);
  find(root, 'meter', HTMLMeterElement).value = mean;
}

export async function startSwarm(root: HTMLElement): Promise<Demo> {
  const species = await loadSpecies();
  const canvas = find(root, 'canvas', HTMLCanvasElement);
  const slider = find(root, '#count', HTMLInputElement);
  const painter = new Painter(canvas);
  let swarm: Swarm | undefined;
  let times: number[] = [];
  let reportedAt = -Infinity;

  return (seconds) => {
    const [count, aspect] = [slider.valueAsNumber, canvas.clientWidth / canvas.clientHeight];
    if (swarm?.world.bodyCount !== count || Math.abs(swarm.aspect - aspect) > 0.05) {
      swarm?.world.free();
      swarm = new Swarm(species, count, aspect);
      // A world's first update also builds it, which is no part of a usual frame.
      swarm.collide();
      times = [];
      showSlider(slider);
    }
    swarm.fly(seconds);
    const start = performance.now();
    const colliding = swarm.collide();
    times.push(performance.now() - start);
    swarm.draw(painter, colliding);
    if (start - reportedAt < REPORT_EVERY_MS) return;
    report(root, times, swarm.world.bodyCount, colliding.length / 2);
    [times, reportedAt] = [[], start];
  };
}
