import type { BodyTable } from './bodies.js';
import { core } from './core.js';
import { ERROR, checked } from './memory.js';
import { Owner, releaser } from './owner.js';

const snapshotReleaser = releaser(core.hm_snapshot_free);

/** A world's whole state at one moment, with its editable shapes and its bodies' `user` values. */
export class Snapshot extends Owner {
  /** @internal */
  bodies: BodyTable<unknown> | undefined;

  /** Empty, and reusable. */
  constructor() {
    super(checked(core.hm_snapshot_new(ERROR)), snapshotReleaser);
  }
}
