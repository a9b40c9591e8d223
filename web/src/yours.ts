// The visitor's own PNG or sheet on a bench, with the code for what is on screen.
import * as hm from 'hitmask';
import batSheet from '../../art/bat_sheet.png';
import { Bench } from './bench.js';
import { COLOURS, type Demo, choices, clamp, find, rounded, setText } from './dom.js';
import { show, showMessage, showSlider } from './dom.js';
import { contextOf, cropped, loadImage, newCanvas, silhouetteOf } from './pictures.js';
import { type Piece, showing } from './pieces.js';
import { fieldProblem, gridProblem, readPng } from './problems.js';
import { type Cut, LANGUAGES } from './snippets.js';

const PROBE_RADIUS = 16;
const SHOWN_SIZE = 330;
const SCALE_STEP = 0.05;
const MAX_SCALE = 12;
const PREVIEW = { width: 280, height: 90 };
const GRID_FIELDS = ['columns', 'rows', 'margin', 'spacing'] as const;
const FIELDS = [...GRID_FIELDS, 'frame', 'threshold'] as const;

type Picture = HTMLImageElement | ImageBitmap;

function probe(): Piece {
  const path = new Path2D();
  path.arc(0, 0, PROBE_RADIUS, 0, 2 * Math.PI);
  const filled = (colour: string) => (context: CanvasRenderingContext2D) => {
    context.fillStyle = colour;
    context.fill(path);
  };
  const [draw, drawSolid] = [filled(`${COLOURS.accent}90`), filled(COLOURS.accent)];
  const shape = hm.circle(0, 0, PROBE_RADIUS);
  const placed = { x: 115, y: 20, degrees: 0, scale: 4, pivot: { x: 0, y: 0 }, reach: 24 };
  return { name: 'Circle', shape, envelope: shape, draw, drawSolid, ...placed };
}

/** The frame's art, faint where the threshold makes it clear. */
function thresholded(art: HTMLCanvasElement, silhouette: HTMLCanvasElement): HTMLCanvasElement {
  const context = contextOf(newCanvas(art.width, art.height));
  context.drawImage(silhouette, 0, 0);
  context.globalCompositeOperation = 'source-in';
  context.drawImage(art, 0, 0);
  Object.assign(context, { globalCompositeOperation: 'destination-over', globalAlpha: 0.2 });
  context.drawImage(art, 0, 0);
  return context.canvas;
}

function drawPreview(canvas: HTMLCanvasElement, image: Picture, region: hm.Box): void {
  const zoom = Math.min(PREVIEW.width / image.width, PREVIEW.height / image.height);
  canvas.width = Math.ceil(image.width * zoom);
  canvas.height = Math.ceil(image.height * zoom);
  const context = contextOf(canvas);
  context.scale(zoom, zoom);
  context.imageSmoothingEnabled = zoom < 1;
  context.drawImage(image, 0, 0);
  Object.assign(context, { strokeStyle: COLOURS.clear, lineWidth: 2 / zoom });
  context.strokeRect(region.x, region.y, region.width, region.height);
}

class YourArt {
  readonly #root: HTMLElement;
  readonly #sprite: Piece = { ...probe(), name: 'Sprite', x: -40, y: -20, degrees: -15 };
  readonly #circle = probe();
  readonly #bench: Bench;
  #image: Picture;
  #name = 'bat_sheet.png';
  #cut: Cut | undefined;
  #language = 0;
  #lastChosen: File | undefined;

  constructor(root: HTMLElement, image: Picture) {
    this.#root = root;
    this.#image = image;
    this.#bench = new Bench(root, [this.#sprite, this.#circle]);
    for (const id of FIELDS) this.#field(id).addEventListener('input', () => this.#recut());
    const names = LANGUAGES.map((language) => language.name);
    choices(this.#element('languages'), names, (index) => {
      this.#language = index;
      this.#writeCode();
    })(0);
    this.#element('copy').addEventListener('click', () => void this.#copy());
    this.#recut();
  }

  #element(id: string): HTMLElement {
    return find(this.#root, `#${id}`, HTMLElement);
  }

  #field(id: (typeof FIELDS)[number]): HTMLInputElement {
    return find(this.#root, `#${id}`, HTMLInputElement);
  }

  #complain(message?: string): void {
    showMessage(this.#element('problem'), message);
  }

  async open(file: File): Promise<void> {
    this.#lastChosen = file;
    const image = await readPng(file).catch((error: unknown) => error as Error);
    // A large file may finish after a small one that was dropped later.
    if (file !== this.#lastChosen) return;
    if (image instanceof Error) {
      this.#complain(image.message);
      return;
    }
    this.#image = image;
    this.#name = file.name;
    for (const id of FIELDS) this.#field(id).value = this.#field(id).min;
    this.#recut();
  }

  /** Makes the mask that the fields describe. A grid that does not fit keeps the last one. */
  #recut(): void {
    const { width, height } = this.#image;
    const fields = GRID_FIELDS.map((id) => this.#field(id));
    const [columns, rows, margin, spacing] = fields.map((field) => field.valueAsNumber);
    const sheet = { columns, rows, margin, spacing };
    const problem =
      fields.map(fieldProblem).find(Boolean) ?? gridProblem(this.#name, sheet, this.#image);
    this.#complain(problem);
    if (problem) return;
    this.#field('frame').max = String(columns * rows - 1);
    const sliders = [this.#field('frame'), this.#field('threshold')];
    sliders.forEach((slider) => showSlider(slider));
    const [frame, threshold] = sliders.map((slider) => slider.valueAsNumber);
    this.#cut = { file: this.#name, sheet, frame, threshold };
    this.#showFrame(hm.sheetFrameRegion(sheet, width, height, frame), threshold);
  }

  #showFrame(region: hm.Box, threshold: number): void {
    const art = cropped(this.#image, region);
    const mask = hm.maskFromImage(art, { threshold });
    const silhouette = silhouetteOf(mask);
    const frame = showing({ mask, silhouette, picture: thresholded(art, silhouette) });
    const sprite = this.#sprite;
    if (frame.pivot.x !== sprite.pivot.x || frame.pivot.y !== sprite.pivot.y) {
      // Rounded down, so that the handle of a large image is on the stage.
      const steps = Math.floor(SHOWN_SIZE / Math.max(mask.width, mask.height) / SCALE_STEP);
      sprite.scale = rounded(clamp(steps * SCALE_STEP, SCALE_STEP, MAX_SCALE), 2);
    }
    sprite.shape.free();
    Object.assign(sprite, frame);
    drawPreview(find(this.#root, '#sheet', HTMLCanvasElement), this.#image, region);
    setText(this.#element('file-name'), this.#name);
    show(this.#root, { solid: mask.count });
  }

  #writeCode(): void {
    if (!this.#cut) return;
    const { x, y, scale } = this.#circle;
    const circle = { x, y, radius: PROBE_RADIUS * scale };
    const code = LANGUAGES[this.#language].write({ ...this.#cut, sprite: this.#sprite, circle });
    setText(this.#element('code'), code);
    setText(this.#element('copy'), 'Copy');
  }

  async #copy(): Promise<void> {
    const code = this.#element('code');
    try {
      await navigator.clipboard.writeText(code.innerText);
      setText(this.#element('copy'), 'Copied');
    } catch {
      getSelection()?.selectAllChildren(code);
      setText(this.#element('copy'), 'Selected');
    }
  }

  refresh(): void {
    if (this.#bench.refresh()) this.#writeCode();
  }
}

export async function startYours(root: HTMLElement): Promise<Demo> {
  const art = new YourArt(root, await loadImage(batSheet));
  const open = (file: File | null | undefined): void => {
    if (file) void art.open(file);
  };
  const chooser = find(root, '#file', HTMLInputElement);
  chooser.addEventListener('change', () => {
    open(chooser.files?.item(0));
    chooser.value = '';
  });
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      root.classList.toggle('dropping', type === 'dragover');
      if (type !== 'drop') return;
      location.hash = 'yours';
      open(event.dataTransfer.files.item(0));
    });
  }
  return () => art.refresh();
}
