// The visitor's own PNG or sheet on a bench, with the code for what is on screen.
import * as hm from 'hitmask';
import batSheet from '../../art/bat_sheet.png';
import { Bench } from './bench.js';
import { COLOURS, type Demo, choices, clamp, find, rounded, setText } from './dom.js';
import { show, showSlider } from './dom.js';
import { contextOf, cropped, loadImage, stencil } from './pictures.js';
import { type Piece, showing } from './pieces.js';
import { type Cut, LANGUAGES } from './snippets.js';

const PNG_SIGNATURE = '137,80,78,71,13,10,26,10';
const MAX_SIDE = 4096;
const PROBE_RADIUS = 16;
const SHOWN_SIZE = 330;
const PREVIEW = { width: 280, height: 90 };
const FIELDS = ['columns', 'rows', 'margin', 'spacing', 'frame', 'threshold'] as const;

type Picture = HTMLImageElement | ImageBitmap;

async function readPng(file: File): Promise<ImageBitmap> {
  const header = await file.slice(0, 24).arrayBuffer();
  if (header.byteLength < 24 || new Uint8Array(header, 0, 8).join() !== PNG_SIGNATURE) {
    throw new Error('this is not a PNG file');
  }
  const [width, height] = [16, 20].map((offset) => new DataView(header).getUint32(offset));
  if (Math.max(width, height) > MAX_SIDE) {
    throw new Error(`${width} × ${height} is over this page's limit of ${MAX_SIDE} pixels a side`);
  }
  return createImageBitmap(file).catch(() => {
    throw new Error('this PNG is damaged');
  });
}

function probe(): Piece {
  const path = new Path2D();
  path.arc(0, 0, PROBE_RADIUS, 0, 2 * Math.PI);
  const draw = (context: CanvasRenderingContext2D): void => {
    context.fillStyle = `${COLOURS.accent}90`;
    context.fill(path);
  };
  const placed = { x: 115, y: 20, degrees: 0, scale: 4, pivot: { x: 0, y: 0 }, reach: 24 };
  return { name: 'Circle', shape: hm.circle(0, 0, PROBE_RADIUS), draw, ...placed };
}

/** The frame's art, faint where the threshold makes it clear. */
function thresholded(image: Picture, region: hm.Box, mask: hm.Mask): HTMLCanvasElement {
  const art = cropped(image, region);
  const context = contextOf(stencil(mask, art));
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

  #complain(message: string): void {
    setText(this.#element('problem'), message);
    this.#element('problem').hidden = message === '';
  }

  async open(file: File): Promise<void> {
    try {
      this.#image = await readPng(file);
    } catch (error) {
      this.#complain(`${file.name}: ${(error as Error).message}.`);
      return;
    }
    this.#name = file.name;
    for (const id of FIELDS) this.#field(id).value = this.#field(id).min;
    this.#recut();
  }

  /** Makes the mask that the fields describe. A grid that does not fit keeps the last one. */
  #recut(): void {
    const { width, height } = this.#image;
    const [columns, rows, margin, spacing] = FIELDS.map((id) => Number(this.#field(id).value));
    const sheet = { columns, rows, margin, spacing };
    try {
      this.#field('frame').max = String(hm.sheetFrameCount(sheet, width, height) - 1);
    } catch (error) {
      this.#complain(`${this.#name}: ${(error as Error).message}.`);
      return;
    }
    const sliders = [this.#field('frame'), this.#field('threshold')];
    sliders.forEach((slider) => showSlider(slider));
    const [frame, threshold] = sliders.map((slider) => slider.valueAsNumber);
    this.#cut = { file: this.#name, sheet, frame, threshold };
    this.#showFrame(hm.sheetFrameRegion(sheet, width, height, frame), threshold);
    this.#complain('');
  }

  #showFrame(region: hm.Box, threshold: number): void {
    const mask = hm.maskFromImage(cropped(this.#image, region), { threshold });
    const frame = showing({ mask, picture: thresholded(this.#image, region, mask) });
    const sprite = this.#sprite;
    if (frame.pivot.x !== sprite.pivot.x || frame.pivot.y !== sprite.pivot.y) {
      sprite.scale = rounded(clamp(SHOWN_SIZE / Math.max(mask.width, mask.height), 0.1, 12));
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
