// A knight who runs and jumps on ground that can be blown away.
import * as hm from 'hitmask';
import heroSheet from '../../art/hero_sheet.png';
import { Controls } from './controls.js';
import { COLOURS, type Demo, find, show, showSlider } from './dom.js';
import { HEIGHT, WIDTH, drawSky, newLandscape, shapeGround } from './landscape.js';
import { type Frame, contextOf, loadFrames, newCanvas } from './pictures.js';
import { Sparks } from './sparks.js';
import { Stage } from './stage.js';

const STEP = 1 / 60;
const GRAVITY = 900;
const RUN_SPEED = 110;
const JUMP_SPEED = 370;
const START = { x: 200, y: 150 };
const WALKING = { stepHeight: 5, maxSlope: hm.radians(60) };
const BEDROCK = 4;
const KNIGHT = { width: 10, height: 29 };
const HEADROOM = 7;
const ARCH_CORNERS = 9;
const KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  jump: ['ArrowUp', 'KeyW', 'Space'],
  blast: ['KeyB'],
};

type Action = keyof typeof KEYS;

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
    const { width, height } = KNIGHT;
    this.#id = this.#world.add(hm.rect(-width / 2, -height, width, height), START);
  }

  restart(): void {
    this.#world.teleport(this.#id, START);
    this.feet = START;
    this.#fall = 0;
  }

  step(controls: Controls<Action>): void {
    const run = controls.axis('left', 'right');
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

/** What a blast ahead clears, from his feet: a level floor, under an arch that he fits. */
function tunnel(radius: number): hm.Shape {
  const height = Math.max(2 * radius, KNIGHT.height + HEADROOM);
  const arch = Array.from({ length: ARCH_CORNERS }, (_, i) => {
    const angle = (Math.PI / 2) * (i / (ARCH_CORNERS - 1));
    return {
      x: KNIGHT.width + radius * Math.cos(angle),
      y: radius * (1 - Math.sin(angle)) - height,
    };
  });
  const back = -KNIGHT.width / 2;
  return hm.polygon([[back, -height], [back, 0], [KNIGHT.width + radius, 0], ...arch]);
}

class Game {
  readonly #root: HTMLElement;
  readonly #stage: Stage;
  readonly #frames: Frame[];
  readonly #crater: HTMLInputElement;
  readonly #controls: Controls<Action>;
  readonly #sky = newCanvas(WIDTH, HEIGHT);
  readonly #land = newLandscape();
  readonly #knight = new Knight(this.#land.mask);
  readonly #sparks = new Sparks();
  #owed = 0;

  constructor(root: HTMLElement, frames: Frame[]) {
    this.#root = root;
    this.#frames = frames;
    this.#stage = new Stage(find(root, 'canvas', HTMLCanvasElement), HEIGHT);
    this.#crater = find(root, '#crater', HTMLInputElement);
    this.#controls = new Controls(root, KEYS);
    this.#stage.onTap((at) => this.#blastAt(at));
    find(root, '#restore', HTMLElement).addEventListener('click', () => this.#restore());
    drawSky(contextOf(this.#sky));
    this.#restore();
  }

  #restore(): void {
    shapeGround(this.#land.mask);
    this.#land.repaint();
    this.#knight.restart();
    show(this.#root, { solid: this.#land.mask.count, changed: 'nothing' });
  }

  /** Frees the brush, and says whether it met any ground. */
  #erase(brush: hm.Shape, pose: hm.PoseLike): boolean {
    const box = this.#land.erase(brush, pose);
    brush.free();
    const changed = box ? `${box.width} × ${box.height}` : 'nothing';
    show(this.#root, { solid: this.#land.mask.count, changed });
    return box !== null;
  }

  #blastAt(at: hm.Vec): void {
    const radius = this.#crater.valueAsNumber;
    this.#erase(hm.circle(0, 0, radius), at);
    this.#sparks.burst(at, radius);
  }

  /** Digs a tunnel, or else downward if he is standing with nothing in his way. */
  #blastAhead(): void {
    const [{ feet, facing, stride }, radius] = [this.#knight, this.#crater.valueAsNumber];
    const ahead = feet.x + facing * KNIGHT.width;
    if (this.#erase(tunnel(radius), { ...feet, scale: [facing, 1] }) || stride > 0) {
      this.#sparks.burst({ x: ahead, y: feet.y - KNIGHT.height / 2 }, radius);
    } else {
      this.#blastAt({ x: ahead, y: feet.y });
    }
  }

  frame(seconds: number): void {
    const [stage, knight] = [this.#stage, this.#knight];
    for (this.#owed += seconds; this.#owed >= STEP; this.#owed -= STEP) knight.step(this.#controls);
    if (this.#controls.tapped('blast')) this.#blastAhead();
    stage.follow(knight.feet.x, WIDTH);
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
