// The core's memory: views of it, room for one call's arguments, and the slot for its error.
// Growing the memory empties every view, so none is kept across a call that may allocate.
import { core } from './core.js';
import { ERROR_CODES, HitmaskError } from './error.js';

const STACK_BYTES = 1 << 16;
const MAX_BYTES = 2 ** 31 - 1;
const ERROR_BYTES = 256;
const MESSAGE_OFFSET = 4;

let bytes = new Uint8Array(core.memory.buffer);
let view = new DataView(core.memory.buffer);

export function heapBytes(): Uint8Array {
  if (bytes.length === 0) {
    bytes = new Uint8Array(core.memory.buffer);
    view = new DataView(core.memory.buffer);
  }
  return bytes;
}

export function heapView(): DataView {
  heapBytes();
  return view;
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

export function readText(at: number): string {
  const heap = heapBytes();
  return String.fromCharCode(...heap.subarray(at, heap.indexOf(0, at)));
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

/** Passes on the result of a core call, or throws its error. */
export function checked<T>(result: T): T {
  const code = heapView().getInt32(ERROR, true);
  if (code === 0) return result;
  view.setInt32(ERROR, 0, true);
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

export function zeroedScratch(size: number): number {
  const at = scratch(size);
  heapBytes().fill(0, at, at + size);
  return at;
}

const stackBase = core.__stack_pointer.value;
let depth = 0;
const postponed: (() => void)[] = [];

export function withScratch<T>(work: () => T): T {
  const topBefore = top;
  const blocksBefore = largeBlocks.length;
  depth++;
  try {
    return work();
  } catch (error) {
    // If the engine's stack ran out inside the core, the core's own was left where it had got to.
    core.__stack_pointer.value = stackBase;
    throw error;
  } finally {
    top = topBefore;
    depth--;
    while (largeBlocks.length > blocksBefore) core.hm_free(largeBlocks.pop() ?? 0);
    while (depth === 0 && postponed.length > 0) postponed.pop()?.();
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
): T[] {
  return withScratch(() => {
    for (let capacity = 256; ;) {
      const items = scratch(capacity * size);
      const count = checked(call(items, capacity));
      if (count <= capacity) return readArray(items, count, size, read);
      capacity = count;
    }
  });
}

export function putDoubles(values: ArrayLike<number>): number {
  const at = scratch(values.length * 8);
  new Float64Array(core.memory.buffer, at, values.length).set(values);
  return at;
}

export function putWords(values: ArrayLike<number>): number {
  const at = scratch(values.length * 4);
  new Uint32Array(core.memory.buffer, at, values.length).set(values);
  return at;
}

export function putBytes(values: ArrayLike<number>): number {
  const at = scratch(values.length);
  heapBytes().set(values, at);
  return at;
}

export const readWord = (at: number): number => heapView().getUint32(at, true);
export const readDouble = (at: number): number => heapView().getFloat64(at, true);
