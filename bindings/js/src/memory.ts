// The core's memory: views of it, room for one call's arguments, and the slot for its error.
// Growing the memory empties every view, so none is kept across a call that may allocate.
import { core } from './core.js';
import { ERROR_CODES, HitmaskError } from './error.js';
import { host } from './imports.js';

const STACK_BYTES = 1 << 16;
const MAX_BYTES = 2 ** 31 - 1;
const ERROR_BYTES = 256;
const MESSAGE_OFFSET = 4;

let bytes = new Uint8Array(core.memory.buffer);
let view = new DataView(core.memory.buffer);
let doubles = new Float64Array(core.memory.buffer);
let words = new Uint32Array(core.memory.buffer);

function renewViews(): void {
  const { buffer } = core.memory;
  bytes = new Uint8Array(buffer);
  view = new DataView(buffer);
  doubles = new Float64Array(buffer);
  words = new Uint32Array(buffer);
}

export function heapBytes(): Uint8Array<ArrayBuffer> {
  if (bytes.length === 0) renewViews();
  return bytes;
}

export function heapView(): DataView {
  if (bytes.length === 0) renewViews();
  return view;
}

/** Its index is an address divided by 8. */
export function heapDoubles(): Float64Array {
  if (doubles.length === 0) renewViews();
  return doubles;
}

/** Its index is an address divided by 4. */
export function heapWords(): Uint32Array {
  if (words.length === 0) renewViews();
  return words;
}

/** A 64-bit value below 2^53. */
export function readWide(at: number): number {
  const heap = heapView();
  return heap.getUint32(at, true) + heap.getUint32(at + 4, true) * 2 ** 32;
}

export function writeWide(at: number, value: number): void {
  const heap = heapView();
  heap.setUint32(at, value >>> 0, true);
  heap.setUint32(at + 4, value / 2 ** 32, true);
}

const decoder = new TextDecoder();

/** Text in UTF-8 that ends in a 0 byte. */
export function readText(at: number): string {
  const heap = heapBytes();
  return decoder.decode(heap.subarray(at, heap.indexOf(0, at)));
}

export function readArray<T>(
  at: number,
  count: number,
  size: number,
  read: (at: number) => T,
): T[] {
  const items: T[] = [];
  for (let i = 0; i < count; i++) items.push(read(at + i * size));
  return items;
}

/** The `hm_error` of every call. Its code is 0 between calls. */
export const ERROR = core.hm_alloc(ERROR_BYTES, 0);
heapView().setInt32(ERROR, 0, true);

let predicateFailure: { thrown: unknown } | undefined;

/** Passes on the result of a core call, or throws its error. */
export function checked<T>(result: T): T {
  if (heapWords()[ERROR >> 2] !== 0 || predicateFailure) throwError();
  return result;
}

/** Clears the error, and gives its code. */
export function takeErrorCode(): number {
  const code = heapWords()[ERROR >> 2];
  words[ERROR >> 2] = 0;
  return code;
}

function throwError(): never {
  const [code, failure] = [takeErrorCode(), predicateFailure];
  predicateFailure = undefined;
  if (failure) throw failure.thrown;
  throw new HitmaskError(ERROR_CODES[code - 1], readText(ERROR + MESSAGE_OFFSET));
}

let top = core.hm_alloc(STACK_BYTES, 0);
const stackEnd = top + STACK_BYTES;
const largeBlocks: number[] = [];

/** Room that lasts until the enclosing `withScratch` returns. */
export function scratch(size: number): number {
  if (size <= stackEnd - top) {
    const at = top;
    top += (size + 7) & ~7;
    return at;
  }
  if (size > MAX_BYTES) throw new HitmaskError('memory', `out of memory: ${size} bytes cannot fit`);
  const block = checked(core.hm_alloc(size, ERROR));
  largeBlocks.push(block);
  return block;
}

/** Gives back the room of the latest `scratch` early, for a loop that needs some in each turn. */
export function unscratch(at: number): void {
  if (at < stackEnd - STACK_BYTES || at >= stackEnd) core.hm_free(largeBlocks.pop() ?? 0);
  else top = at;
}

export function zeroedScratch(size: number): number {
  const at = scratch(size);
  heapBytes().fill(0, at, at + size);
  return at;
}

let stackBase = core.__stack_pointer.value;
let depth = 0;
const postponed: (() => void)[] = [];

/** The calls of a game loop pass their `args` through, since a closure would be garbage. */
export function withScratch<A extends unknown[], T>(work: (...args: A) => T, ...args: A): T {
  const topBefore = top;
  const blocksBefore = largeBlocks.length;
  depth++;
  try {
    return work(...args);
  } catch (error) {
    // If the engine's stack ran out inside the core, the core's own was left where it had got to.
    core.__stack_pointer.value = stackBase;
    throw error;
  } finally {
    top = topBefore;
    depth--;
    if (largeBlocks.length > blocksBefore || postponed.length > 0) cleanUp(blocksBefore);
  }
}

function cleanUp(blocksToKeep: number): void {
  while (largeBlocks.length > blocksToKeep) core.hm_free(largeBlocks.pop() ?? 0);
  while (depth === 0 && postponed.length > 0) postponed.pop()?.();
}

type Predicate = (id: number, member: number | null) => unknown;
/** By the depth of the call that was given it, since a predicate may make queries of its own. */
const predicates: Predicate[] = [];
let predicatesRunning = 0;

/** Gives the `user` by which the core calls this predicate during the current call. */
export function putPredicate(predicate: Predicate): number {
  predicates[depth] = predicate;
  return depth;
}

// What a predicate throws waits until the core has returned, so that the core can finish cleanly.
host.accept = (user, id, member) => {
  if (predicateFailure) return true;
  const [predicate, baseBefore] = [predicates[user], stackBase];
  stackBase = core.__stack_pointer.value;
  predicatesRunning++;
  try {
    return Boolean(predicate(id, member < 0 ? null : member));
  } catch (thrown) {
    predicateFailure = { thrown };
    return true;
  } finally {
    predicatesRunning--;
    stackBase = baseBefore;
  }
};

/** The core is in the middle of a search while a predicate runs. */
export function checkMayChange(): void {
  if (predicatesRunning > 0) {
    throw new HitmaskError('argument', "a filter's accept must not change a world or a shape");
  }
}

/** Runs `work` now, or if a call is under way, when that ends. */
export function betweenCalls(work: () => void): void {
  if (depth > 0) postponed.push(work);
  else work();
}

/** Runs a core call that fills a struct, and reads it. Null when the call found nothing. */
export function lookFor<T>(
  size: number,
  read: (at: number) => T,
  call: (result: number) => number,
): T | null {
  return withScratch(() => {
    const result = scratch(size);
    return checked(call(result)) ? read(result) : null;
  });
}

/** Runs a core call that always fills a struct, and reads it. */
export function fetchStruct<T>(
  size: number,
  read: (at: number) => T,
  call: (result: number) => unknown,
): T {
  return withScratch(() => {
    const result = scratch(size);
    checked(call(result));
    return read(result);
  });
}

/** Runs a core call that lists things, again with more room if they did not fit. */
export function listAll<T>(
  size: number,
  read: (at: number) => T,
  call: (items: number, capacity: number) => number,
  firstCapacity = 256,
): T[] {
  return withScratch(() => {
    for (let capacity = firstCapacity; ;) {
      const items = scratch(capacity * size);
      const count = checked(call(items, capacity));
      if (count <= capacity) return readArray(items, count, size, read);
      capacity = count;
    }
  });
}

export function putDoubles(values: ArrayLike<number>): number {
  const at = scratch(values.length * 8);
  heapDoubles().set(values, at >> 3);
  return at;
}

export function putWords(values: ArrayLike<number>): number {
  const at = scratch(values.length * 4);
  heapWords().set(values, at >> 2);
  return at;
}

export function putBytes(values: ArrayLike<number>): number {
  const at = scratch(values.length);
  heapBytes().set(values, at);
  return at;
}

/** Runs a core call that writes bytes if they fit, and gives how many there are. */
export function takeBytes(call: (at: number, capacity: number) => number): Uint8Array<ArrayBuffer> {
  return withScratch(() => {
    const size = checked(call(0, 0));
    const at = scratch(size);
    checked(call(at, size));
    return heapBytes().slice(at, at + size);
  });
}

export const readWord = (at: number): number => heapView().getUint32(at, true);
export const readDouble = (at: number): number => heapView().getFloat64(at, true);
