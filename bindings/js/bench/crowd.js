// A crowd of 10,000 moving boxes: hitmask beside check2d, box-intersect and flatbush.
// A frame moves every body, finds the pairs and reads them all. The figure is the mean frame, since
// one search for pairs serves up to 16 frames. Contenders take turns, to share the machine's noise.
import assert from 'node:assert/strict';
import boxIntersect from 'box-intersect';
import { System } from 'check2d';
import Flatbush from 'flatbush';
import { World, rect } from 'hitmask';
import { seeded } from '../test/support.js';

const COUNT = 10_000;
const SIDE = 56 * Math.sqrt(COUNT);
const WARM_UP_FRAMES = 15;
const ROUNDS = 8;
const FRAMES_A_ROUND = 32;

/** The same crowd each time. `at` and `sizes` hold two numbers a box. */
function newCrowd() {
  const random = seeded(1);
  const sizes = new Float64Array(2 * COUNT);
  for (let i = 0; i < sizes.length; i += 2) {
    const scale = random() < 0.01 ? 4 : 1;
    sizes.set([scale * (8 + 56 * random()), scale * (8 + 56 * random())], i);
  }
  const at = sizes.map((size) => random() * (SIDE - size));
  const speeds = sizes.map(() => 8 * random() - 4);
  function step() {
    for (let i = 0; i < at.length; i++) {
      at[i] += speeds[i];
      if (at[i] < 0 || at[i] + sizes[i] > SIDE) speeds[i] = -speeds[i];
    }
  }
  return { at, sizes, step };
}

// Each contender gives a frame's work, which calls `found` with the indexes of every pair.

function hitmask({ at, sizes }) {
  const world = new World();
  const ids = Float64Array.from({ length: COUNT }, (_, i) =>
    world.add(rect(0, 0, sizes[2 * i], sizes[2 * i + 1]), null, { user: i }),
  );
  return (found) => {
    world.move(ids, at, 'position');
    world.update();
    const users = world.pairUsers();
    for (let i = 0; i < users.length; i += 2) found(users[i], users[i + 1]);
  };
}

function check2d({ at, sizes }) {
  const system = new System();
  const bodies = Array.from({ length: COUNT }, (_, i) =>
    system.createBox({ x: at[2 * i], y: at[2 * i + 1] }, sizes[2 * i], sizes[2 * i + 1], {
      userData: { index: i },
    }),
  );
  return (found) => {
    bodies.forEach((body, i) => body.setPosition(at[2 * i], at[2 * i + 1], false));
    system.update();
    system.checkAll(({ a, b }) => {
      if (a.userData.index < b.userData.index) found(a.userData.index, b.userData.index);
    });
  };
}

function boxIntersectFrame({ at, sizes }) {
  const boxes = Array.from({ length: COUNT }, () => [0.5, 0.5, 0.5, 0.5]);
  return (found) => {
    boxes.forEach((box, i) => {
      box[2] = (box[0] = at[2 * i]) + sizes[2 * i];
      box[3] = (box[1] = at[2 * i + 1]) + sizes[2 * i + 1];
    });
    boxIntersect(boxes, found);
  };
}

function flatbush({ at, sizes }) {
  return (found) => {
    const index = new Flatbush(COUNT);
    for (let i = 0; i < at.length; i += 2) {
      index.add(at[i], at[i + 1], at[i] + sizes[i], at[i + 1] + sizes[i + 1]);
    }
    index.finish();
    for (let i = 0; i < COUNT; i++) {
      const x = at[2 * i];
      const y = at[2 * i + 1];
      for (const other of index.search(x, y, x + sizes[2 * i], y + sizes[2 * i + 1])) {
        if (other > i) found(i, other);
      }
    }
  };
}

function contender([name, start]) {
  const crowd = newCrowd();
  const frame = start(crowd);
  const tally = { pairs: 0, sum: 0 };
  function found(a, b) {
    tally.pairs++;
    tally.sum = (tally.sum + (a + 1) * (b + 1)) | 0;
  }
  /** Gives nanoseconds a body a frame. */
  function run(frames) {
    const before = performance.now();
    for (let i = 0; i < frames; i++) {
      crowd.step();
      frame(found);
    }
    return ((performance.now() - before) * 1e6) / frames / COUNT;
  }
  run(WARM_UP_FRAMES);
  return { name, run, tally, mean: 0 };
}

const starts = { hitmask, check2d, 'box-intersect': boxIntersectFrame, flatbush };
const all = Object.entries(starts).map(contender);
const [ours] = all;
for (let round = 0; round < ROUNDS; round++) {
  for (const each of all) each.mean += each.run(FRAMES_A_ROUND) / ROUNDS;
  for (const each of all)
    assert.deepEqual(each.tally, ours.tally, `${each.name} found other pairs`);
}

const pairsABody = ours.tally.pairs / COUNT / (WARM_UP_FRAMES + ROUNDS * FRAMES_A_ROUND);
console.log(`${COUNT} boxes, ${pairsABody.toFixed(2)} pairs a body, Node ${process.version}`);
console.log('                ns a body a frame   hitmask is');
for (const { name, mean } of all) {
  const ratio = name === ours.name ? '' : `${(mean / ours.mean).toFixed(1)} times as fast`;
  console.log(`${name.padEnd(16)}${mean.toFixed(0).padStart(17)}   ${ratio}`);
}
