// One `hm_reader`. A call on it is a generator that yields what the reader lacks, so that the same
// code runs at once on files in memory, and asynchronously on files that are fetched.
import { core } from '../core.js';
import { ERROR_CODES, HitmaskError } from '../error.js';
import * as c from '../generated/c.js';
import {
  ERROR,
  checked,
  heapBytes,
  putBytes,
  readText,
  readWord,
  scratch,
  takeErrorCode,
  withScratch,
} from '../memory.js';
import { Owner, releaser } from '../owner.js';
import { type ImageSource, imageSize, putImagePart } from '../pixels.js';
import { poseMake } from '../pose.js';
import { type Mask, type Member, type Shape, adopt, adoptMask } from '../shape.js';
import { storedColours } from '../stored-colours.js';
import { type Contents, contentsOf, fillDocument, readTree, withText } from './document.js';

export interface Need {
  kind: 'document' | 'image' | 'inflated';
  /** Resolved; or a made-up name, for what lies within a file. */
  path: string;
  /** The data to inflate, or an image file that is embedded in another file. */
  bytes?: Uint8Array;
  /** "zlib" (which may be gzip), "gzip" or "zstd". */
  compression: string;
  /** The right number of inflated bytes. Inflating may stop once it is passed. */
  inflatedCount: number;
  /** Adds to the reader's warnings. */
  warn: (cause: string) => void;
}

/** A document's contents, an image or inflated bytes; or why there are none. */
export type Supply = Contents | ImageSource | Uint8Array | HitmaskError;

/** @internal */
export type Steps<T> = Generator<Need[], T, Supply[]>;

const KINDS: Record<number, Need['kind']> = {
  [c.HM_NEED_DOCUMENT]: 'document',
  [c.HM_NEED_IMAGE]: 'image',
  [c.HM_NEED_INFLATED]: 'inflated',
};
const readerReleaser = releaser(core.hm_reader_free);

/** @internal Runs a call whose needs can be met at once. */
export function runNow<T>(steps: Steps<T>, meet: (need: Need) => Supply): T {
  let step = steps.next();
  while (!step.done) step = steps.next(step.value.map(meet));
  return step.value;
}

/** @internal */
export class Session extends Owner {
  /** The core is given just their sizes, and asks for each region that it reads. */
  readonly #images = new Map<string, ImageSource>();
  /** Those added since the core last asked for them. */
  readonly #documents = new Set<string>();
  /** The needs that were refused, by path. */
  readonly refused = new Map<string, Need>();

  constructor(options: Partial<c.ReaderOptions> = {}) {
    super(
      withScratch(() => checked(core.hm_reader_new(c.putReaderOptions(options), ERROR))),
      readerReleaser,
    );
  }

  get self(): number {
    return this.address('the reader');
  }

  get warnings(): string[] {
    const length = core.hm_reader_warning_count(this.self);
    return Array.from({ length }, (_, i) => readText(core.hm_reader_warning(this.self, i)));
  }

  get paths(): string[] {
    const length = core.hm_reader_path_count(this.self);
    return Array.from({ length }, (_, i) => readText(core.hm_reader_path(this.self, i)));
  }

  /** Runs a core call that takes the reader and a path. */
  withPath<T>(path: string, call: (reader: number, path: number) => T): T {
    return withScratch(() => withText(path, (at) => call(this.self, at)));
  }

  addDocument(path: string, contents: Contents): void {
    // Two calls that are under way may both have asked for it.
    if (this.#documents.has(path)) return;
    fillDocument(
      this.withPath(path, (self, at) => checked(core.hm_reader_add_document(self, at, ERROR))),
      contents,
    );
    this.#documents.add(path);
  }

  #addImage(path: string, image: ImageSource): void {
    const size = imageSize(image);
    this.withPath(path, (self, at) =>
      checked(core.hm_reader_add_image(self, at, c.putPixels(size), ERROR)),
    );
    this.#images.set(path, image);
  }

  #addPixels(path: string, region: c.Region, mayUseKey: boolean): void {
    const image = this.#images.get(path) as ImageSource;
    withScratch(() => {
      const { pixels, x, y } = putImagePart(mayUseKey ? storedColours(image) : image, region);
      this.withPath(path, (self, at) =>
        checked(core.hm_reader_add_pixels(self, at, x, y, pixels, ERROR)),
      );
    });
  }

  #addInflated(path: string, bytes: Uint8Array): void {
    withScratch(() => {
      const given = putBytes(bytes);
      this.withPath(path, (self, at) =>
        checked(core.hm_reader_add_inflated(self, at, given, bytes.length, ERROR)),
      );
    });
  }

  #refuse(path: string, { code, line = 0, message }: HitmaskError & { line?: number }): void {
    const number = ERROR_CODES.indexOf(code) + 1;
    // The reader puts the path first itself.
    const cause = message.startsWith(`${path}: `) ? message.slice(path.length + 2) : message;
    this.withPath(path, (self, at) =>
      withText(cause, (text) =>
        checked(core.hm_reader_refuse(self, at, number, line, text, ERROR)),
      ),
    );
  }

  supply(need: Need, supply: Supply): void {
    const { kind, path } = need;
    try {
      if (supply instanceof HitmaskError) throw supply;
      if (kind === 'document') this.addDocument(path, supply as Contents);
      else if (kind === 'image') this.#addImage(path, supply as ImageSource);
      else this.#addInflated(path, supply as Uint8Array);
    } catch (error) {
      if (!(error instanceof HitmaskError)) throw error;
      this.#refuse(path, error);
      if (!need.bytes) this.refused.set(path, need);
    }
  }

  #copyNeed(need: c.Need): Need {
    const path = readText(need.path);
    const warn = (cause: string): void => {
      this.withPath(path, (self, at) =>
        withText(cause, (text) => checked(core.hm_reader_warn(self, at, 0, text, ERROR))),
      );
    };
    const bytes = need.bytes
      ? heapBytes().slice(need.bytes, need.bytes + need.byteCount)
      : undefined;
    const compression = readText(need.compression);
    return {
      kind: KINDS[need.kind],
      path,
      bytes,
      compression,
      inflatedCount: need.inflatedCount,
      warn,
    };
  }

  /** Makes a core call again and again, until it lacks nothing. */
  *#complete(call: () => number, mayUseKey = true): Steps<number> {
    for (;;) {
      const result = call();
      if (readWord(ERROR) !== c.HM_ERROR_NEEDS) return checked(result);
      takeErrorCode();
      const length = core.hm_reader_need_count(this.self);
      const all = Array.from({ length }, (_, i) => c.readNeed(core.hm_reader_need(this.self, i)));
      const needs = all
        .filter(({ kind }) => kind !== c.HM_NEED_PIXELS)
        .map((need) => this.#copyNeed(need));
      if (needs.length === 0) {
        for (const { path, region } of all) this.#addPixels(readText(path), region, mayUseKey);
      } else {
        for (const { path } of needs) this.#documents.delete(path);
        const supplies = yield needs;
        needs.forEach((need, i) => this.supply(need, supplies[i]));
      }
    }
  }

  *#withDocument(
    value: unknown,
    call: (document: number) => number,
    mayUseKey = true,
  ): Steps<number> {
    const document = checked(core.hm_document_new(ERROR));
    try {
      fillDocument(document, contentsOf(value));
      return yield* this.#complete(() => call(document), mayUseKey);
    } finally {
      core.hm_document_free(document);
    }
  }

  *describe(kind: 'atlas' | 'map', path: string): Steps<unknown> {
    const call = kind === 'map' ? core.hm_reader_describe_map : core.hm_reader_describe_atlas;
    return readTree(
      yield* this.#complete(() => this.withPath(path, (self, at) => call(self, at, ERROR))),
    );
  }

  #make(written: object, mayUseKey = true): Steps<number> {
    const make = (document: number): number => core.hm_reader_shape(this.self, document, 0, ERROR);
    return this.#withDocument(written, make, mayUseKey);
  }

  /** A shape as a query writes it. */
  *shape(written: object): Steps<Shape> {
    return adopt(yield* this.#make(written));
  }

  /** The same, with its placement. */
  *placedShape(written: object): Steps<Member> {
    let pose = poseMake(null);
    const make = (document: number): number =>
      withScratch(() => {
        const at = scratch(c.SIZEOF_POSE);
        const shape = core.hm_reader_shape(this.self, document, at, ERROR);
        pose = c.readPose(at);
        return shape;
      });
    const shape = adopt(yield* this.#withDocument(written, make));
    return { shape, pose };
  }

  /** The same as `shape`, for an image or a frame. */
  *mask(written: Record<string, unknown>): Steps<Mask> {
    return adoptMask(yield* this.#make(written, written.key !== undefined));
  }

  *query(written: unknown): Steps<unknown> {
    return readTree(
      yield* this.#withDocument(written, (document) =>
        core.hm_reader_query(this.self, document, ERROR),
      ),
    );
  }

  /** The address of a map that is already loaded. */
  map(path: string): number {
    return this.withPath(path, (self, at) => checked(core.hm_reader_map(self, at, ERROR)));
  }
}
