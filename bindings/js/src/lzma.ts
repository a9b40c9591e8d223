// Unpacks the embedded core. It reads only what the build writes: a bare LZMA stream of known
// length, with 3 bits of literal context and 2 of position.

const MODEL_BITS = 11;
const FIRST_STATE_AFTER_MATCH = 7;
const LAST_MODELLED_SLOT = 13;

/** The odds of a 0 for each of `count` decisions, even at first. */
const newModel = (count: number) => new Uint16Array(count).fill(1 << (MODEL_BITS - 1));

function rangeDecoder(packed: string) {
  let [read, code, range] = [1, 0, -1];
  // Both are unsigned, but are kept as signed 32-bit numbers, which engines are quickest with.
  const shiftIn = (): number => (code = (code << 8) | packed.charCodeAt(read++));
  while (read < 5) shiftIn();

  function split(bound: number): number {
    const bit = code >>> 0 < bound >>> 0 ? 0 : 1;
    if (bit) code = (code - bound) | 0;
    range = bit ? (range - bound) | 0 : bound;
    return bit;
  }

  function refill(): void {
    if (range >>> 24) return;
    range <<= 8;
    shiftIn();
  }

  function bit(model: Uint16Array, at: number): number {
    const odds = model[at];
    const value = split(Math.imul(range >>> MODEL_BITS, odds));
    model[at] = value ? odds - (odds >> 5) : odds + (((1 << MODEL_BITS) - odds) >> 5);
    refill();
    return value;
  }

  /** Bits with even odds, highest first. */
  function plain(count: number): number {
    let value = 0;
    while (count--) {
      const half = range >>> 1;
      value = 2 * value + split(half);
      range = half;
      refill();
    }
    return value;
  }

  /** Bits that each depend on those before: the highest first, or else the lowest. */
  function tree(model: Uint16Array, at: number, count: number, lowestFirst = false): number {
    let [node, reversed] = [1, 0];
    for (let i = 0; i < count; i++) {
      node = 2 * node + bit(model, at + node);
      reversed |= (node & 1) << i;
    }
    return lowestFirst ? reversed : node - (1 << count);
  }

  return { bit, plain, tree };
}

/** `packed` has a byte in each character. */
export function unpackLzma(packed: string, size: number): Uint8Array<ArrayBuffer> {
  const { bit, plain, tree } = rangeDecoder(packed);
  const bytes = new Uint8Array(size);
  const [kinds, literals, slots, lowBits, aligned, newLengths, repeatLengths] = [
    12 * 16,
    8 * 0x300,
    4 * 64,
    128,
    16,
    512,
    512,
  ].map(newModel);
  const distances = [0, 0, 0, 0];
  let [written, state] = [0, 0];

  function literal(): number {
    const at = 0x300 * (bytes[written - 1] >> 5);
    // After a match, the byte that would have come next is context until the first bit differs.
    let guided = state >= FIRST_STATE_AFTER_MATCH;
    const guide = guided ? bytes[written - distances[0] - 1] : 0;
    let node = 1;
    for (let place = 7; place >= 0; place--) {
      const guess = (guide >> place) & 1;
      node = 2 * node + bit(literals, at + node + (guided ? (1 + guess) << 8 : 0));
      guided &&= guess === (node & 1);
    }
    return node;
  }

  function length(model: Uint16Array): number {
    const at = 16 + 16 * (written & 3);
    if (!bit(model, 0)) return 2 + tree(model, at, 3);
    return bit(model, 1) ? 18 + tree(model, 256, 8) : 10 + tree(model, at + 8, 3);
  }

  function distance(matchLength: number): number {
    const slot = tree(slots, 64 * Math.min(matchLength - 2, 3), 6);
    if (slot < 4) return slot;
    const count = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << count;
    if (slot <= LAST_MODELLED_SLOT) return base + tree(lowBits, base - slot, count, true);
    return base + 16 * plain(count - 4) + tree(aligned, 0, 4, true);
  }

  /** Gives a match's length, and puts its distance first. `at` is the state's row of `kinds`. */
  function match(at: number): number {
    const afterMatch = state >= FIRST_STATE_AFTER_MATCH;
    if (!bit(kinds, at + 8)) {
      state = afterMatch ? 10 : 7;
      const count = length(newLengths);
      distances.unshift(distance(count));
      distances.pop();
      return count;
    }
    const older = bit(kinds, at + 9) && 1 + (bit(kinds, at + 10) && 1 + bit(kinds, at + 11));
    const oneByte = !older && !bit(kinds, at + 4 + (written & 3));
    distances.unshift(distances.splice(older, 1)[0]);
    state = afterMatch ? 11 : oneByte ? 9 : 8;
    return oneByte ? 1 : length(repeatLengths);
  }

  while (written < size) {
    if (bit(kinds, 16 * state + (written & 3))) {
      const end = match(16 * state) + written;
      for (; written < end; written++) bytes[written] = bytes[written - distances[0] - 1];
    } else {
      bytes[written] = literal();
      written++;
      state = Math.max(state - (state < 10 ? 3 : 6), 0);
    }
  }
  return bytes;
}
