/// <reference lib="esnext.disposable" preserve="true" />
import { HitmaskError } from './error.js';
import { betweenCalls } from './memory.js';

/** Holds something in the core, which is freed when this is collected, or at once by `free`. */
export abstract class Owner {
  #address: number;
  readonly #release: Releaser;

  /** @internal */
  constructor(address: number, release: Releaser) {
    this.#address = address;
    this.#release = release;
    release.registry.register(this, address, this);
  }

  /** Whether `free` has been called. */
  get freed(): boolean {
    return this.#address === 0;
  }

  /** Frees it now. Any later use throws, and a second `free` does nothing. */
  free(): void {
    if (this.freed) return;
    this.#release.registry.unregister(this);
    const address = this.#address;
    this.#address = 0;
    // An argument's getter may free what the call has already taken the address of.
    betweenCalls(() => this.#release.now(address));
  }

  [Symbol.dispose](): void {
    this.free();
  }

  /** @internal */
  address(name: string): number {
    if (this.freed) throw new HitmaskError('argument', `${name} has been freed`);
    return this.#address;
  }
}

/** @internal */
export interface Releaser {
  now: (address: number) => void;
  registry: FinalizationRegistry<number>;
}

/** @internal */
export function releaser(now: (address: number) => void): Releaser {
  return { now, registry: new FinalizationRegistry(now) };
}

/** @internal Runs `work`, then frees all that it passed to `keep`. */
export function withTemporaries<T>(work: (keep: Keep) => T): T {
  const kept: Owner[] = [];
  try {
    return work((owner) => {
      kept.push(owner);
      return owner;
    });
  } finally {
    for (const owner of kept) owner.free();
  }
}

/** @internal */
export type Keep = <T extends Owner>(owner: T) => T;
