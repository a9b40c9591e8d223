// A knight who runs and jumps on ground that can be blown away.
import * as hm from 'hitmask';
import heroSheet from '../../art/hero_sheet.png';
import { Controls } from './controls.js';
import { COLOURS, type Demo, clamp, find, show, showSlider } from './dom.js';
import { HEIGHT, Landscape, WIDTH, drawSky } from './landscape.js';
import { type Frame, contextOf, loadFrames, newCanvas } from './pictures.js';
import { Stage } from './stage.js';

const STEP = 1 / 60;
const GRAVITY = 900;
const RUN_SPEED = 110;
const JUMP_SPEED = 370;
const START = { x: 200, y: 150 };
const WALKING = { stepHeight: 5, maxSlope: hm.radians(60) };
const BEDROCK = 4;

class Knight {
  readonly #world = new hm.World();
  readonly #id: hm.BodyId;
  feet: hm.Vec = START;
  facing = 1;
  stride = 0;
  onFloor = false;
  #fall = 0;

  constructor(ground: hm.Mask) {
    const walls = [-20, WIDTH].map((x) => hm.rect(x, -HEIGHT, 20, 2 * HEIGHT));
    for (const shape of [ground, hm.rect(0, HEIGHT - BEDROCK, WIDTH, 20), ...walls]) {
      this.#world.add(shape, null, { still: true });
    }
    this.#id = this.#world.add(hm.rect(-5, -29, 10, 29), START);
  }

  restart(): void {
    this.#world.teleport(this.#id, START);
    this.feet = START;
    this.#fall = 0;
  }

  step(controls: Controls): void {
    const run = Number(controls.wants('right')) - Number(controls.wants('left'));
    if (controls.wants('jump') && this.onFloor) this.#fall = -JUMP_SPEED;
    this.#fall += GRAVITY * STEP;
    const slid = this.#world.slide(this.#id, [run * RUN_SPEED * STEP, this.#fall * STEP], WALKING);
    if (slid.stuck) this.#world.unstick(this.#id);
    if (this.#fall > 0 ? slid.onFloor : slid.onCeiling) this.#fall = 0;
    this.feet = { x: slid.pose.x, y: slid.pose.y };
    this.onFloor = slid.onFloor;
    this.facing = run || this.facing;
    this.stride = run ? this.stride + 10 * STEP : 0;
  }

  draw(stage: Stage, frames: Frame[]): void {
    const { picture } = frames[this.onFloor ? Math.floor(this.stride) % frames.length : 1];
    const pose = { ...this.feet, scale: [this.facing, 1], pivot: [picture.width / 2, 31] };
    stage.placed(pose, (context) => context.drawImage(picture, 0, 0));
  }
}

class Sparks {
  #sparks: { from: hm.Vec; speed: hm.Vec; age: number }[] = [];

  burst(from: hm.Vec, radius: number): void {
    for (let i = 0; i < 2 * radius; i++) {
      const speed = hm.poseApply({ angle: Math.random() * 7 }, [
        (3 + 6 * Math.random()) * radius,
        0,
      ]);
      this.#sparks.push({ from, speed, age: Math.random() * 0.2 });
    }
  }

  draw(context: CanvasRenderingContext2D, seconds: number): void {
    this.#sparks = this.#sparks.filter((spark) => (spark.age += seconds) < 0.6);
    for (const { from, speed, age } of this.#sparks) {
      const size = 4 - 5 * age;
      context.fillStyle = age < 0.3 ? COLOURS.box : COLOURS.hit;
      context.fillRect(from.x + speed.x * age, from.y + (speed.y + 200 * age) * age, size, size);
    }
  }
}

class Game {
  readonly #root: HTMLElement;
  readonly #stage: Stage;
  readonly #frames: Frame[];
  readonly #crater: HTMLInputElement;
  readonly #controls: Controls;
  readonly #sky = newCanvas(WIDTH, HEIGHT);
  readonly #land = new Landscape();
  readonly #knight = new Knight(this.#land.mask);
  readonly #sparks = new Sparks();
  #owed = 0;

  constructor(root: HTMLElement, frames: Frame[]) {
    this.#root = root;
    this.#frames = frames;
    this.#stage = new Stage(find(root, 'canvas', HTMLCanvasElement), HEIGHT);
    this.#crater = find(root, '#crater', HTMLInputElement);
    this.#controls = new Controls(root, () => this.#blastAhead());
    this.#stage.onPress((at) => {
      this.#blast(at);
      return undefined;
    });
    find(root, '#blast', HTMLElement).addEventListener('click', () => this.#blastAhead());
    find(root, '#restore', HTMLElement).addEventListener('click', () => this.#restore());
    drawSky(contextOf(this.#sky));
    this.#restore();
  }

  #restore(): void {
    this.#land.restore();
    this.#knight.restart();
    show(this.#root, { solid: this.#land.mask.count, changed: 'nothing' });
  }

  #blast(at: hm.Vec): void {
    const box = this.#land.blast(at, this.#crater.valueAsNumber);
    this.#sparks.burst(at, this.#crater.valueAsNumber);
    const changed = box ? `${box.width} × ${box.height}` : 'nothing';
    show(this.#root, { solid: this.#land.mask.count, changed });
  }

  #blastAhead(): void {
    const { feet, facing } = this.#knight;
    this.#blast({ x: feet.x + 12 * facing, y: feet.y - 6 });
  }

  frame(seconds: number): void {
    const [stage, knight] = [this.#stage, this.#knight];
    for (this.#owed += seconds; this.#owed >= STEP; this.#owed -= STEP) knight.step(this.#controls);
    const half = Math.min(stage.width, WIDTH) / 2;
    stage.centre = { x: clamp(knight.feet.x, half, WIDTH - half), y: HEIGHT / 2 };
    const context = stage.begin();
    context.drawImage(this.#sky, 0, 0);
    context.drawImage(this.#land.picture, 0, 0);
    context.fillStyle = COLOURS.page;
    context.fillRect(0, HEIGHT - BEDROCK, WIDTH, BEDROCK);
    knight.draw(stage, this.#frames);
    this.#sparks.draw(context, seconds || STEP);
    showSlider(this.#crater);
    show(this.#root, {
      state: knight.onFloor ? 'on the ground' : 'in the air',
      feet: `${Math.round(knight.feet.x)}, ${Math.round(knight.feet.y)}`,
    });
  }
}

export async function startTerrain(root: HTMLElement): Promise<Demo> {
  const game = new Game(root, await loadFrames(heroSheet, { columns: 4, rows: 1 }));
  return (seconds) => game.frame(seconds);
}
