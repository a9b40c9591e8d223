// A stage of pieces to drag, turn and scale, with a panel of what hitmask says about them.
import * as hm from 'hitmask';
import { drawBench } from './bench-drawing.js';
import { choices, clamp, find, rounded, show, showSlider } from './dom.js';
import { type Meeting, type Piece, handleOf, meet, poseOf } from './pieces.js';
import { type Drag, Stage } from './stage.js';

const HEIGHT = 480;
const GRAB_PIXELS = 22;
const TURNS: Partial<Record<string, number>> = { q: -5, e: 5 };
const GROWTHS: Partial<Record<string, number>> = { '-': -0.25, '+': 0.25, '=': 0.25 };
const POINTER = hm.point();

/** The largest overlap first, then a miss that the boxes get wrong, then the nearest miss. */
const urgency = ({ shared, gap, boxes }: Meeting): number =>
  shared?.area ?? -(gap?.distance ?? 1e9) - (boxes ? 0 : 1e6);

export class Bench {
  readonly #stage: Stage;
  readonly #panel: HTMLElement;
  readonly #pieces: Piece[];
  readonly #angle: HTMLInputElement;
  readonly #scale: HTMLInputElement;
  readonly #part: HTMLButtonElement;
  readonly #pick: (index: number) => void;
  #inHand: Piece;
  #push: hm.Vec | undefined;
  #drawn: unknown[] = [];

  constructor(root: HTMLElement, pieces: Piece[]) {
    this.#stage = new Stage(find(root, '.stage canvas', HTMLCanvasElement), HEIGHT);
    this.#panel = find(root, '[data-bench]', HTMLElement);
    this.#panel.append(find(document, '#bench', HTMLTemplateElement).content.cloneNode(true));
    this.#angle = find(this.#panel, '[name=angle]', HTMLInputElement);
    this.#scale = find(this.#panel, '[name=scale]', HTMLInputElement);
    this.#part = find(this.#panel, '[name=part]', HTMLButtonElement);
    this.#pieces = pieces;
    this.#inHand = pieces[0];
    const names = pieces.map((piece) => piece.name);
    this.#pick = choices(find(this.#panel, '.choices', HTMLElement), names, (index) => {
      this.#inHand = pieces[index];
    });
    this.#pick(0);
    this.#listen();
  }

  #listen(): void {
    this.#stage.onPress((at) => this.#press(at));
    this.#stage.onKey((key, step) => this.#key(key, step));
    this.#angle.addEventListener('input', () => this.#turnTo(this.#angle.valueAsNumber));
    this.#scale.addEventListener('input', () => this.#scaleTo(this.#scale.valueAsNumber));
    this.#part.addEventListener('click', () => {
      this.#inHand.x += this.#push?.x ?? 0;
      this.#inHand.y += this.#push?.y ?? 0;
    });
  }

  #moveTo(x: number, y: number): void {
    Object.assign(this.#inHand, this.#stage.keptInside({ x: Math.round(x), y: Math.round(y) }));
  }

  #turnTo(degrees: number): void {
    this.#inHand.degrees = Math.round(degrees - 360 * Math.trunc(degrees / 180.5));
  }

  #scaleTo(scale: number): void {
    const [low, high] = [Number(this.#scale.min), Number(this.#scale.max)];
    this.#inHand.scale = rounded(clamp(Math.round(scale / low) * low, low, high), 2);
  }

  #press(at: hm.Vec): Drag | undefined {
    const grab = GRAB_PIXELS * this.#stage.pixel;
    if (hm.discContains({ ...handleOf(this.#inHand), radius: grab }, { ...at, radius: 0 })) {
      return (to) => {
        if (!to) return;
        const [across, up] = [to.x - this.#inHand.x, this.#inHand.y - to.y];
        this.#turnTo((Math.atan2(across, up) * 180) / Math.PI);
        this.#scaleTo(Math.hypot(across, up) / this.#inHand.reach);
      };
    }
    const gaps = this.#pieces.map(
      (piece) => hm.distance(POINTER, at, piece.shape, poseOf(piece))?.distance ?? Infinity,
    );
    if (Math.min(...gaps) > grab) return undefined;
    this.#pick(gaps.lastIndexOf(Math.min(...gaps)));
    const { x, y } = this.#inHand;
    return (to) => {
      if (to) this.#moveTo(x + to.x - at.x, y + to.y - at.y);
    };
  }

  #key(key: string, step: hm.Vec | undefined): boolean {
    const { x, y, degrees, scale } = this.#inHand;
    const [turn, growth] = [TURNS[key], GROWTHS[key]];
    if (step) this.#moveTo(x + step.x, y + step.y);
    else if (turn) this.#turnTo(degrees + turn);
    else if (growth) this.#scaleTo(scale + growth);
    else if (key === 'n')
      this.#pick((this.#pieces.indexOf(this.#inHand) + 1) % this.#pieces.length);
    else return false;
    return true;
  }

  #report({ a, b, boxes, overlaps, shared, push, gap }: Meeting): void {
    for (const [name, hit] of Object.entries({ boxes: boxes !== undefined, pixels: overlaps })) {
      show(this.#panel, { [name]: hit ? 'hit' : 'miss' });
      find(this.#panel, `[data-shows=${name}]`, HTMLElement).classList.toggle('on', hit);
    }
    show(this.#panel, {
      against: b.name,
      area: rounded(shared?.area ?? 0),
      push: push ? `${rounded(push.push.x)}, ${rounded(push.push.y)}` : 'none',
      distance: gap ? rounded(gap.distance) : 'none',
      at: `${rounded(a.x)}, ${rounded(a.y)}`,
    });
    showSlider(this.#angle, a.degrees, '°');
    showSlider(this.#scale, a.scale, '×');
    this.#push = push?.push;
    this.#part.disabled = !push;
  }

  /** Asks and draws again if anything has changed, and says whether it had. */
  refresh(): boolean {
    const { clientWidth, clientHeight } = this.#stage.canvas;
    const poses = this.#pieces.flatMap((p) => [p.shape, p.x, p.y, p.degrees, p.scale]);
    const state = [this.#inHand, clientWidth, clientHeight, ...poses];
    if (state.every((value, i) => value === this.#drawn[i])) return false;
    this.#drawn = state;

    const others = this.#pieces.filter((piece) => piece !== this.#inHand);
    const mine = others.map((other) => meet(this.#inHand, other, true));
    const [first, ...rest] = mine.sort((a, b) => urgency(b) - urgency(a));
    const theirs = others.flatMap((a, i) => others.slice(i + 1).map((b) => meet(a, b, false)));
    const meetings = [...theirs, ...rest.map((meeting) => ({ ...meeting, push: null })), first];
    drawBench(this.#stage, this.#pieces, this.#inHand, meetings);
    this.#report(first);
    return true;
  }
}
