// Frames from the parsed JSON of TexturePacker or Aseprite.
import { inContext, onlyKeys, record } from './check.js';
import { HitmaskError } from './error.js';
import { type Images, imageLoader, notFound, readingJson } from './files.js';
import { SOLIDITY_KEYS, type Solidity, cutMask } from './masks.js';
import { withScratch } from './memory.js';
import type { Mask } from './shape.js';
import type { Box, Vec } from './types.js';

interface JsonRect {
  x: number;
  y: number;
  w: number;
  h: number;
}

interface JsonFrame {
  filename?: string;
  frame: JsonRect;
  rotated?: boolean;
  spriteSourceSize?: JsonRect;
  sourceSize?: { w: number; h: number };
  pivot?: Vec;
  anchor?: Vec;
  duration?: number;
}

interface JsonPage {
  image?: string;
  frames?: JsonFrame[] | Record<string, JsonFrame>;
}

interface JsonTag {
  name: string;
  from: number;
  to: number;
  direction?: string;
  repeat?: string;
}

interface JsonSlice {
  name: string;
  keys: { frame: number; bounds: JsonRect }[];
}

interface JsonAtlas extends JsonPage {
  textures?: JsonPage[];
  animations?: Record<string, string[]>;
  meta?: { image?: string; frameTags?: JsonTag[]; slices?: JsonSlice[] };
}

export interface AtlasFrame {
  name: string;
  /** In file order. */
  index: number;
  /** Upright, with (0, 0) at the top left of the untrimmed sprite. */
  mask: Mask;
  /** In the mask's pixels, ready for a pose; (0, 0) where the file has none. */
  pivot: Vec;
  /** 100 where the file has none. */
  durationMs: number;
}

/** An Aseprite tag or a PixiJS animation. */
export interface Animation {
  /** One pass, in the order of play. */
  frames: AtlasFrame[];
  /** How many it plays before it stops; 0 if it never does. */
  passes: number;
  /** Every second pass runs backwards. */
  pingPong: boolean;
}

function readFrame(json: JsonFrame, pixels: number, options: Solidity) {
  const { x, y, w, h } = json.frame;
  const mask = cutMask(pixels, {
    ...options,
    region: { x, y, width: json.rotated ? h : w, height: json.rotated ? w : h },
    stored: json.rotated ? 'clockwise' : 'upright',
    offset: json.spriteSourceSize,
    width: json.sourceSize?.w,
    height: json.sourceSize?.h,
  });
  const share = json.anchor ?? json.pivot ?? { x: 0, y: 0 };
  const pivot = { x: share.x * mask.width, y: share.y * mask.height };
  return { mask, pivot, durationMs: json.duration ?? 100 };
}

function namedFrames({ frames }: JsonPage): [string, JsonFrame][] {
  if (!frames) throw new HitmaskError('format', 'the atlas has no "frames"');
  if (!Array.isArray(frames)) return Object.entries(frames);
  return frames.map((frame, i) => [frame.filename ?? String(i), frame]);
}

function readFrames(json: JsonAtlas, images: Images, options: Solidity): AtlasFrame[] {
  const load = imageLoader(images);
  const pages = json.textures ?? [{ frames: json.frames, image: json.meta?.image }];
  const frames = withScratch(() =>
    pages.flatMap((page) =>
      namedFrames(page).map(([name, frame]) => ({
        name,
        ...inContext(`frame "${name}"`, () => readFrame(frame, load(page.image), options)),
      })),
    ),
  );
  return frames.map((frame, index) => ({ ...frame, index }));
}

const durationOf = (frames: AtlasFrame[]): number =>
  frames.reduce((sum, frame) => sum + frame.durationMs, 0);

/** The frames of one pass. A bounce does not show the frame that it turns on twice. */
function framesOfPass({ frames, pingPong }: Animation, pass: number): AtlasFrame[] {
  if (!pingPong || pass === 0 || frames.length < 2) return frames;
  return (pass % 2 ? [...frames].reverse() : frames).slice(1);
}

/** The masks of a packed atlas. They stay valid when the atlas and its images are gone. */
export class Atlas {
  readonly frames: readonly AtlasFrame[];
  readonly animations = new Map<string, Animation>();
  readonly #byName: Map<string, AtlasFrame>;
  readonly #slices: JsonSlice[];

  /** `json` is the parsed file; `images` its page, or its pages by name. */
  constructor(json: unknown, images: Images, options: Solidity = {}) {
    onlyKeys(options, 'options', SOLIDITY_KEYS);
    const atlas = record(json, 'json') as JsonAtlas;
    const format = 'TexturePacker or Aseprite JSON';
    this.frames = readingJson(format, () => readFrames(atlas, images, options));
    this.#byName = new Map(this.frames.map((frame) => [frame.name, frame]));
    this.#slices = atlas.meta?.slices ?? [];
    readingJson(format, () => {
      this.#readAnimations(atlas);
    });
  }

  #readAnimations(json: JsonAtlas): void {
    for (const [name, names] of Object.entries(json.animations ?? {})) {
      const frames = names.map((each) => this.frame(each));
      this.animations.set(name, { frames, passes: 0, pingPong: false });
    }
    for (const { name, from, to, direction = '', repeat = '0' } of json.meta?.frameTags ?? []) {
      const frames = this.frames.slice(this.frame(from).index, this.frame(to).index + 1);
      if (direction.endsWith('reverse')) frames.reverse();
      const pingPong = direction.startsWith('pingpong');
      this.animations.set(name, { frames, passes: Number(repeat), pingPong });
    }
  }

  /** A frame by its name or its index. */
  frame(which: string | number): AtlasFrame {
    const found = typeof which === 'number' ? this.frames[which] : this.#byName.get(which);
    return found ?? notFound('frame', which, [...this.#byName.keys()]);
  }

  mask(which: string | number): Mask {
    return this.frame(which).mask;
  }

  /** The frame on show at a time: the first before the start, and the last after the end. */
  frameAt(animation: string, timeMs: number): AtlasFrame {
    const played = this.animations.get(animation);
    if (!played?.frames.length) notFound('animation', animation, [...this.animations.keys()]);
    // After the first pass the passes repeat in twos, so whole repeats are skipped.
    const repeat = durationOf(framesOfPass(played, 1)) + durationOf(framesOfPass(played, 2));
    let left = timeMs - durationOf(played.frames);
    let pass = 0;
    if (left >= 0 && repeat > 0) {
      pass = 1 + 2 * Math.floor(left / repeat);
      left %= repeat;
      const odd = durationOf(framesOfPass(played, 1));
      if (left >= odd) [pass, left] = [pass + 1, left - odd];
    } else {
      left = timeMs;
    }
    if (played.passes > 0 && pass >= played.passes) [pass, left] = [played.passes - 1, Infinity];
    const frames = framesOfPass(played, pass);
    return frames.find((frame) => (left -= frame.durationMs) < 0) ?? frames[frames.length - 1];
  }

  /** An Aseprite slice's box on a frame, in the mask's pixels. Null where it is hidden. */
  slice(name: string, which: string | number): Box | null {
    const names = this.#slices.map((slice) => slice.name);
    if (!names.includes(name)) notFound('slice', name, names);
    const { index } = this.frame(which);
    const keys = this.#slices[names.indexOf(name)].keys.filter((key) => key.frame <= index);
    const bounds = keys.sort((a, b) => a.frame - b.frame).at(-1)?.bounds;
    return bounds?.w ? { x: bounds.x, y: bounds.y, width: bounds.w, height: bounds.h } : null;
  }
}
