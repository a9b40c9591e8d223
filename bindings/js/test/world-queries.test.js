import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as hm from 'hitmask';
import { near, refused, rowsOf, seeded } from './support.js';

const square = hm.rect(0, 0, 10, 10);
const dot = hm.circle(0, 0, 1);

/** Squares at x = 20, 40 and 60. */
function row(options) {
  const world = new hm.World();
  return [world, [20, 40, 60].map((x) => world.add(square, [x, 0], options))];
}

test('filters skip bodies, ask a predicate and see one-way bodies three ways', () => {
  const [world, ids] = row({ oneWay: true });
  const first = (filter) => world.ray([0, 5], [99, 0], filter)?.id;
  assert.equal(first({ skip: ids.slice(0, 2) }), ids[2]);
  assert.equal(first({ accept: (id) => world.body(id).pose.x > 30 }), ids[1]);
  assert.deepEqual(
    ['solid', 'absent', 'fromAbove'].map((oneWay) => first({ oneWay })),
    [ids[0], undefined, undefined],
  );
  assert.equal(first({ oneWay: 'fromAbove', up: [-1, 0] }), ids[0]);
  assert.deepEqual(
    [19, 21].map((x) => world.rayAny([0, 5], [x, 0])),
    [false, true],
  );
  near(world.nearestK(dot, [52, 5], 2), [
    { id: ids[1], distance: 1 },
    { id: ids[2], distance: 7 },
  ]);
  assert.equal(world.nearestK(dot, [52, 5], 1e9, 2).length, 1);
});

test('a predicate may ask and may throw, but may not change anything', () => {
  const [world, ids] = row();
  const pair = world.add(hm.group([square, { shape: square, pose: [10, 0] }]), [0, 50]);
  world.sync();
  const cast = (accept, y = 5) => world.ray([-5, y], [99, 0], { accept });
  near(
    cast((_, member) => member !== 0, 55),
    { id: pair, memberB: 1 },
  );
  function askingBadly(id) {
    refused(() => dot.bounds({ x: NaN }), /x/);
    return world.atPoint([25, 5], { accept: (other) => other !== id }).length > 0;
  }
  assert.equal(cast(askingBadly).id, ids[1]);
  assert.throws(() => cast(() => JSON.parse('{')), SyntaxError);
  refused(() => cast((id) => world.remove(id)), /must not change/);
  refused(() => cast(() => hm.maskNew(1, 1).fill()), /must not change/);
  assert.equal(cast(() => true).id, ids[0]);
});

test('batches of rays and sweeps answer as single calls do, into the same arrays', () => {
  const [world, ids] = row();
  const random = seeded(1);
  const points = () => Array.from({ length: 40 }, () => [80 * random() - 10, 30 * random() - 10]);
  const [starts, moves] = [points(), points()];
  const flat = Float64Array.from(starts.flat());
  const level = hm.group(ids.map((id) => world.body(id)));
  const skips = starts.map((_, i) => ids[i % 3]);
  const out = {};
  for (const [batch, single] of [
    [() => hm.rayBatch(flat, moves, level, null, out), (i) => hm.ray(starts[i], moves[i], level)],
    [
      () => hm.sweepBatch(dot, flat, moves, level, null, 'position', out),
      (i) => hm.sweep(dot, starts[i], moves[i], level),
    ],
    [
      () => world.rayBatch(starts, moves, { skips }, out),
      (i) => world.ray(starts[i], moves[i], { skip: skips[i] }),
    ],
    [
      () => world.sweepBatch(dot, starts, moves, {}, 'matrix', out),
      (i) => world.sweep(dot, starts[i], moves[i]),
    ],
  ]) {
    const [before, hits, wanted] = [out.time, batch(), starts.map((_, i) => single(i))];
    assert.equal(hits.time, before ?? out.time);
    assert.ok(hits.hitCount > 0 && hits.hitCount === wanted.filter(Boolean).length);
    wanted.forEach((hit, i) => {
      assert.equal(hits.time[i], hit?.time ?? Infinity);
      if (!hit) return;
      assert.deepEqual(
        [
          hits.point[2 * i],
          hits.normal[2 * i + 1],
          hits.memberB[i],
          hits.startsOverlapping[i],
          hits.id?.[i],
        ],
        [hit.point.x, hit.normal.y, hit.memberB ?? -1, Number(hit.startsOverlapping), hit.id],
      );
    });
  }
  refused(() => hm.rayBatch(starts, moves.with(3, 'up'), level), /^moves\[3\] must be/);
  refused(() => hm.rayBatch(starts, moves.slice(1), level), /moves has 39 entries/);
});

test('contacts, member events and ignored pairs', () => {
  const world = new hm.World();
  const fighter = hm.group([square, { shape: square, pose: [20, 0] }]);
  const a = world.add(fighter, null, { reportMembers: true, user: 'fighter' });
  const b = world.add(square, [28, 0], { user: 'crate' });
  world.update();
  const [event] = world.memberEvents('began');
  const members = { [event.userA]: event.memberA, [event.userB]: event.memberB };
  assert.deepEqual(members, { fighter: 1, crate: null });
  near(world.contact(a, b), { normal: { x: -1, y: 0 }, depth: 2, memberA: 1, memberB: null });
  world.ignorePair(a, b);
  world.update();
  assert.deepEqual([world.pairs().length, world.memberEvents('ended').length], [0, 1]);
  near(hm.sharedPoint(square, null, square, [10, 10]), { x: 10, y: 10 });
  assert.equal(hm.sharedPoint(square, null, square, [11, 10]), null);
});

test('sight stops at a wall, and edges outline it', () => {
  const [world, ids] = row();
  const cone = { direction: 0, spread: 0.2 };
  for (const fan of [
    world.sight([0, 5], 100, cone),
    hm.sight([0, 5], 100, square, [20, 0], cone),
  ]) {
    near(
      fan.map(({ x }) => x),
      [0, 20, 20],
    );
  }
  const length = (edges) =>
    edges.reduce((sum, { from, to }) => sum + Math.hypot(to.x - from.x, to.y - from.y), 0);
  near(length(square.edges({ scale: 2 })), 80);
  const seen = world.edges({ x: 35, y: -5, width: 10, height: 20 });
  near([length(seen), new Set(seen.map(({ id }) => id)).size, seen[0].id], [20, 1, ids[1]]);
});

test('characters: batches, trials, crushing and crowds', () => {
  const world = new hm.World();
  const floor = world.add(hm.rect(-99, 10, 999, 10), null, { still: true });
  const ids = [0, 20].map((x) => world.add(square, [x, -5]));
  near(world.trySlide(ids[0], [0, 9]), { pose: { y: 0 }, floor, contacts: [{ id: floor }] }, 0.01);
  assert.equal(world.trySlide(ids[0], [0, 0], { shape: hm.rect(0, 0, 9, 30) }).stuck, true);
  const slid = world.slideBatch(ids, Float64Array.of(0, 9, 3, 1));
  near(
    [[...slid.position], [...slid.onFloor], [...slid.floor]],
    [
      [0, 0, 23, -4],
      [1, 0],
      [floor, 0],
    ],
    0.01,
  );
  const out = {};
  near(world.slide(ids[1], [0, 9], { maxSlope: hm.SLIDE_ZERO }, out), { floor, contactCount: 1 });
  near(world.slide(ids[1], [0, -9], undefined, out), { floor: null, contactCount: 0 });
  const checksum = world.checksum();
  refused(() => world.slide(ids[1], [0, -9], undefined, null), /out must be an object/);
  refused(() => world.slideBatch([ids[1]], [[0, -9]], undefined, []), /out must be an object/);
  assert.equal(world.checksum(), checksum);

  const at = world.separate(
    ids,
    [
      [0, 0],
      [-17, 9],
    ],
    { weights: [Infinity, 1] },
  );
  near([at[0], at[2]], [0, 10], 0.5);
  world.move(ids[0], [-50, 1]);
  near(world.pushOut(ids[0]), { moved: { y: -1 }, crushed: false, bodies: [] }, 0.01);
});

test('shapes read back, and masks are written and traced by region', () => {
  assert.deepEqual(hm.capsule(1, 2, 3, 4, 5).geometry, [1, 2, 3, 4, 5]);
  const { corners, holes } = hm.polygon([
    [0, 0],
    [4, 0],
    [0, 4],
  ]).geometry;
  near(hm.polygon(corners, holes).area(), 8);
  const size = { columns: 2, rows: 1, cellWidth: 10, cellHeight: 10 };
  const grid = hm.tiles({ ...size, cells: [1, 2], tiles: [{ id: 2, shape: hm.rect(0, 0, 5, 5) }] });
  near(hm.tiles(grid.geometry).area(), 125);

  const mask = hm.maskNew(5, 1);
  const block = { data: [9, 1, 9, 9], width: 4, height: 1, format: 'alpha' };
  near(mask.write(1, 0, block, { threshold: 1 }), { x: 1, width: 4 });
  assert.deepEqual(rowsOf(mask), ['.#.##']);
  const region = { x: 2, y: 0, width: 3, height: 1 };
  assert.deepEqual([mask.pieces({ region }).length, mask.outlines(0, region).length], [1, 1]);
});
