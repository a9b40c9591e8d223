import { isObject, onlyKeys, record, refuse, text, whole } from '../check.js';
import { HitmaskError } from '../error.js';
import { SOLIDITY_KEYS, type Sheet, type Solidity, writtenSolidity } from '../masks.js';
import type { Mask, Member } from '../shape.js';
import { type Atlas, loadAtlas } from './atlas.js';
import { type MapDescription, TiledMap } from './map.js';
import { type Answer, type Query, type QueryShape, answer } from './query.js';
import { type Need, Session, type Steps, type Supply } from './session.js';

/** Lower limits, for files that are not trusted. */
export interface ReaderLimits {
  /** In one image. */
  maxPixels?: number;
  /** In all of a map's layers. */
  maxCells?: number;
}

export interface LoadMaskOptions extends Solidity {
  /** With `frame`, one frame of a sprite sheet. */
  sheet?: Sheet;
  frame?: number;
}

/** Opens, parses and decodes for a reader. A `HitmaskError` that it throws names the cause. */
export type Host = (need: Need) => Supply | Promise<Supply>;

function writtenSheet(sheet: Sheet): object {
  onlyKeys(sheet, 'sheet', ['columns', 'rows', 'cellWidth', 'cellHeight', 'margin', 'spacing']);
  const { columns, rows, cellWidth, cellHeight, margin, spacing } = sheet;
  const grid = (columns ?? rows) ? [columns, rows] : undefined;
  return {
    grid,
    cell: (cellWidth ?? cellHeight) ? [cellWidth, cellHeight] : undefined,
    margin,
    spacing,
  };
}

/** A path, or a `URL`. */
export type Path = string | { href: string };

const pathOf = (path: Path): string => text(isObject(path) ? path.href : path, 'path');

/** Knows what the formats mean, and loads each file once. `Assets` is one with a host built in. */
export class Reader {
  readonly #session: Session;
  readonly #host: Host;
  readonly #underWay = new Map<string, Promise<Supply>>();
  readonly #again: Need[] = [];
  /** Every call waits for the files that are being tried again. */
  readonly #retries = new Set<Promise<void>>();

  constructor(host: Host, limits: ReaderLimits = {}) {
    if (typeof host !== 'function') refuse('host', 'a function', host);
    onlyKeys(limits, 'options', ['maxPixels', 'maxCells']);
    this.#host = host;
    this.#session = new Session({
      maxPixels: whole(limits.maxPixels ?? 0, 'maxPixels', 0),
      maxCells: whole(limits.maxCells ?? 0, 'maxCells', 0),
    });
  }

  /** What was skipped or assumed so far, each once, as "file:line: cause". */
  get warnings(): string[] {
    return this.#session.warnings;
  }

  /** Every file that was loaded, or that one of them names. */
  get paths(): string[] {
    return this.#session.paths;
  }

  /** Frees what it holds now. Its shapes and atlases stay valid, but its maps do not. */
  free(): void {
    this.#session.free();
  }

  /** Has the next call ask again for the files that could not be had. */
  protected retry(): void {
    this.#again.push(...this.#session.refused.values());
    this.#session.refused.clear();
  }

  async #ask(need: Need): Promise<Supply> {
    try {
      return await this.#host(need);
    } catch (cause) {
      return cause instanceof HitmaskError
        ? cause
        : new HitmaskError('file', `cannot be opened: ${String(cause)}`);
    }
  }

  /** Calls that are under way together share one fetch of a file. */
  #meet(need: Need): Promise<Supply> {
    const key = `${need.kind} ${need.path}`;
    const supply =
      this.#underWay.get(key) ?? this.#ask(need).finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, supply);
    return supply;
  }

  async #run<T>(steps: Steps<T>): Promise<T> {
    for (const need of this.#again.splice(0)) {
      const retry: Promise<void> = this.#meet(need)
        .then((supply) => this.#session.supply(need, supply))
        .finally(() => this.#retries.delete(retry));
      this.#retries.add(retry);
    }
    if (this.#retries.size > 0) await Promise.all(this.#retries);
    let step = steps.next();
    while (!step.done)
      step = steps.next(await Promise.all(step.value.map((need) => this.#meet(need))));
    return step.value;
  }

  /** The mask of an image file, or of one frame of a sheet. */
  async mask(path: Path, options: LoadMaskOptions = {}): Promise<Mask> {
    onlyKeys(options, 'options', [...SOLIDITY_KEYS, 'sheet', 'frame']);
    const part = { ...writtenSheet(options.sheet ?? {}), frame: options.frame };
    return this.#run(
      this.#session.mask({ image: pathOf(path), ...writtenSolidity(options), ...part }),
    );
  }

  /** An atlas in any format, with a mask for every frame. */
  async atlas(path: Path, options: Solidity = {}): Promise<Atlas> {
    return this.#run(loadAtlas(this.#session, pathOf(path), options));
  }

  /** A Tiled map, with its tilesets and templates. */
  async map(path: Path): Promise<TiledMap> {
    const described = await this.#run(this.#session.describe('map', pathOf(path)));
    return new TiledMap(described as MapDescription, this.#session, (steps) => this.#run(steps));
  }

  /** Any shape as a query writes it, and its pose. */
  async shape(shape: QueryShape): Promise<Member> {
    return this.#run(this.#session.placedShape(record(shape, 'shape')));
  }

  /** Answers as `hitmask query` does, for shapes that name files too. */
  async query(query: Query): Promise<Answer> {
    return this.#run(answer(this.#session, query));
  }
}
