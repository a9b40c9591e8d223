// The calls of a game loop make no garbage, once the engine has compiled them.
// `npm test` compiles on the main thread, so that what is inlined does not depend on the load.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getHeapSpaceStatistics } from 'node:v8';
import * as hm from 'hitmask';

const CALLS = 2000;
const MOST_ROUNDS = 200;

const youngBytes = () =>
  getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;

/** The least of many rounds. Measuring takes about one byte a call, and any object takes 12. */
function bytesACall(call) {
  let least = Infinity;
  for (let round = 0; round < MOST_ROUNDS && least >= 4; round++) {
    const before = youngBytes();
    for (let i = 0; i < CALLS; i++) call();
    const made = youngBytes() - before;
    if (made > 0) least = Math.min(least, made / CALLS);
  }
  return least;
}

const [sprite, box] = [hm.maskFromRows(['##', '#.']), hm.rect(0, 0, 4, 4)];
const world = new hm.World();
for (let i = 0; i < 40; i++) world.add(box, [100 * i, 100], { still: true });
world.add(hm.rect(-50, 4, 100, 9), null, { still: true });
const id = world.add(box, [0.5, -0.25]);
const [ids, shapes] = [Float64Array.of(id), [sprite]];
const [at, placed] = [
  { x: 0.5, y: 0.25 },
  { x: 0.5, y: 1.5, angle: 0.3, scale: 1.5, pivot: [0.5, 0.5] },
];
const matrix = hm.poseMake(placed);
const [from, down] = [[1.5, -9.5], { x: 0, y: 30.5 }];
const [starts, moves] = [Float64Array.from(from), Float64Array.of(0, 30.5)];
const [options, filter] = [
  { stepHeight: 1.5, up: [0, -1] },
  { skip: id, layers: 1 },
];
const [pose, point, hit, bodyHit, slid, hits, bodyHits, slides] = Array.from(
  { length: 8 },
  () => ({}),
);
const [flags, positions] = [new Uint8Array(1), new Float64Array(2)];

const LOOP = {
  overlaps: () => hm.overlaps(sprite, at, box, placed),
  contains: () => hm.contains(sprite, matrix, box, from),
  poseCompose: () => hm.poseCompose(matrix, placed, pose),
  poseApply: () => hm.poseApply(matrix, at, point),
  ray: () => hm.ray(from, down, box, at, hit),
  sweep: () => hm.sweep(box, from, down, box, at, undefined, hit),
  overlapsBatch: () => hm.overlapsBatch(shapes, starts, shapes, null, 'position', flags),
  rayBatch: () => hm.rayBatch(starts, moves, box, null, hits),
  'world.move': () => world.move(id, at),
  'world.update': () => world.update(),
  'world.ray': () => world.ray(from, down, filter, bodyHit),
  'world.rayAny': () => world.rayAny(from, down, filter),
  'world.rayBatch': () => world.rayBatch(starts, moves, filter, bodyHits),
  'world.slide': () => (world.move(id, start), world.slide(id, down, options, slid)),
  'world.slideBatch': () => world.slideBatch(ids, moves, options, slides),
  'world.separate': () => world.separate(ids, null, undefined, positions),
};
const start = [0.5, -0.25];

test('the measure sees a result that is made anew', () => {
  let kept;
  assert.ok(bytesACall(() => (kept = [kept?.length])) >= 12);
});

for (const [name, call] of Object.entries(LOOP)) {
  test(`${name} makes no garbage`, () => {
    const bytes = bytesACall(call);
    assert.ok(bytes < 4, `${bytes} bytes a call`);
  });
}
