import { putPose, putVec } from './arguments.js';
import { Bodies, type BodyTable } from './bodies.js';
import { bits, choice, onlyKeys, refuse, toBytes, whole } from './check.js';
import { idColumn } from './columns.js';
import { core } from './core.js';
import * as c from './generated/c.js';
import {
  ERROR,
  checkMayChange,
  checked,
  fetchStruct,
  heapWords,
  lookFor,
  putBytes,
  readArray,
  readWord,
  scratch,
  takeBytes,
  withScratch,
} from './memory.js';
import { releaser } from './owner.js';
import { withMembers } from './results.js';
import { type Shape, addressOf, borrow } from './shape.js';
import { Snapshot } from './snapshot.js';
import type { Out, PoseLayout, PoseLike, Poses, Vec, VecLike, Vecs } from './types.js';
import * as loop from './world-loop.js';
import { WorldQueries } from './world-queries.js';
import type * as w from './world-types.js';
import {
  FLAG_NAMES,
  SLIDE_KEYS,
  fillSlide,
  flagBits,
  flagsFromBits,
  putSlideOptions,
  readPushOut,
  toId,
} from './world-values.js';

/** In the order of the C library's HM_EVENT values. */
const EVENT_KINDS = ['began', 'ended', 'entered', 'exited'];
const BODY_KEYS = [...FLAG_NAMES, 'layers', 'ignores', 'user'];
const NO_OPTIONS = {};
const worldReleaser = releaser(core.hm_world_free);

/** What `fromBytes` gives the constructor in place of options. */
class Loaded {
  constructor(readonly address: number) {}
}

function putWorldOptions(options: w.WorldOptions): number {
  return c.putWorldOptions({ ...options, maxPairs: whole(options.maxPairs ?? 0, 'maxPairs', 0) });
}

function newWorld(options: w.WorldOptions): number {
  if (options instanceof Loaded) return options.address;
  onlyKeys(options, 'options', ['maxPairs', 'countTouching']);
  return withScratch(() => checked(core.hm_world_new(putWorldOptions(options), ERROR)));
}

/** Runs a core call that gives an array and writes its length. */
function borrowed(call: (count: number) => number): { at: number; count: number } {
  return withScratch(() => {
    const count = scratch(4);
    return { at: call(count), count: readWord(count) };
  });
}

/** A whole number is also the core's user value, so that it is in the world's bytes. */
const storedUser = (user: unknown): number =>
  Number.isSafeInteger(user) ? Math.max(user as number, 0) : 0;

function snapshotAddress(snapshot: unknown): number {
  if (!(snapshot instanceof Snapshot)) refuse('snapshot', 'a Snapshot', snapshot);
  return snapshot.address('the snapshot');
}

/** Any number of bodies: their pairs, events and queries. `User` is the type of a body's `user`. */
export class World<User = unknown> extends WorldQueries {
  readonly #bodies = new Bodies<User>();

  constructor(options: w.WorldOptions = {}) {
    super(newWorld(options), worldReleaser);
  }

  /** The world that `toBytes` wrote. Each `user` is its whole number if it had one, and else 0. */
  static fromBytes<User = number>(
    bytes: ArrayBufferView | ArrayBuffer,
    options: Pick<w.WorldOptions, 'maxPairs'> = {},
  ): World<User> {
    onlyKeys(options, 'options', ['maxPairs']);
    const given = toBytes(bytes, 'bytes');
    const address = withScratch(() =>
      checked(
        core.hm_world_from_bytes(putBytes(given), given.length, putWorldOptions(options), ERROR),
      ),
    );
    const world = new World<User>(new Loaded(address) as w.WorldOptions);
    for (const id of world.bodies())
      world.#bodies.set(id, undefined, world.#record(id).user as User);
    return world;
  }

  get #self(): number {
    return this.address('the world');
  }

  /** The address for a call that changes the world. */
  get #changing(): number {
    checkMayChange();
    return this.#self;
  }

  #record(id: w.BodyId): c.Body {
    return fetchStruct(c.SIZEOF_BODY, c.readBody, (body) =>
      core.hm_world_body(this.#self, toId(id), body, ERROR),
    );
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
        user: storedUser(user),
      });
      const added = core.hm_world_add(
        this.#changing,
        addressOf(shape, 'shape'),
        at,
        written,
        ERROR,
      );
      return Number(checked(added));
    });
    this.#bodies.set(id, shape, user);
    return id;
  }

  remove(id: w.BodyId): void {
    checked(core.hm_world_remove(this.#changing, toId(id), ERROR));
    this.#bodies.remove(id);
  }

  /** Whether this id names a body that has not been removed. */
  has(id: w.BodyId): boolean {
    return withScratch(
      () => core.hm_world_body(this.#self, toId(id), scratch(c.SIZEOF_BODY), 0) !== 0,
    );
  }

  body(id: w.BodyId): w.Body<User> {
    const { shape: address, pose, flags, layers, ignores } = this.#record(id);
    const user = this.#bodies.user(id);
    let shape = this.#bodies.shape(id);
    if (!shape || shape.freed) this.#bodies.set(id, (shape = borrow(address)), user);
    return { shape, user, pose, layers, ignores, ...flagsFromBits(flags) };
  }

  /** Moves one body, or a whole frame of them at once. One bad id or pose moves nothing. */
  move(id: w.BodyId, pose: PoseLike): void;
  move(ids: ArrayLike<w.BodyId>, poses: Poses, layout?: PoseLayout): void;
  move(ids: w.BodyId | ArrayLike<w.BodyId>, poses: PoseLike | Poses, layout?: PoseLayout): void {
    withScratch(loop.place, this.#changing, core.hm_world_move, ids, poses, layout);
  }

  /** A move that a fast body is not swept along, and that carries no rider. */
  teleport(id: w.BodyId, pose: PoseLike): void;
  teleport(ids: ArrayLike<w.BodyId>, poses: Poses, layout?: PoseLayout): void;
  teleport(
    ids: w.BodyId | ArrayLike<w.BodyId>,
    poses: PoseLike | Poses,
    layout?: PoseLayout,
  ): void {
    withScratch(loop.place, this.#changing, core.hm_world_teleport, ids, poses, layout);
  }

  /** Keeps the body's id and its contacts, as the other setters do. */
  setShape(id: w.BodyId, shape: Shape): void {
    checked(core.hm_world_set_shape(this.#changing, toId(id), addressOf(shape, 'shape'), ERROR));
    this.#bodies.set(id, shape, this.#bodies.user(id));
  }

  setLayers(id: w.BodyId, layers: number, ignores = 0): void {
    const [on, off] = [bits(layers, 'layers'), bits(ignores, 'ignores')];
    checked(core.hm_world_set_layers(this.#changing, toId(id), on, off, ERROR));
  }

  /** Turns the given flags on or off, and leaves the others. */
  setFlags(id: w.BodyId, flags: w.BodyFlags): void {
    onlyKeys(flags, 'flags', FLAG_NAMES);
    for (const on of [true, false]) {
      const chosen = flagBits(flags, on);
      checked(core.hm_world_set_flags(this.#changing, toId(id), chosen, Number(on), ERROR));
    }
  }

  setUser(id: w.BodyId, user: User): void {
    checked(core.hm_world_set_user(this.#changing, toId(id), BigInt(storedUser(user)), ERROR));
    this.#bodies.set(id, this.#bodies.shape(id), user);
  }

  /** While `on`, the two make no pair and do not block each other's slides. */
  ignorePair(a: w.BodyId, b: w.BodyId, on = true): void {
    checked(core.hm_world_ignore_pair(this.#changing, toId(a), toId(b), on ? 1 : 0, ERROR));
  }

  /** Once a frame: finds the pairs and events, which stay readable until the next update. */
  update(): void {
    checked(core.hm_world_update(this.#changing, ERROR));
    this.#bodies.updated();
  }

  /** Every pair that overlaps, once, as ids side by side: a, b, a, b. The array is yours to keep. */
  pairs(): Float64Array {
    const { at, count } = borrowed((length) => core.hm_world_pairs(this.#self, length));
    return idColumn(undefined, at, 8, 2 * count);
  }

  /** The `user` values of those pairs, in the same order. */
  pairUsers(): User[] {
    const { at, count } = borrowed((length) => core.hm_world_pairs(this.#self, length));
    const [users, halves, bodies] = [new Array<User>(count * 2), heapWords(), this.#bodies];
    for (let i = 0, low = at >> 2; i < count * 2; i++, low += 2) {
      users[i] = bodies.user(halves[low] + halves[low + 1] * 2 ** 32);
    }
    return users;
  }

  #withUsers<T extends { a: number; b: number }>(
    event: T,
  ): Omit<T, 'userA' | 'userB'> & { userA: User; userB: User } {
    return { ...event, userA: this.#bodies.user(event.a), userB: this.#bodies.user(event.b) };
  }

  /** The events of one kind. Swept begins come first, earliest first. */
  events(kind: w.EventKind): w.WorldEvent<User>[] {
    const index = choice(kind, 'kind', EVENT_KINDS);
    const { at, count } = borrowed((length) => core.hm_world_events(this.#self, index, length));
    return readArray(at, count, c.SIZEOF_EVENT, (event) => this.#withUsers(c.readEvent(event)));
  }

  /** The begins or ends of each member, for pairs in which a body has `reportMembers`. */
  memberEvents(kind: 'began' | 'ended'): w.MemberEvent<User>[] {
    const index = choice(kind, 'kind', EVENT_KINDS.slice(0, 2));
    const { at, count } = borrowed((length) =>
      core.hm_world_member_events(this.#self, index, length),
    );
    return readArray(at, count, c.SIZEOF_MEMBER_EVENT, (event) =>
      withMembers<w.MemberEvent<User>>(this.#withUsers(c.readMemberEvent(event))),
    );
  }

  /** The details of a pair or a begin. Null if the two are apart. */
  contact(a: w.BodyId, b: w.BodyId): w.Contact | null {
    const read = (at: number): w.Contact => withMembers<w.Contact>(c.readContact(at));
    return lookFor(c.SIZEOF_CONTACT, read, (contact) =>
      core.hm_world_contact(this.#self, toId(a), toId(b), contact, ERROR),
    );
  }

  /** Moves a body as far as it can go, sliding along what it hits. */
  slide(id: w.BodyId, move: VecLike, options?: w.SlideOptions): w.Slide;
  slide(
    id: w.BodyId,
    move: VecLike,
    options: w.SlideOptions | undefined,
    out: Out<w.ReusedSlide>,
  ): w.ReusedSlide;
  slide(id: w.BodyId, move: VecLike, options?: w.SlideOptions, out?: Out<w.ReusedSlide>): w.Slide {
    return withScratch(loop.slide, this.#changing, id, move, options, out);
  }

  /** Slides each body in turn. On failure none has moved. */
  slideBatch(
    ids: ArrayLike<w.BodyId>,
    moves: Vecs,
    options?: w.SlideOptions,
    out?: Out<w.Slides>,
  ): w.Slides {
    return withScratch(loop.slideBatch, this.#changing, ids, moves, options, out);
  }

  /** What `slide` would give, if need be with another shape or pose. Nothing changes. */
  trySlide(id: w.BodyId, move: VecLike, options: w.TrySlideOptions = {}): w.Slide {
    return fetchStruct(c.SIZEOF_SLIDE_RESULT, fillSlide, (result) => {
      const written = putSlideOptions(options, [...SLIDE_KEYS, 'shape', 'pose']);
      const { shape, pose } = options;
      const [other, at] = [shape ? addressOf(shape, 'shape') : 0, pose ? putPose(pose, 'pose') : 0];
      return core.hm_world_try_slide(
        this.#changing,
        toId(id),
        other,
        at,
        putVec(move, 'move'),
        written,
        result,
        ERROR,
      );
    });
  }

  /** Moves a body out of everything that blocks it, or finds that it is crushed. */
  pushOut(id: w.BodyId, options?: w.SlideOptions): w.PushOut {
    return fetchStruct(c.SIZEOF_PUSH_OUT_RESULT, readPushOut, (result) =>
      core.hm_world_push_out(this.#changing, toId(id), putSlideOptions(options), result, ERROR),
    );
  }

  /** `pushOut`, giving only the move: (0, 0) if it was free. */
  unstick(id: w.BodyId, options?: w.SlideOptions): Vec {
    return fetchStruct(c.SIZEOF_VEC, c.readVec, (moved) =>
      core.hm_world_unstick(this.#changing, toId(id), putSlideOptions(options), moved, ERROR),
    );
  }

  /** Makes each move, and pushes overlapping bodies apart, never into walls. Gives each x and y. */
  separate(
    ids: ArrayLike<w.BodyId>,
    moves?: Vecs | null,
    options: w.SeparateOptions = NO_OPTIONS,
    out?: Float64Array,
  ): Float64Array {
    return withScratch(loop.separate, this.#changing, ids, moves, options, out);
  }

  /** Replaces what the snapshot held, and gives it. Reuse snapshots, as in a ring. */
  save(snapshot = new Snapshot()): Snapshot {
    checked(core.hm_world_save(this.#changing, snapshotAddress(snapshot), ERROR));
    snapshot.bodies = this.#bodies.save();
    return snapshot;
  }

  /** Afterwards the same calls give the same results as they did after the save. */
  restore(snapshot: Snapshot): void {
    checked(core.hm_world_restore(this.#changing, snapshotAddress(snapshot), ERROR));
    this.#bodies.restore(snapshot.bodies as BodyTable<User>);
  }

  /** What the last restore changed in editable shapes, for redrawing. */
  restoredRegions(): w.ShapeRegion[] {
    const { at, count } = borrowed((length) => core.hm_world_restored_regions(this.#self, length));
    const regions = readArray(at, count, c.SIZEOF_SHAPE_REGION, c.readShapeRegion);
    return regions.map(({ shape, region }) => ({ shape: borrow(shape), region }));
  }

  /** A hash of the state, the same on every platform, to detect a desync. */
  checksum(): number {
    return Number(checked(core.hm_world_checksum(this.#changing, ERROR)));
  }

  /** For a saved game, a late joiner or a worker. `World.fromBytes` reads them. */
  toBytes(): Uint8Array {
    return takeBytes((at, room) => core.hm_world_to_bytes(this.#self, at, room, ERROR));
  }
}
