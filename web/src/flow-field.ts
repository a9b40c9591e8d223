// The way to a goal round the rock, from anywhere, on a coarse grid.
import * as hm from 'hitmask';

const CELL = 10;
const UNREACHED = 0xffff;

export class FlowField {
  readonly #rock: hm.Mask;
  readonly #walker: hm.Shape;
  readonly #columns: number;
  /** Whether the walker fits at each cell's centre. The cells round the edge stay shut. */
  readonly #open: Uint8Array;
  readonly #steps: Uint16Array;

  constructor(rock: hm.Mask, walker: hm.Shape) {
    this.#rock = rock;
    this.#walker = walker;
    this.#columns = rock.width / CELL;
    this.#open = new Uint8Array((this.#columns * rock.height) / CELL);
    this.#steps = new Uint16Array(this.#open.length);
    this.survey({ x: 0, y: 0, width: rock.width, height: rock.height });
  }

  #cellAt({ x, y }: hm.Vec): number {
    return Math.floor(y / CELL) * this.#columns + Math.floor(x / CELL);
  }

  #centreOf(cell: number): hm.Vec {
    return {
      x: ((cell % this.#columns) + 0.5) * CELL,
      y: (Math.floor(cell / this.#columns) + 0.5) * CELL,
    };
  }

  /** Looks again at the cells in and beside a part of the rock that has changed. */
  survey(changed: hm.Box): void {
    const right = Math.min(changed.x + changed.width + 2 * CELL, this.#rock.width - CELL);
    const bottom = Math.min(changed.y + changed.height + 2 * CELL, this.#rock.height - CELL);
    for (let y = Math.max(changed.y - CELL, CELL); y < bottom; y += CELL) {
      for (let x = Math.max(changed.x - CELL, CELL); x < right; x += CELL) {
        const cell = this.#cellAt({ x, y });
        this.#open[cell] = Number(
          !hm.overlaps(this.#walker, this.#centreOf(cell), this.#rock, null),
        );
      }
    }
  }

  /** Counts each cell's steps to the goal, breadth first. */
  leadTo(goal: hm.Vec): void {
    const [steps, sides] = [this.#steps.fill(UNREACHED), [-1, 1, -this.#columns, this.#columns]];
    const queue = [this.#cellAt(goal)];
    steps[queue[0]] = 0;
    for (const cell of queue) {
      for (const side of sides) {
        if (!this.#open[cell + side] || steps[cell + side] !== UNREACHED) continue;
        steps[cell + side] = steps[cell] + 1;
        queue.push(cell + side);
      }
    }
  }

  /** The centre of the neighbouring cell that is fewest steps from the goal, if there is a way. */
  nextFrom(at: hm.Vec): hm.Vec | undefined {
    const here = this.#cellAt(at);
    let best = here;
    for (const row of [here - this.#columns, here, here + this.#columns]) {
      for (let cell = row - 1; cell <= row + 1; cell++) {
        if (this.#steps[cell] < this.#steps[best]) best = cell;
      }
    }
    return best === here ? undefined : this.#centreOf(best);
  }
}
