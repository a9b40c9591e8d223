// A stage of pieces to drag, turn and scale, with a panel of what hitmask says about them.
import * as hm from 'hitmask';
import { drawBench } from './bench-drawing.js';
import { clearPlace } from './clearing.js';
import { choices, clamp, find, rounded, show, showMessage, showSlider } from './dom.js';
import { arrowStep, onPageKey } from './keys.js';
import { type Meeting, type Piece, handleOf, meet, poseOf } from './pieces.js';
import { type Drag, GRAB_PIXELS, Stage } from './stage.js';

const HEIGHT = 480;
const TURNS: Partial<Record<string, number>> = { q: -5, e: 5 };
const GROWTHS: Partial<Record<string, number>> = { '-': -0.25, '+': 0.25, '=': 0.25 };
const POINTER = hm.point();
const NO_ROOM = 'There is no clear place on the stage. Make a piece smaller.';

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
  readonly #noRoom: HTMLElement;
  readonly #dragged = new Set<Piece>();
  #inHand: Piece;
  #drawn: unknown[] = [];

  constructor(root: HTMLElement, pieces: Piece[]) {
    this.#stage = new Stage(find(root, '.stage canvas', HTMLCanvasElement), HEIGHT);
    this.#panel = find(root, 'aside', HTMLElement);
    const copyOf = (id: string): Node =>
      find(document, id, HTMLTemplateElement).content.cloneNode(true);
    this.#panel.prepend(copyOf('#verdicts'));
    this.#panel.append(copyOf('#bench'));
    this.#noRoom = find(this.#panel, '[data-no-room]', HTMLElement);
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
    onPageKey(this.#stage.canvas, (event) => this.#key(event));
    this.#angle.addEventListener('input', () =>
      this.#turn(this.#inHand, this.#angle.valueAsNumber),
    );
    this.#scale.addEventListener('input', () =>
      this.#resize(this.#inHand, this.#scale.valueAsNumber),
    );
    this.#part.addEventListener('click', () => {
      const place = clearPlace(this.#inHand, this.#others, this.#stage);
      if (place) this.#move(this.#inHand, place.x, place.y);
      showMessage(this.#noRoom, place ? '' : NO_ROOM);
    });
  }

  get #others(): Piece[] {
    return this.#pieces.filter((piece) => piece !== this.#inHand);
  }

  #move(piece: Piece, x: number, y: number): void {
    Object.assign(piece, this.#stage.keptInside({ x: Math.round(x), y: Math.round(y) }));
  }

  #turn(piece: Piece, degrees: number): void {
    piece.degrees = Math.round(degrees - 360 * Math.trunc(degrees / 180.5));
  }

  #resize(piece: Piece, scale: number): void {
    const [low, high] = [Number(this.#scale.min), Number(this.#scale.max)];
    piece.scale = rounded(clamp(Math.round(scale / low) * low, low, high), 2);
    showMessage(this.#noRoom);
  }

  #press(at: hm.Vec): Drag | undefined {
    const grab = GRAB_PIXELS * this.#stage.pixel;
    const onHandle = hm.discContains(
      { ...handleOf(this.#inHand), radius: grab },
      { ...at, radius: 0 },
    );
    if (onHandle && !this.#dragged.has(this.#inHand)) return this.#dragHandle(this.#inHand);
    const gaps = this.#pieces.map((piece) =>
      this.#dragged.has(piece)
        ? Infinity
        : (hm.distance(POINTER, at, piece.shape, poseOf(piece), grab)?.distance ?? Infinity),
    );
    if (Math.min(...gaps) === Infinity) return undefined;
    this.#pick(gaps.lastIndexOf(Math.min(...gaps)));
    const piece = this.#inHand;
    const { x, y } = piece;
    return this.#drag(piece, (to) => this.#move(piece, x + to.x - at.x, y + to.y - at.y));
  }

  #dragHandle(piece: Piece): Drag {
    return this.#drag(piece, (to) => {
      const [across, up] = [to.x - piece.x, piece.y - to.y];
      this.#turn(piece, (Math.atan2(across, up) * 180) / Math.PI);
      this.#resize(piece, Math.hypot(across, up) / piece.reach);
    });
  }

  /** Keeps other fingers off the piece until the drag ends. */
  #drag(piece: Piece, follow: (to: hm.Vec) => void): Drag {
    this.#dragged.add(piece);
    return (to) => {
      if (to) follow(to);
      else this.#dragged.delete(piece);
    };
  }

  #key(event: KeyboardEvent): boolean {
    const [piece, key] = [this.#inHand, event.key.toLowerCase()];
    const [step, turn, growth] = [arrowStep(event), TURNS[key], GROWTHS[key]];
    if (step) this.#move(piece, piece.x + step.x, piece.y + step.y);
    else if (turn) this.#turn(piece, piece.degrees + turn);
    else if (growth) this.#resize(piece, piece.scale + growth);
    else if (key === 'n') this.#pick((this.#pieces.indexOf(piece) + 1) % this.#pieces.length);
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
    this.#part.disabled = !this.#others.some((other) =>
      hm.overlaps(a.envelope, poseOf(a), other.envelope, poseOf(other)),
    );
    if (this.#part.disabled) showMessage(this.#noRoom);
  }

  /** Asks and draws again if anything has changed, and says whether it had. */
  refresh(): boolean {
    const { clientWidth, clientHeight } = this.#stage.canvas;
    // A phone that is turned upright has a narrower stage.
    for (const piece of this.#pieces) this.#move(piece, piece.x, piece.y);
    const poses = this.#pieces.flatMap((p) => [p.shape, p.envelope, p.x, p.y, p.degrees, p.scale]);
    const state = [this.#inHand, clientWidth, clientHeight, ...poses];
    if (state.every((value, i) => value === this.#drawn[i])) return false;
    this.#drawn = state;

    const others = this.#others;
    const mine = others.map((other) => meet(this.#inHand, other, true));
    const [first, ...rest] = mine.sort((a, b) => urgency(b) - urgency(a));
    const theirs = others.flatMap((a, i) => others.slice(i + 1).map((b) => meet(a, b, false)));
    const meetings = [...theirs, ...rest.map((meeting) => ({ ...meeting, push: null })), first];
    drawBench(this.#stage, this.#pieces, this.#inHand, meetings);
    this.#report(first);
    return true;
  }
}
