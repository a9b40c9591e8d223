// Atlases from the parsed JSON of TexturePacker or Aseprite.
import { type Animation, animation, numberedSeries } from './animation.js';
import { inContext, onlyKeys, record, whole } from './check.js';
import { HitmaskError } from './error.js';
import { type Images, imageLoader, notFound, readingJson } from './files.js';
import { type Frame, type JsonFrame, type JsonRect, readFrame, readRegion } from './frame.js';
import { SOLIDITY_KEYS, type Solidity } from './masks.js';
import { withScratch } from './memory.js';
import type { Mask } from './shape.js';
import type { Box, Vec } from './types.js';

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
  keys: { frame?: number; bounds: JsonRect; pivot?: Vec }[];
}

interface JsonAtlas extends JsonPage {
  textures?: JsonPage[];
  animations?: Record<string, string[]>;
  meta?: { image?: string; frameTags?: JsonTag[]; slices?: JsonSlice[] };
}

/** A slice's box and pivot in the mask's pixels, from `frame` until the next key. */
export interface SliceKey {
  frame: number;
  box: Box;
  pivot: Vec;
}

/** An Aseprite slice: a named hit box that may change from frame to frame. */
export interface Slice {
  name: string;
  keys: SliceKey[];
  /** The key that holds on the frame of this index. Null where the slice is hidden. */
  at(frame: number): SliceKey | null;
}

function namedFrames({ frames }: JsonPage): [string, JsonFrame][] {
  if (!frames) throw new HitmaskError('format', 'the atlas has no "frames"');
  if (!Array.isArray(frames)) return Object.entries(frames);
  return frames.map((frame, i) => [frame.filename ?? String(i), frame]);
}

function readFrames(json: JsonAtlas, images: Images, options: Solidity): Frame[] {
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

function readTag({ name, from, to, direction = '', repeat }: JsonTag, all: readonly Frame[]) {
  const end = inContext(`tag "${name}"`, () =>
    whole(to, '"to"', whole(from, '"from"', 0), all.length - 1),
  );
  const frames = all.slice(from, end + 1);
  if (direction.endsWith('reverse')) frames.reverse();
  return animation(name, frames, Number(repeat ?? 0), direction.startsWith('pingpong'));
}

function readSlice(json: JsonSlice): Slice {
  const keys = json.keys.map(({ frame = 0, bounds, pivot = { x: 0, y: 0 } }) => {
    const box = readRegion(bounds);
    return { frame, box, pivot: { x: box.x + pivot.x, y: box.y + pivot.y } };
  });
  const latestFirst = [...keys].sort((a, b) => a.frame - b.frame).reverse();
  function at(frame: number): SliceKey | null {
    whole(frame, 'frame');
    const key = latestFirst.find((each) => each.frame <= frame);
    return key && Math.min(key.box.width, key.box.height) > 0 ? key : null;
  }
  return { name: json.name, keys, at };
}

function find<T extends { name: string }>(what: string, all: readonly T[], which: unknown): T {
  const found = typeof which === 'number' ? all[which] : all.find(({ name }) => name === which);
  const names = (): string[] => all.map(({ name }) => name);
  return found ?? notFound(what, which, names());
}

/** The masks of a packed atlas. They stay valid when the atlas and its images are gone. */
export class Atlas {
  readonly frames: readonly Frame[];
  readonly animations: readonly Animation[];
  readonly slices: readonly Slice[];
  readonly #byName: Map<unknown, Frame>;

  /** `json` is the parsed file; `images` its page, or its pages by name. */
  constructor(json: unknown, images: Images, options: Solidity = {}) {
    onlyKeys(options, 'options', SOLIDITY_KEYS);
    const atlas = record(json, 'json') as JsonAtlas;
    const format = 'TexturePacker or Aseprite JSON';
    this.frames = readingJson(format, () => readFrames(atlas, images, options));
    this.#byName = new Map(this.frames.map((frame) => [frame.name, frame] as const).reverse());
    this.animations = readingJson(format, () => this.#readAnimations(atlas));
    this.slices = readingJson(format, () => atlas.meta?.slices?.map(readSlice) ?? []);
  }

  #readAnimations(json: JsonAtlas): Animation[] {
    const lists = Object.entries(json.animations ?? {}).map(([name, names]) => {
      const frames = names.map((each) => this.frame(each));
      return animation(name, frames);
    });
    const stated = lists.concat(
      json.meta?.frameTags?.map((tag) => readTag(tag, this.frames)) ?? [],
    );
    return stated.length > 0 ? stated : numberedSeries(this.frames);
  }

  /** A frame by its name or its index. */
  frame(which: string | number): Frame {
    return this.#byName.get(which) ?? find('frame', this.frames, which);
  }

  /** A frame's mask by its name or its index. */
  mask(which: string | number): Mask {
    return this.frame(which).mask;
  }

  /** An animation by its name or its index. */
  animation(which: string | number): Animation {
    return find('animation', this.animations, which);
  }

  /** A slice by its name or its index. */
  slice(which: string | number): Slice {
    return find('slice', this.slices, which);
  }
}
