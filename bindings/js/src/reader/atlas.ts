import { onlyKeys, real, record, whole } from '../check.js';
import { core } from '../core.js';
import { HitmaskError } from '../error.js';
import * as c from '../generated/c.js';
import { SOLIDITY_KEYS, type Solidity, writtenSolidity } from '../masks.js';
import { putDoubles, putWords, withScratch } from '../memory.js';
import { withTemporaries } from '../owner.js';
import type { Mask } from '../shape.js';
import type { Box, Vec } from '../types.js';
import { contentsOf } from './document.js';
import { GIVEN_PATH, type Images, fromGiven, imageFinder, notFound } from './given.js';
import { Session, type Steps, runNow } from './session.js';

export interface Frame {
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

/** An Aseprite tag, a PixiJS animation, or else the frames whose names differ only by a number. */
export interface Animation {
  name: string;
  /** One pass, in the order of play. */
  frames: Frame[];
  /** How many it plays before it stops; 0 if it never does. */
  passes: number;
  /** Every second pass runs backwards. */
  pingPong: boolean;
  /** The frame on show at a time: the first before the start, and the last after the end. */
  frameAt(timeMs: number): Frame;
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

/** What `hm_reader_describe_atlas` gives. */
interface Description {
  frames: { name: string; index: number; pivot: number[]; duration_ms: number }[];
  animations: {
    name: string;
    frames: number[];
    passes: number;
    ping_pong: boolean;
    error: string | null;
  }[];
  slices: { name: string; keys: { frame: number; box: number[]; pivot: number[] }[] }[];
}

/** @internal */
export const vecOf = ([x, y]: number[]): Vec => ({ x, y });
/** @internal */
export const boxOf = ([x, y, width, height]: number[]): Box => ({ x, y, width, height });

function animationOf(described: Description['animations'][0], all: readonly Frame[]): Animation {
  const { name, passes, ping_pong: pingPong } = described;
  const frames = described.frames.map((index) => all[index]);
  const durations = frames.map((frame) => frame.durationMs);
  const indexAt = (timeMs: number): number =>
    core.hm_animation_index_at(
      putDoubles(durations),
      durations.length,
      passes,
      Number(pingPong),
      timeMs,
    );
  function frameAt(timeMs: number): Frame {
    if (frames.length === 0)
      throw new HitmaskError('format', `the animation "${name}" has no frames`);
    return frames[Math.max(withScratch(indexAt, real(timeMs, 'timeMs')), 0)];
  }
  return { name, frames, passes, pingPong, frameAt };
}

function sliceOf({ name, keys: described }: Description['slices'][0]): Slice {
  const keys = described.map(({ frame, box, pivot }) => ({
    frame,
    box: boxOf(box),
    pivot: vecOf(pivot),
  }));
  function keyAt(frame: number): SliceKey | null {
    const written = keys.map(c.putSliceKey);
    const slice = c.putSlice({ keys: putWords(written), keyCount: keys.length });
    return keys[written.indexOf(core.hm_slice_at(slice, frame))] ?? null;
  }
  return { name, keys, at: (frame) => withScratch(keyAt, whole(frame, 'frame')) };
}

function find<T extends { name: string }>(what: string, all: readonly T[], which: unknown): T {
  const found = typeof which === 'number' ? all[which] : all.find(({ name }) => name === which);
  return (
    found ??
    notFound(
      what,
      which,
      all.map(({ name }) => name),
    )
  );
}

/** An atlas as the reader gives it, which the constructor takes in place of JSON. */
class Loaded {
  constructor(
    readonly description: Description,
    readonly masks: Mask[],
    readonly warnings: string[],
  ) {}
}

function* load(session: Session, path: string, options: Solidity): Steps<Loaded> {
  onlyKeys(options, 'options', SOLIDITY_KEYS);
  const solidity = writtenSolidity(options);
  const description = (yield* session.describe('atlas', path)) as Description;
  const masks: Mask[] = [];
  for (const { index } of description.frames) {
    masks.push(yield* session.mask({ atlas: path, frame: index, ...solidity }));
  }
  return new Loaded(description, masks, session.warnings);
}

/** @internal */
export function* loadAtlas(session: Session, path: string, options: Solidity): Steps<Atlas> {
  return new Atlas(yield* load(session, path, options), {});
}

/** A fault in no one frame's place on its page means that the JSON is of another kind. */
const explain = (message: string): string =>
  message.startsWith('frame "')
    ? message
    : `this is not TexturePacker or Aseprite JSON: ${message}`;

function readGiven(json: unknown, images: Images, options: Solidity): Loaded {
  const findImage = imageFinder(images);
  const unlinked = new HitmaskError('file', 'give it to an Atlas of its own');
  return withTemporaries((keep) => {
    const session = keep(new Session());
    const run = <T>(steps: Steps<T>): T =>
      runNow(steps, ({ kind, path }) => (kind === 'image' ? findImage(path) : unlinked));
    session.addDocument(GIVEN_PATH, contentsOf(record(json, 'json')));
    return run(load(session, GIVEN_PATH, options));
  });
}

/** The masks of a packed atlas. They stay valid when the atlas and its images are gone. */
export class Atlas {
  readonly frames: readonly Frame[];
  readonly animations: readonly Animation[];
  readonly slices: readonly Slice[];
  /** What was skipped or assumed, as "file:line: cause". */
  readonly warnings: readonly string[];
  readonly #byName: Map<unknown, Frame>;
  readonly #faults: (string | null)[];

  /** `json` is the parsed file; `images` its page, or its pages by name. */
  constructor(json: unknown, images: Images, options: Solidity = {}) {
    const { description, masks, warnings } =
      json instanceof Loaded ? json : fromGiven(() => readGiven(json, images, options), explain);
    this.frames = description.frames.map(({ name, index, pivot, duration_ms: durationMs }) => ({
      name,
      mask: masks[index],
      pivot: vecOf(pivot),
      durationMs,
      index,
    }));
    this.animations = description.animations.map((each) => animationOf(each, this.frames));
    this.slices = description.slices.map(sliceOf);
    this.warnings = warnings;
    this.#byName = new Map(this.frames.map((frame) => [frame.name, frame] as const).reverse());
    this.#faults = description.animations.map(({ error }) => error);
  }

  /** A frame by its name or its index. */
  frame(which: string | number): Frame {
    return this.#byName.get(which) ?? find('frame', this.frames, which);
  }

  /** A frame's mask by its name or its index. */
  mask(which: string | number): Mask {
    return this.frame(which).mask;
  }

  /** An animation by its name or its index. It throws for one whose frames the atlas lacks. */
  animation(which: string | number): Animation {
    const found = find('animation', this.animations, which);
    const fault = this.#faults[this.animations.indexOf(found)];
    if (fault) throw new HitmaskError('format', fault);
    return found;
  }

  /** A slice by its name or its index. */
  slice(which: string | number): Slice {
    return find('slice', this.slices, which);
  }
}
