import { type Box, type PoseLike, type Vec, poseMake } from 'hitmask';
import { clamp } from './dom.js';
import { contextOf } from './pictures.js';

/** How near a finger must come to take hold of something, in CSS pixels. */
export const GRAB_PIXELS = 22;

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

  /** The part that is on show. */
  get view(): Box {
    const { centre, width, height } = this;
    return { x: centre.x - width / 2, y: centre.y - height / 2, width, height };
  }

  /** The nearest point on show, for a stage about the origin. */
  keptInside({ x, y }: Vec): Vec {
    const [across, down] = [Math.floor(this.width / 2), Math.floor(this.height / 2)];
    return { x: clamp(x, -across, across), y: clamp(y, -down, down) };
  }

  /** Centres the view on a point as far as a level of this width, and the stage's height, allows. */
  follow(x: number, levelWidth: number): void {
    const half = Math.min(this.width, levelWidth) / 2;
    this.centre = { x: clamp(x, half, levelWidth - half), y: this.height / 2 };
  }

  #pointOf(event: MouseEvent): Vec {
    const box = this.canvas.getBoundingClientRect();
    return {
      x: this.centre.x + (event.clientX - box.x - box.width / 2) * this.pixel,
      y: this.centre.y + (event.clientY - box.y - box.height / 2) * this.pixel,
    };
  }

  /** `press` may give a drag, which follows that mouse, finger or pen. Other fingers scroll. */
  onPress(press: (at: Vec, byTouch: boolean) => Drag | undefined): void {
    const drags = new Map<number, Drag>();
    this.canvas.addEventListener('pointerdown', (event) => {
      if (event.button !== 0) return;
      const drag = press(this.#pointOf(event), event.pointerType === 'touch');
      if (!drag) return;
      this.canvas.setPointerCapture(event.pointerId);
      drags.set(event.pointerId, drag);
    });
    // This comes after `pointerdown`, and is the last moment at which scrolling can be refused.
    const holdPage = (event: TouchEvent): void => {
      if (drags.size > 0 && event.cancelable) event.preventDefault();
    };
    this.canvas.addEventListener('touchstart', holdPage, { passive: false });
    this.canvas.addEventListener('pointermove', (event) => {
      drags.get(event.pointerId)?.(this.#pointOf(event));
    });
    for (const type of ['pointerup', 'pointercancel'] as const) {
      this.canvas.addEventListener(type, (event) => {
        drags.get(event.pointerId)?.(null);
        drags.delete(event.pointerId);
      });
    }
  }

  /** A click, or a touch that did not become a scroll. */
  onTap(tap: (at: Vec) => void): void {
    this.canvas.addEventListener('click', (event) => tap(this.#pointOf(event)));
  }
}
