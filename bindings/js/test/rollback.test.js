import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import * as hm from 'hitmask';
import { near, refused, rowsOf, seeded } from './support.js';

const ball = hm.circle(0, 0, 6);

/** Adds, removes and moves bodies at random, and gives all that each frame reported. */
function play(world, seed, frames) {
  const random = seeded(seed);
  const place = () => [60 * random(), 60 * random()];
  return Array.from({ length: frames }, (_, frame) => {
    const ids = world.bodies();
    if (ids.length > 8) world.remove(ids[Math.floor(random() * ids.length)]);
    world.add(ball, place(), { user: `${seed}:${frame}` });
    for (const id of world.bodies()) world.move(id, place());
    world.update();
    return [world.checksum(), world.pairUsers(), world.events('began'), world.events('ended')];
  });
}

test('after a restore the same calls give the same ids, events and users', () => {
  const world = new hm.World();
  play(world, 1, 20);
  const [users, snapshot] = [world.pairUsers(), world.save()];
  const straight = play(world, 2, 10);
  for (const detour of [3, 4]) {
    play(world, detour, 15);
    world.setUser(world.bodies()[0], 'changed');
    world.restore(snapshot);
    assert.deepEqual(world.pairUsers(), users);
    assert.deepEqual(play(world, 2, 10), straight);
  }
  assert.ok(straight.flatMap(([, , , ended]) => ended).every(({ userA, userB }) => userA && userB));
  assert.equal(world.save(snapshot), snapshot);
  refused(() => world.restore(new hm.Snapshot()), /snapshot/);
  refused(() => world.restore({}), /must be a Snapshot/);
});

test('a restore mends terrain inside a group, and names the mask and the region', () => {
  const [world, terrain] = [new hm.World(), hm.maskNew(300, 300)];
  terrain.fill();
  world.add(hm.group([terrain]));
  const snapshot = world.save();
  const crater = terrain.erase(ball, [200, 200]);
  world.restore(snapshot);
  assert.equal(terrain.count, 300 * 300);
  const regions = world.restoredRegions();
  assert.ok(regions.length > 0 && regions.every(({ shape }) => shape === terrain));
  const redrawn = hm.group(regions.map(({ region }) => hm.rect(...Object.values(region))));
  assert.ok(hm.contains(redrawn, hm.rect(...Object.values(crater))));
});

test('a world from bytes plays on with the same checksums, and keeps whole-number users', () => {
  const world = new hm.World();
  play(world, 1, 20);
  const id = world.add(ball, null, { user: 77 });
  const joiner = hm.World.fromBytes(world.toBytes());
  near(joiner.body(id), { user: 77, shape: { kind: 'circle' } });
  const checksums = (each) => play(each, 2, 10).map(([checksum]) => checksum);
  assert.deepEqual(checksums(joiner), checksums(world));
  refused(() => hm.World.fromBytes(world.toBytes().subarray(0, 40)), /./, 'format');
});

test('a shape crosses to a worker as bytes', async () => {
  const mask = hm.maskFromRows(['#.', '##']);
  assert.deepEqual(rowsOf(hm.shapeFromBytes(mask.toBytes().buffer)), ['#.', '##']);
  const code = `const { parentPort, workerData } = require('node:worker_threads');
    import('hitmask').then((hm) => parentPort.postMessage(hm.shapeFromBytes(workerData).count));`;
  const worker = new Worker(code, { eval: true, workerData: mask.toBytes() });
  assert.deepEqual(await once(worker, 'message'), [3]);
  refused(() => hm.shapeFromBytes(new Uint8Array(64)), /./, 'format');
});

test('each body keeps its own user, however often its slot is reused', () => {
  const world = new hm.World();
  const kept = Array.from({ length: 300 }, (_, i) => world.add(ball, null, { user: `kept ${i}` }));
  for (let i = 0; i < 300; i++) world.remove(world.add(ball, null, { user: 'gone' }));
  kept.forEach((id, i) => assert.equal(world.body(id).user, `kept ${i}`));
});
