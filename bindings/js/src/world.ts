import { putPose, putPoses, putVec, toLimit } from './arguments.js';
import { bits, choice, list, onlyKeys, whole } from './check.js';
import { core } from './core.js';
import * as c from './generated/c.js';
import {
  ERROR,
  checked,
  fetchStruct,
  listAll,
  putDoubles,
  readArray,
  readWide,
  readWord,
  scratch,
  withScratch,
} from './memory.js';
import { Owner, releaser } from './owner.js';
import { readDistance, readHit } from './results.js';
import { type Shape, addressOf, adopt } from './shape.js';
import { Slots } from './slots.js';
import type { PoseLayout, PoseLike, Poses, Vec, VecLike } from './types.js';
import type * as w from './world-types.js';
import {
  FLAG_NAMES,
  flagBits,
  flagsFromBits,
  putFilter,
  putSlideOptions,
  readBodyHit,
  readSlide,
  toId,
} from './world-values.js';

/** In the order of the C library's HM_EVENT values. */
const EVENT_KINDS = ['began', 'ended', 'entered', 'exited'];
const BODY_KEYS = [...FLAG_NAMES, 'layers', 'ignores', 'user'];
const worldReleaser = releaser(core.hm_world_free);

function newWorld(options: w.WorldOptions): number {
  onlyKeys(options, 'options', ['maxPairs', 'countTouching']);
  const maxPairs = whole(options.maxPairs ?? 0, 'maxPairs', 0);
  return withScratch(() =>
    checked(core.hm_world_new(c.putWorldOptions({ ...options, maxPairs }), ERROR)),
  );
}

/** Runs a core call that gives an array and writes its length. */
function borrowed(call: (count: number) => number): { at: number; count: number } {
  return withScratch(() => {
    const count = scratch(4);
    return { at: call(count), count: readWord(count) };
  });
}

/** Runs a core call that gives a body and fills a struct about it. */
function findBody<T>(size: number, read: (at: number) => T, call: (result: number) => bigint) {
  return withScratch(() => {
    const result = scratch(size);
    const id = Number(checked(call(result)));
    return id ? { id, ...read(result) } : null;
  });
}

/** Any number of bodies: their pairs, events and queries. `User` is the type of a body's `user`. */
export class World<User = unknown> extends Owner {
  readonly #slots = new Slots<User>();

  constructor(options: w.WorldOptions = {}) {
    super(newWorld(options), worldReleaser);
  }

  get #self(): number {
    return this.address('the world');
  }

  #record(id: w.BodyId): c.Body {
    return fetchStruct(c.SIZEOF_BODY, c.readBody, (body) =>
      core.hm_world_body(this.#self, toId(id), body, ERROR),
    );
  }

  #user(slot: number): User {
    return this.#slots.users[slot] as User;
  }

  get bodyCount(): number {
    return core.hm_world_body_count(this.#self);
  }

  add(shape: Shape, pose?: PoseLike, options: w.BodyOptions<User> = {}): w.BodyId {
    onlyKeys(options, 'options', BODY_KEYS);
    const { user } = options;
    const id = withScratch(() => {
      const at = putPose(pose, 'pose');
      const written = c.putBodyOptions({
        flags: flagBits(options, true),
        layers: bits(options.layers ?? 0, 'layers'),
        ignores: bits(options.ignores ?? 0, 'ignores'),
        user: this.#slots.next,
      });
      return checked(core.hm_world_add(this.#self, addressOf(shape, 'shape'), at, written, ERROR));
    });
    this.#slots.take(shape, user);
    return Number(id);
  }

  remove(id: w.BodyId): void {
    const slot = this.#record(id).user;
    checked(core.hm_world_remove(this.#self, toId(id), ERROR));
    this.#slots.remove(slot);
  }

  /** Whether this id names a body that has not been removed. */
  has(id: w.BodyId): boolean {
    return withScratch(
      () => core.hm_world_body(this.#self, toId(id), scratch(c.SIZEOF_BODY), 0) !== 0,
    );
  }

  body(id: w.BodyId): w.Body<User> {
    const { shape, pose, user: slot, flags, layers, ignores } = this.#record(id);
    let held = this.#slots.shapes[slot];
    if (!held || held.freed) held = this.#slots.shapes[slot] = adopt(core.hm_shape_retain(shape));
    return { shape: held, user: this.#user(slot), pose, layers, ignores, ...flagsFromBits(flags) };
  }

  /** Moves one body, or a whole frame of them at once. One bad id or pose moves nothing. */
  move(id: w.BodyId, pose: PoseLike): void;
  move(ids: ArrayLike<w.BodyId>, poses: Poses, layout?: PoseLayout): void;
  move(ids: w.BodyId | ArrayLike<w.BodyId>, poses: PoseLike | Poses, layout?: PoseLayout): void {
    this.#place(core.hm_world_move, ids, poses, layout);
  }

  /** A move that a fast body is not swept along, and that carries no rider. */
  teleport(id: w.BodyId, pose: PoseLike): void;
  teleport(ids: ArrayLike<w.BodyId>, poses: Poses, layout?: PoseLayout): void;
  teleport(
    ids: w.BodyId | ArrayLike<w.BodyId>,
    poses: PoseLike | Poses,
    layout?: PoseLayout,
  ): void {
    this.#place(core.hm_world_teleport, ids, poses, layout);
  }

  #place(
    call: typeof core.hm_world_move,
    ids: w.BodyId | ArrayLike<w.BodyId>,
    poses: PoseLike | Poses,
    layout: PoseLayout = 'matrix',
  ): void {
    const one = typeof ids === 'number';
    const all = one ? [ids] : list(ids, 'ids');
    const count = all.length;
    withScratch(() => {
      const written = putDoubles(all);
      core.hm_js_unpack_ids(written, count);
      const at = one
        ? putPose(poses as PoseLike, 'pose')
        : putPoses(list(poses as ArrayLike<unknown>, 'poses') as Poses, count, layout, 'poses');
      checked(call(this.#self, written, at, count, ERROR));
    });
  }

  /** Keeps the body's id and its contacts, as the other setters do. */
  setShape(id: w.BodyId, shape: Shape): void {
    checked(core.hm_world_set_shape(this.#self, toId(id), addressOf(shape, 'shape'), ERROR));
    this.#slots.shapes[this.#record(id).user] = shape;
  }

  setLayers(id: w.BodyId, layers: number, ignores = 0): void {
    const [on, off] = [bits(layers, 'layers'), bits(ignores, 'ignores')];
    checked(core.hm_world_set_layers(this.#self, toId(id), on, off, ERROR));
  }

  /** Turns the given flags on or off, and leaves the others. */
  setFlags(id: w.BodyId, flags: w.BodyFlags): void {
    onlyKeys(flags, 'flags', FLAG_NAMES);
    for (const on of [true, false]) {
      const chosen = flagBits(flags, on);
      checked(core.hm_world_set_flags(this.#self, toId(id), chosen, Number(on), ERROR));
    }
  }

  setUser(id: w.BodyId, user: User): void {
    this.#slots.users[this.#record(id).user] = user;
  }

  /** Once a frame: finds the pairs and events, which stay readable until the next update. */
  update(): void {
    checked(core.hm_world_update(this.#self, ERROR));
    this.#slots.updated();
  }

  /** Every pair that overlaps, once, as ids side by side: a, b, a, b. The array is yours to keep. */
  pairs(): Float64Array {
    const { at, count } = borrowed((length) => core.hm_world_pairs(this.#self, length));
    const halves = new Uint32Array(core.memory.buffer, at, count * 4);
    const ids = new Float64Array(count * 2);
    for (let i = 0; i < ids.length; i++) ids[i] = halves[2 * i] + halves[2 * i + 1] * 2 ** 32;
    return ids;
  }

  /** The `user` values of those pairs, in the same order. */
  pairUsers(): User[] {
    const { at, count } = borrowed((length) => core.hm_world_pair_users(this.#self, length));
    const halves = new Int32Array(core.memory.buffer, at, count * 4);
    const [users, bySlot] = [new Array<User>(count * 2), this.#slots.users];
    for (let i = 0; i < count * 2; i++) users[i] = bySlot[halves[2 * i]] as User;
    return users;
  }

  /** The events of one kind. Swept begins come first, earliest first. */
  events(kind: w.EventKind): w.WorldEvent<User>[] {
    const index = choice(kind, 'kind', EVENT_KINDS);
    const { at, count } = borrowed((length) => core.hm_world_events(this.#self, index, length));
    return readArray(at, count, c.SIZEOF_EVENT, (address) => {
      const event = c.readEvent(address);
      return { ...event, userA: this.#user(event.userA), userB: this.#user(event.userB) };
    });
  }

  /** The bodies at a point. On the line between flush bodies, it is in just one of them. */
  atPoint(point: VecLike, filter?: w.Filter): w.BodyId[] {
    return listAll(8, readWide, (ids, room) =>
      core.hm_world_at_point(
        this.#self,
        putVec(point, 'point'),
        putFilter(filter),
        ids,
        room,
        ERROR,
      ),
    );
  }

  /** The bodies that overlap a shape. */
  overlapping(shape: Shape, pose?: PoseLike, filter?: w.Filter): w.BodyId[] {
    return listAll(8, readWide, (ids, room) =>
      core.hm_world_overlapping(...this.#probe(shape, pose), putFilter(filter), ids, room, ERROR),
    );
  }

  /** The bodies that a shape contains. */
  within(shape: Shape, pose?: PoseLike, filter?: w.Filter): w.BodyId[] {
    return listAll(8, readWide, (ids, room) =>
      core.hm_world_within(...this.#probe(shape, pose), putFilter(filter), ids, room, ERROR),
    );
  }

  /** The body nearest to a shape, as b, no further than `limit`. */
  nearest(
    shape: Shape,
    pose?: PoseLike,
    limit = Infinity,
    filter?: w.Filter,
  ): w.BodyDistance | null {
    return findBody(c.SIZEOF_DISTANCE_RESULT, readDistance, (result) => {
      const probe = this.#probe(shape, pose);
      return core.hm_world_nearest(...probe, toLimit(limit), putFilter(filter), result, ERROR);
    });
  }

  /** The first body that a ray hits. */
  ray(from: VecLike, move: VecLike, filter?: w.Filter): w.BodyHit | null {
    return findBody(c.SIZEOF_HIT, readHit, (hit) =>
      core.hm_world_ray(...this.#ray(from, move, filter), hit, ERROR),
    );
  }

  /** Every body that a ray hits, earliest first. */
  rayAll(from: VecLike, move: VecLike, filter?: w.Filter): w.BodyHit[] {
    return listAll(c.SIZEOF_BODY_HIT, readBodyHit, (hits, room) =>
      core.hm_world_ray_all(...this.#ray(from, move, filter), hits, room, ERROR),
    );
  }

  /** The first body that a moving shape hits. */
  sweep(shape: Shape, pose: PoseLike, move: VecLike, filter?: w.Filter): w.BodyHit | null {
    return findBody(c.SIZEOF_HIT, readHit, (hit) => {
      const probe = this.#probe(shape, pose);
      return core.hm_world_sweep(...probe, putVec(move, 'move'), putFilter(filter), hit, ERROR);
    });
  }

  /** Every body that a moving shape hits, earliest first. */
  sweepAll(shape: Shape, pose: PoseLike, move: VecLike, filter?: w.Filter): w.BodyHit[] {
    return listAll(c.SIZEOF_BODY_HIT, readBodyHit, (hits, room) => {
      const [probe, by] = [this.#probe(shape, pose), putVec(move, 'move')];
      return core.hm_world_sweep_all(...probe, by, putFilter(filter), hits, room, ERROR);
    });
  }

  #probe(shape: Shape, pose: PoseLike): [number, number, number] {
    return [this.#self, addressOf(shape, 'shape'), putPose(pose, 'pose')];
  }

  #ray(from: VecLike, move: VecLike, filter?: w.Filter): [number, number, number, number] {
    return [this.#self, putVec(from, 'from'), putVec(move, 'move'), putFilter(filter)];
  }

  /** Moves a body as far as it can go, sliding along what it hits. */
  slide(id: w.BodyId, move: VecLike, options: w.SlideOptions = {}): w.Slide {
    return fetchStruct(c.SIZEOF_SLIDE_RESULT, readSlide, (result) => {
      const [by, written] = [putVec(move, 'move'), putSlideOptions(options)];
      return core.hm_world_slide(this.#self, toId(id), by, written, result, ERROR);
    });
  }

  /** Moves a body out of everything that blocks it, and gives the move: (0, 0) if it was free. */
  unstick(id: w.BodyId, options: w.SlideOptions = {}): Vec {
    return fetchStruct(c.SIZEOF_VEC, c.readVec, (moved) =>
      core.hm_world_unstick(this.#self, toId(id), putSlideOptions(options), moved, ERROR),
    );
  }
}
