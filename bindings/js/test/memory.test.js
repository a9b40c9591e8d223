import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import * as hm from 'hitmask';
import { refused } from './support.js';

const MEGABYTE = 2 ** 20;
/** It has at least a bit a pixel: half a megabyte. */
const largeMask = () => hm.maskNew(2048, 2048);

test('use after free throws, and what holds the shape keeps it', () => {
  const dot = hm.circle(0, 0, 1);
  const [group, world] = [hm.group([dot]), new hm.World()];
  dot[Symbol.dispose]();
  dot.free();
  assert.equal(dot.freed, true);
  refused(() => dot.bounds(), /the shape has been freed/);
  refused(() => hm.overlaps(group, dot), /b has been freed/);
  assert.equal(hm.overlaps(group, hm.point()), true);
  world.free();
  refused(() => world.update(), /the world has been freed/);
});

test('collected shapes, freed shapes and failed calls give their memory back', async () => {
  const before = hm.memoryBytes();
  const image = { data: new Uint8Array(MEGABYTE), width: 512, height: 512 };
  for (let round = 0; round < 40; round++) {
    for (let i = 0; i < 4; i++) largeMask();
    for (let i = 0; i < 4; i++) largeMask().free();
    for (let i = 0; i < 2; i++)
      refused(() => hm.maskFromImage(image, { threshold: -1 }), /threshold/);
    globalThis.gc();
    await setImmediate();
  }
  const grown = (hm.memoryBytes() - before) / MEGABYTE;
  assert.ok(grown < 60, `it grew by ${grown} MB`);
});

test('arrays and calls stay right when the memory grows', () => {
  const world = new hm.World();
  const mask = hm.maskFromRows(['#.']);
  const ids = [world.add(mask), world.add(mask)];
  world.update();
  const [pairs, pixels, before] = [world.pairs(), mask.read(), hm.memoryBytes()];
  const held = [];
  const growsWhileRead = {
    get x() {
      while (hm.memoryBytes() === before) held.push(largeMask());
      return 0.5;
    },
  };
  assert.equal(hm.shared(mask, [0, 0.5], mask, growsWhileRead).area, 0.25);
  assert.deepEqual([[...pairs].sort(), [...pixels]], [ids.sort(), [255, 0]]);
  assert.deepEqual(world.pairs(), pairs);
});
