// A torch in a cave that can be blown apart, with bats that give chase and time that can be rewound.
import type { Vec } from 'hitmask';
import batSheet from '../../art/bat_sheet.png';
import heroSheet from '../../art/hero_sheet.png';
import { HEIGHT, WIDTH } from './cave.js';
import { Chase, STEP } from './chase.js';
import { Controls } from './controls.js';
import { type Demo, find, show } from './dom.js';
import { loadFrames } from './pictures.js';
import { Sparks } from './sparks.js';
import { Stage } from './stage.js';
import { TorchPainter } from './torch-drawing.js';

const CRATER_RADIUS = 26;
/** From the knight to the middle of a blast ahead, so that it joins the place where he stands. */
const BLAST_REACH = 20;
const KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
  blast: ['Space', 'KeyB'],
};

class Game {
  readonly #root: HTMLElement;
  readonly #stage: Stage;
  readonly #painter: TorchPainter;
  readonly #controls: Controls<keyof typeof KEYS>;
  readonly #rewind: HTMLInputElement;
  readonly #playOn: HTMLButtonElement;
  readonly #overlay: HTMLInputElement;
  readonly #chase = new Chase();
  readonly #sparks = new Sparks();
  #owed = 0;
  #walking = false;

  constructor(root: HTMLElement, stage: Stage, painter: TorchPainter) {
    this.#root = root;
    this.#stage = stage;
    this.#painter = painter;
    this.#controls = new Controls(root, KEYS);
    this.#rewind = find(root, '#rewind', HTMLInputElement);
    this.#playOn = find(root, '#play-on', HTMLButtonElement);
    this.#overlay = find(root, '#overlay', HTMLInputElement);
    stage.onTap((at) => this.#blast(at));
    this.#rewind.addEventListener('input', () => {
      this.#chase.rewind(-this.#rewind.valueAsNumber);
      this.#sparks.clear();
    });
    this.#playOn.addEventListener('click', () => this.#chase.playOn());
  }

  #blast(at: Vec): void {
    this.#chase.blast(at, CRATER_RADIUS);
    this.#sparks.burst(at, CRATER_RADIUS);
  }

  /** A rewound world waits until the knight is told to do something. */
  #play(seconds: number): void {
    const [chase, controls] = [this.#chase, this.#controls];
    for (this.#owed += seconds; this.#owed >= STEP; this.#owed -= STEP) {
      const walk = { x: controls.axis('left', 'right'), y: controls.axis('up', 'down') };
      this.#walking = walk.x !== 0 || walk.y !== 0;
      if (this.#walking || !chase.rewound) chase.step(walk);
    }
    if (controls.tapped('blast')) {
      const { knight, heading } = chase;
      this.#blast({ x: knight.x + heading.x * BLAST_REACH, y: knight.y + heading.y * BLAST_REACH });
    }
  }

  #showRewind(): void {
    const { rewound } = this.#chase;
    const text = rewound ? `−${Math.max(rewound * STEP, 0.1).toFixed(1)} s` : 'now';
    this.#rewind.valueAsNumber = -rewound;
    this.#rewind.ariaValueText = text;
    show(this.#root, { rewound: text });
    this.#playOn.disabled = !rewound;
  }

  frame(seconds: number): void {
    const chase = this.#chase;
    this.#play(seconds);
    const [fan, lit] = [chase.light(), chase.bats.map((bat) => chase.isLit(bat))];
    this.#stage.follow(chase.knight.x, WIDTH);
    this.#painter.draw(chase, fan, lit, this.#walking && seconds > 0);
    this.#sparks.draw(this.#stage.context, seconds || STEP);
    const edges = this.#overlay.checked ? this.#painter.drawOverlay(chase, fan) : 'off';
    this.#showRewind();
    show(this.#root, {
      at: `${Math.round(chase.knight.x)}, ${Math.round(chase.knight.y)}`,
      corners: Math.max(fan.length - 1, 0),
      lit: `${lit.filter(Boolean).length} of ${lit.length}`,
      solid: chase.rock.mask.count,
      edges,
    });
  }
}

export async function startTorch(root: HTMLElement): Promise<Demo> {
  const [knight, bat] = await Promise.all([
    loadFrames(heroSheet, { columns: 4, rows: 1 }),
    loadFrames(batSheet, { columns: 6, rows: 1 }),
  ]);
  const stage = new Stage(find(root, 'canvas', HTMLCanvasElement), HEIGHT);
  const game = new Game(root, stage, new TorchPainter(stage, knight, bat));
  return (seconds) => game.frame(seconds);
}
