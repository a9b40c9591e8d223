import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as hm from 'hitmask';
import { near, readPng, refused, seeded } from './support.js';

const square = hm.rect(0, 0, 10, 10);
const usersOf = (events) => events.map((event) => [event.userA, event.userB].sort().join('+'));

test('the pairs of turning sprites are those of a double loop', () => {
  const random = seeded(3);
  const ship = hm.maskFromImage(readPng('art/ship.png'));
  const world = new hm.World();
  const ids = Array.from({ length: 150 }, (_, user) => world.add(ship, null, { user }));
  const poses = ids.map(() => ({
    x: 500 * random(),
    y: 500 * random(),
    angle: 7 * random(),
    scale: [1, -1.5],
    pivot: [24, 20],
  }));
  const numbers = poses.flatMap(({ x, y, angle, scale, pivot }) => [
    x,
    y,
    angle,
    ...scale,
    ...pivot,
  ]);
  world.move(ids, Float64Array.from(numbers), 'placement');
  world.update();

  const wanted = poses.flatMap((a, i) =>
    poses.flatMap((b, j) => (i < j && hm.overlaps(ship, a, ship, b) ? `${i}+${j}` : [])),
  );
  const users = world.pairUsers();
  const found = users.flatMap((a, i) =>
    i % 2 ? [] : [a, users[i + 1]].sort((p, q) => p - q).join('+'),
  );
  assert.ok(wanted.length > 50);
  assert.deepEqual(found.sort(), wanted.sort());
  assert.deepEqual(
    [...world.pairs()],
    users.map((user) => ids[user]),
  );
});

test('one bad entry moves nothing', () => {
  const world = new hm.World();
  const [a, b] = [world.add(square), world.add(square)];
  refused(
    () =>
      world.move(
        [a, b + 0.5],
        [
          [1, 1],
          [2, 2],
        ],
      ),
    /ids\[1\]/,
    'staleId',
  );
  refused(() => world.move([a, b], Float64Array.of(1, 1, NaN, 2), 'position'), /poses\[1\]/);
  refused(() => world.move([a, b], [[1, 1]]), /1 entries, where 2/);
  near(world.body(a).pose, { x: 0, y: 0 });
  world.teleport([a], Float32Array.of(1, 0, 0, 1, 5, 6));
  near(world.body(a).pose, { x: 5, y: 6 });
});

test('a removed body is told of with its own user value, and its id goes stale', () => {
  const world = new hm.World();
  world.add(square, null, { user: 'stays' });
  let id = world.add(square, [5, 5], { user: 'visitor 0' });
  world.update();
  for (let i = 1; i < 6; i++) {
    world.remove(id);
    assert.equal(world.has(id), false);
    refused(() => world.body(id), /removed/, 'staleId');
    id = world.add(square, [5, 5], { user: `visitor ${i}` });
    assert.deepEqual(world.pairUsers().sort(), ['stays', `visitor ${i - 1}`]);
    world.update();
    world.remove(world.add(square, null, { user: 'passing' }));
    assert.deepEqual(usersOf(world.events('ended')), [`stays+visitor ${i - 1}`]);
    assert.deepEqual(usersOf(world.events('began')), [`stays+visitor ${i}`]);
    assert.ok(world.pairs().includes(id));
  }
  assert.equal(world.bodyCount, 2);
});

test('options and setters', () => {
  const world = new hm.World({ countTouching: true });
  const id = world.add(square, null, { still: true, layers: 1 << 31, ignores: ~1 });
  near(world.body(id), { still: true, fast: false, layers: 2 ** 31, ignores: 2 ** 32 - 2 });
  const [dot, user] = [hm.circle(0, 0, 1), {}];
  world.setFlags(id, { still: false, oneWay: true });
  world.setLayers(id, 4);
  world.setUser(id, user);
  world.setShape(id, dot);
  near(world.body(id), { still: false, oneWay: true, layers: 4, ignores: 0 });
  assert.ok(world.body(id).shape === dot && world.body(id).user === user);
  dot.free();
  assert.equal(world.body(id).shape.kind, 'circle');
  world.add(square, [1, -5]);
  world.update();
  assert.equal(world.pairs().length, 2);
  refused(() => world.add(square, null, { static: true }), /static/);
  refused(() => world.events('begun'), /begun/);
});

test('fast bodies are swept, and zones report what is inside', () => {
  const world = new hm.World();
  world.add(square, null, { user: 'zone', reportInside: true });
  const shot = world.add(hm.circle(0, 0, 1), [-21, 5], { user: 'shot', fast: true });
  world.update();
  world.move(shot, [59, 5]);
  world.update();
  near(world.events('began'), [{ swept: true, time: 0.25, point: { x: 0, y: 5 } }], 1e-3);
  world.teleport(shot, [5, 5]);
  world.update();
  near(world.events('entered'), [{ userA: 'zone', userB: 'shot', b: shot }]);
});

test('queries, with more results than first fit', () => {
  const world = new hm.World();
  const ids = Array.from({ length: 400 }, (_, i) =>
    world.add(square, [20 * i, 0], { layers: 1 + (i % 2) }),
  );
  const [all, dot] = [hm.rect(-1, -1, 1e5, 20), hm.circle(0, 0, 1)];
  assert.deepEqual(world.atPoint([25, 5]), [ids[1]]);
  assert.equal(world.overlapping(all).length, 400);
  assert.equal(world.within(all, null, { layers: 2 }).length, 200);
  near(world.nearest(dot, [45, 14]), { id: ids[2], distance: 3 });
  assert.equal(world.nearest(dot, [45, 14], 2), null);
  near(world.ray([-10, 5], [100, 0], { skip: ids[0] }), { id: ids[1], time: 0.3 });
  near(world.sweep(dot, [-11, 5], [100, 0]), { id: ids[0], time: 0.1 });
  assert.deepEqual(
    world.rayAll([-10, 5], [1e5, 0]).map((hit) => hit.id),
    ids,
  );
  near(world.sweepAll(dot, [-11, 5], [40, 0]), [{ id: ids[0] }, { id: ids[1], time: 0.75 }]);
});

test('a character slides, and jumps up through a one-way tile', () => {
  const world = new hm.World();
  const layers = [{ name: 'ground', type: 'tilelayer', width: 2, height: 1, data: [1, 2] }];
  const tiles = [{ id: 1, properties: [{ name: 'ledge', type: 'bool', value: true }] }];
  const map = { tilewidth: 50, tileheight: 10, layers, tilesets: [{ firstgid: 1, tiles }] };
  const floor = world.add(hm.tileLayer(map, 'ground', { oneWayProperty: 'ledge' }), null, {
    still: true,
  });
  const hero = world.add(square, [0, -20]);
  const landed = {
    pose: { x: 60, y: -10 },
    onFloor: true,
    onWall: false,
    floor,
    floorNormal: { y: -1 },
  };
  const slid = world.slide(hero, [60, 30]);
  near(slid, landed, 0.01);
  assert.equal(slid.contacts[0].id, floor);
  assert.equal(slid.contacts[0].memberA, null);
  near(world.slide(hero, [0, 30], { dropThrough: true }), { pose: { y: 20 }, floor: null }, 0.01);
  near(world.slide(hero, [0, -40]), { pose: { y: -20 }, onCeiling: false }, 0.01);
  world.teleport(hero, [10, -8]);
  near(world.unstick(hero), { x: 0, y: -2 }, 0.3);
});
