// WebAssembly would silently coerce a wrong type, so types are checked here. The core checks values.
import { HitmaskError } from './error.js';

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  return isObject(value) ? 'an object' : String(value);
}

export function refuse(name: string, wanted: string, value: unknown): never {
  throw new HitmaskError('argument', `${name} must be ${wanted}, not ${describe(value)}`);
}

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

export function real(value: unknown, name: string): number {
  return typeof value === 'number' ? value : refuse(name, 'a number', value);
}

export function text(value: unknown, name: string): string {
  return typeof value === 'string' ? value : refuse(name, 'a string', value);
}

export function whole(value: unknown, name: string, low = -0x80000000, high = 0x7fffffff): number {
  if (typeof value !== 'number' || !Number.isInteger(value)) refuse(name, 'a whole number', value);
  if (value < low || value > high) {
    throw new HitmaskError('range', `${name} is ${value}, out of the range ${low} to ${high}`);
  }
  return value;
}

/** 32 bits, also as the negative number that `~` and `<<` make of them. */
export function bits(value: unknown, name: string): number {
  return whole(value, name, -0x80000000, 0xffffffff) >>> 0;
}

export function list<T>(value: ArrayLike<T>, name: string): ArrayLike<T> {
  return isList(value) ? value : refuse(name, 'an array', value);
}

export function record<T>(value: T, name: string): T {
  return isObject(value) && !isList(value) ? value : refuse(name, 'an object', value);
}

export function toBytes(value: unknown, name: string): Uint8Array {
  if (ArrayBuffer.isView(value)) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  return value instanceof ArrayBuffer ? new Uint8Array(value) : refuse(name, 'bytes', value);
}

/** The index of `value` among `choices`. */
export function choice(value: unknown, name: string, choices: readonly string[]): number {
  const index = choices.indexOf(value as string);
  return index >= 0 ? index : refuse(name, `one of ${choices.join(', ')}`, value);
}

/** Refuses a key that is not listed, since it is usually a typo. */
export function onlyKeys(value: object, name: string, keys: readonly string[]): void {
  for (const key in record(value, name)) {
    if (!keys.includes(key) && Object.hasOwn(value, key)) {
      throw new HitmaskError('argument', `${name} has the unknown key ${JSON.stringify(key)}`);
    }
  }
}

/** The one option of a call, as 1 or 0. */
export function onlyFlag(options: Partial<Record<string, boolean>>, key: string, usual: boolean) {
  onlyKeys(options, 'options', [key]);
  return (options[key] ?? usual) ? 1 : 0;
}

/** Runs `work`, and puts `context` before the message of what it throws. */
export function inContext<T>(context: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof HitmaskError) {
      throw new HitmaskError(error.code, `${context}: ${error.message}`);
    }
    throw error;
  }
}
