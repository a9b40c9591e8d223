// The JavaScript values of a world's bodies. The core holds none of them, so a checksum does not
// depend on them.
import type { Shape } from './shape.js';
import type { BodyId } from './world-types.js';

/** An id is a small slot number above a generation, as the byte format fixes it. */
const IDS_PER_SLOT = 2 ** 27;
const slotOf = (id: BodyId): number => Math.floor(id / IDS_PER_SLOT);

/** The arrays are by slot. */
export interface BodyTable<User> {
  ids: BodyId[];
  shapes: (Shape | undefined)[];
  users: (User | undefined)[];
  /** The users of the bodies removed since the last update, and of those that it told of. */
  removed: Map<BodyId, User | undefined>;
  reported: Map<BodyId, User | undefined>;
}

export class Bodies<User> {
  #table: BodyTable<User> = {
    ids: [],
    shapes: [],
    users: [],
    removed: new Map(),
    reported: new Map(),
  };
  /** A snapshot holds the table, so it is copied before the next change. */
  #isShared = false;

  #own(): BodyTable<User> {
    if (this.#isShared) {
      const { ids, shapes, users, removed, reported } = this.#table;
      this.#table = {
        ids: ids.slice(),
        shapes: shapes.slice(),
        users: users.slice(),
        removed: new Map(removed),
        reported,
      };
      this.#isShared = false;
    }
    return this.#table;
  }

  save(): BodyTable<User> {
    this.#isShared = true;
    return this.#table;
  }

  restore(table: BodyTable<User>): void {
    this.#isShared = true;
    this.#table = table;
  }

  set(id: BodyId, shape: Shape | undefined, user: User | undefined): void {
    const [table, slot] = [this.#own(), slotOf(id)];
    table.ids[slot] = id;
    table.shapes[slot] = shape;
    table.users[slot] = user;
  }

  remove(id: BodyId): void {
    const [table, slot] = [this.#own(), slotOf(id)];
    table.removed.set(id, table.users[slot]);
    table.ids[slot] = 0;
    table.shapes[slot] = table.users[slot] = undefined;
  }

  updated(): void {
    if (this.#table.removed.size + this.#table.reported.size === 0) return;
    const table = this.#own();
    table.reported = table.removed;
    table.removed = new Map();
  }

  shape(id: BodyId): Shape | undefined {
    return this.#table.shapes[slotOf(id)];
  }

  /** Also of a removed body, for as long as pairs and events can name it. */
  user(id: BodyId): User {
    const table = this.#table;
    const slot = slotOf(id);
    if (table.ids[slot] === id) return table.users[slot] as User;
    return (table.removed.has(id) ? table.removed : table.reported).get(id) as User;
  }
}
