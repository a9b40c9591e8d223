import type { Shape } from './shape.js';

/**
 * The bodies' JavaScript values by small numbers, which the core keeps as their user values.
 * The update after a removal still tells of the body, so its slot is reused only after the next.
 */
export class Slots<User> {
  readonly shapes: (Shape | undefined)[] = [];
  readonly users: (User | undefined)[] = [];
  readonly #vacant: number[] = [];
  #removed: number[] = [];
  #reported: number[] = [];

  /** The slot that `take` will fill. */
  get next(): number {
    return this.#vacant.at(-1) ?? this.users.length;
  }

  take(shape: Shape, user: User | undefined): void {
    const slot = this.#vacant.pop() ?? this.users.length;
    this.shapes[slot] = shape;
    this.users[slot] = user;
  }

  remove(slot: number): void {
    this.#removed.push(slot);
  }

  updated(): void {
    for (const slot of this.#reported) {
      this.shapes[slot] = this.users[slot] = undefined;
      this.#vacant.push(slot);
    }
    this.#reported = this.#removed;
    this.#removed = [];
  }
}
