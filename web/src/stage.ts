import { type PoseLike, type Vec, poseMake } from 'hitmask';
import { clamp } from './dom.js';
import { contextOf } from './pictures.js';

const ARROWS: Partial<Record<string, Vec>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Follows a drag, and is told `null` when it ends. */
export type Drag = (to: Vec | null) => void;

/** A canvas of a fixed height in its own units, as wide as the page makes it, about `centre`. */
export class Stage {
  readonly canvas: HTMLCanvasElement;
  readonly context: CanvasRenderingContext2D;
  readonly height: number;
  centre: Vec = { x: 0, y: 0 };

  constructor(canvas: HTMLCanvasElement, height: number) {
    this.canvas = canvas;
    this.context = contextOf(canvas);
    this.height = height;
  }

  /** Units in a CSS pixel, for lines and handles that keep their size. */
  get pixel(): number {
    return this.height / (this.canvas.clientHeight || this.height);
  }

  get width(): number {
    return this.canvas.clientWidth * this.pixel;
  }

  /** Starts a frame: clears the canvas, fitted to its size on the screen. */
  begin(): CanvasRenderingContext2D {
    const { canvas, context, centre } = this;
    const density = Math.min(devicePixelRatio, 2);
    const width = Math.round(canvas.clientWidth * density);
    const height = Math.round(canvas.clientHeight * density);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    const zoom = height / this.height;
    context.setTransform(zoom, 0, 0, zoom, width / 2, height / 2);
    context.translate(-centre.x, -centre.y);
    context.imageSmoothingEnabled = false;
    return context;
  }

  /** Draws under a pose, and then puts the context back as it was. */
  placed(pose: PoseLike, draw: (context: CanvasRenderingContext2D) => void): void {
    const { a, b, c, d, x, y } = poseMake(pose);
    this.context.save();
    this.context.transform(a, b, c, d, x, y);
    draw(this.context);
    this.context.restore();
  }

  keptInside({ x, y }: Vec): Vec {
    const [across, down] = [this.width / 2, this.height / 2];
    return { x: clamp(x, -across, across), y: clamp(y, -down, down) };
  }

  #pointOf(event: MouseEvent): Vec {
    const box = this.canvas.getBoundingClientRect();
    return {
      x: this.centre.x + (event.clientX - box.x - box.width / 2) * this.pixel,
      y: this.centre.y + (event.clientY - box.y - box.height / 2) * this.pixel,
    };
  }

  /** `press` may give a drag, which then follows that mouse, finger or pen. */
  onPress(press: (at: Vec) => Drag | undefined): void {
    const drags = new Map<number, Drag | undefined>();
    this.canvas.addEventListener('pointerdown', (event) => {
      if (event.button !== 0) return;
      this.canvas.setPointerCapture(event.pointerId);
      drags.set(event.pointerId, press(this.#pointOf(event)));
    });
    this.canvas.addEventListener('pointermove', (event) => {
      drags.get(event.pointerId)?.(this.#pointOf(event));
    });
    this.canvas.addEventListener('lostpointercapture', (event) => {
      drags.get(event.pointerId)?.(null);
      drags.delete(event.pointerId);
    });
  }

  /** `press` gets each key, with an arrow's step (1 with Shift), and says if it used the key. */
  onKey(press: (key: string, step: Vec | undefined) => boolean): void {
    this.canvas.addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const arrow = ARROWS[event.key];
      const length = event.shiftKey ? 1 : 8;
      const step = arrow && { x: arrow.x * length, y: arrow.y * length };
      if (press(event.key.toLowerCase(), step)) event.preventDefault();
    });
  }
}
