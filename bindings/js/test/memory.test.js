import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import * as hm from 'hitmask';
import { refused, seeded } from './support.js';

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

test("an argument's getter may free what the call is using", () => {
  const freeing = (owner, value) => ({
    y: 0,
    get x() {
      owner.free();
      for (let i = 0; i < 50; i++) hm.maskNew(i, 3).invert();
      return value;
    },
  });
  const [mask, world] = [hm.maskFromRows(['##']), new hm.World()];
  const id = world.add(hm.rect(0, 0, 2, 2), [0, -1]);
  assert.deepEqual(mask.bounds(freeing(mask, 5)), { x: 5, y: 0, width: 2, height: 1 });
  assert.deepEqual(world.atPoint(freeing(world, 1)), [id]);
  assert.deepEqual([mask.freed, world.freed], [true, true]);
});

test("an argument's getter may change the arrays of a batch", () => {
  const shapes = [hm.circle(0, 0, 1), hm.circle(0, 0, 1)];
  const emptying = {
    get x() {
      return (shapes.length = 0);
    },
  };
  assert.deepEqual([...hm.overlapsBatch(shapes, [emptying, [9, 9]], shapes)], [1, 0]);
});

test("the core survives the engine's stack running out inside it", () => {
  const [cup, dot] = [hm.maskFromRows(['#.#', '###']), hm.circle(0, 0, 1)];
  const push = () => hm.push(cup, { angle: 1 }, dot, null);
  function dive() {
    try {
      return dive();
    } catch {
      return push();
    }
  }
  const wanted = push();
  for (let i = 0; i < 30; i++) assert.deepEqual(dive(), wanted);
});

test('wrong arguments are only ever refused', () => {
  const random = seeded(1);
  const [world, mask, dot] = [new hm.World(), hm.maskNew(4, 4), hm.circle(0, 0, 1)];
  const size = { columns: 1, rows: 1, cellWidth: 4, cellHeight: 4 };
  const grid = hm.tiles({ ...size, cells: [1], editable: true });
  const gone = hm.point();
  gone.free();
  const values = [undefined, null, 0, 1, -1, 3, 2 ** 31, NaN, Infinity, 1e300, 1n, '', 'began', {}];
  values.push([], [1, 2], [dot], [[1, 2]], new Float64Array(6), new DataView(new ArrayBuffer(8)));
  values.push(new ArrayBuffer(8), Symbol(), () => 1, size, mask, dot, grid, gone, world.add(dot));
  values.push({ x: 1, y: 1, width: 2, height: 2 }, { data: [1, 2, 3, 4], width: 1, height: 1 });
  const methods = [world, mask, grid].flatMap((owner) =>
    [owner.constructor, hm.Shape]
      .flatMap((type) => Object.getOwnPropertyNames(type.prototype))
      .map((name) => [owner, name]),
  );
  const calls = [...Object.keys(hm).map((name) => [hm, name]), ...methods].filter(
    ([owner, name]) => typeof owner[name] === 'function' && !/^([A-Z]|constructor)/.test(name),
  );
  const pick = () => values[Math.floor(random() * values.length)];
  for (const [owner, name] of calls) {
    for (let i = 0; i < 200; i++) {
      try {
        owner[name](...Array.from({ length: i % 6 }, pick));
      } catch (error) {
        assert.ok(error instanceof hm.HitmaskError, `${name}: ${error.stack}`);
      }
    }
  }
  assert.equal(hm.overlaps(dot, dot), true);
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
