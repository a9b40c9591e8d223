import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as hm from 'hitmask';
import { near, refused } from './support.js';

const square = hm.rect(0, 0, 10, 10);
const dot = hm.circle(0, 0, 1);

test('each constructor makes its kind, with its bounds and area', () => {
  const outline = [[0, 0], [4, 0], { x: 4, y: 4 }, [0, 4]];
  const made = {
    point: [hm.point(1, 2), [1, 2, 0, 0], 0],
    segment: [hm.segment(1, 2, 4, 6), [1, 2, 3, 4], 0],
    circle: [hm.circle(1, 2, 3), [-2, -1, 6, 6], 9 * Math.PI],
    ellipse: [hm.ellipse(1, 2, 3, 4), [-2, -2, 6, 8], 12 * Math.PI],
    capsule: [hm.capsule(0, 0, 4, 0, 1), [-1, -1, 6, 2], 8 + Math.PI],
    rect: [hm.rect(1, 2, 3, 4), [1, 2, 3, 4], 12],
    polygon: [
      hm.polygon(outline, [
        [
          [1, 1],
          [3, 1],
          [1, 3],
        ],
      ]),
      [0, 0, 4, 4],
      14,
    ],
    group: [hm.group([square, { shape: square, pose: [5, 0] }]), [0, 0, 15, 10], 150],
  };
  for (const [kind, [shape, bounds, area]] of Object.entries(made)) {
    assert.equal(shape.kind, kind);
    near(Object.values(shape.bounds()), bounds, 0.01);
    near(shape.area(), area, 0.05);
  }
  assert.equal(square.bounds({ scale: 0 }), null);
});

test('every form of pose means the same', () => {
  const [a, b, c, d, x, y] = [0, 2, -3, 0, 16, 18];
  for (const pose of [
    { x: 10, y: 20, angle: hm.radians(90), scale: [2, 3], pivot: { x: 1, y: 2 } },
    { a, b, c, d, x, y },
    { a, b, c, d, e: x, f: y },
    { a, b, c, d, tx: x, ty: y },
    [a, b, c, d, x, y],
    Float32Array.of(a, b, c, d, x, y),
  ]) {
    near(hm.poseMake(pose), { a, b, c, d, x, y }, 0);
  }
  assert.deepEqual(hm.poseMake([3, 4]), { a: 1, b: 0, c: 0, d: 1, x: 3, y: 4 });
  assert.deepEqual(hm.poseMake(null), hm.poseMake({}));
});

test('poses compose, invert and move', () => {
  const pose = hm.poseCompose({ scale: 2 }, { x: 1 });
  near(hm.poseApply(pose, [1, 1]), { x: 4, y: 2 });
  near(hm.poseApply(hm.poseInvert(pose), [4, 2]), { x: 1, y: 1 });
  assert.equal(hm.poseInvert({ scale: 0 }), null);
  const motion = hm.motionBetween(null, { x: 8, angle: 1 });
  near(motion, { move: { x: 8, y: 0 }, turn: 1 });
  near(hm.poseDuring(null, motion, 0.5), hm.poseMake({ x: 4, angle: 0.5 }));
});

test('the yes or no questions agree with relate', () => {
  const names = ['intersects', 'overlaps', 'contains', 'within', 'encloses'];
  for (const [pose, yeses] of [
    [[20, 5], []],
    [[11, 5], ['intersects']],
    [
      [9, 5],
      ['intersects', 'overlaps', 'contains'],
    ],
    [
      [5, 5],
      ['intersects', 'overlaps', 'contains', 'encloses'],
    ],
    [{ scale: 30 }, ['intersects', 'overlaps', 'within']],
  ]) {
    const all = hm.relate(square, null, dot, pose);
    assert.deepEqual(
      names.filter((name) => hm[name](square, null, dot, pose)),
      yeses,
    );
    assert.deepEqual(
      names.filter((name) => all[name]),
      yeses,
    );
    assert.equal(all.enclosed, all.within);
  }
  assert.equal(hm.overlaps(square, dot), true);
});

test('plain discs and boxes', () => {
  const ask = (kind, a, b) =>
    ['Intersects', 'Overlaps', 'Contains', 'Encloses'].filter((name) => hm[kind + name](a, b))
      .length;
  const disc = (x, radius) => ({ x, y: 0, radius });
  const box = (x, side) => ({ x: x - side, y: -side, width: 2 * side, height: 2 * side });
  for (const [kind, make] of Object.entries({ disc, box })) {
    assert.deepEqual(
      [7, 6, 5, 4, 3].map((x) => ask(kind, make(0, 5), make(x, 1))),
      [0, 1, 2, 3, 4],
    );
  }
  refused(() => hm.discOverlaps(disc(0, -1), disc(0, 1)), /radius/);
  refused(() => hm.boxOverlaps(box(0, 1), box(NaN, 1)), /x/);
});

test('measures', () => {
  near(hm.shared(square, null, square, [8, 7]), {
    area: 6,
    bounds: { x: 8, y: 7, width: 2, height: 3 },
  });
  assert.equal(hm.shared(square, null, square, [10, 0]), null);
  const gap = { distance: 4, onA: { x: 10, y: 5 }, onB: { x: 14, y: 5 }, memberA: null };
  near(hm.distance(square, null, dot, [15, 5]), gap);
  assert.equal(hm.distance(square, null, dot, [15, 5], 3), null);
  assert.equal(hm.distance(square, dot).distance, 0);
  const push = {
    push: { x: -2, y: 0 },
    normal: { x: -1, y: 0 },
    depth: 2,
    contacts: [{ x: 8 }, { x: 8 }],
  };
  near(hm.push(square, null, square, [8, 1]), push);
  assert.equal(hm.push(square, null, square, [10, 0]), null);
  near(square.smoothNormal(null, [5, 0], 2), { x: 0, y: -1 }, 1e-3);
});

test('rays and sweeps', () => {
  const hit = {
    time: 0.25,
    point: { x: 0, y: 5 },
    normal: { x: -1, y: 0 },
    startsOverlapping: false,
  };
  near(hm.ray([-5, 5], [20, 0], square), hit);
  assert.equal(hm.ray([-5, 5], [-20, 0], square), null);
  near(hm.sweep(dot, [-6, 5], [10, 0], square, null, [-10, 0]), { time: 0.25 });
  const arm = hm.segment(0, 0, 10, 0);
  near(hm.sweepTurning(arm, null, { turn: Math.PI }, square, [-10, 2]), { time: 0.5 }, 1e-3);
});

test('members are named, however many there are', () => {
  const row = hm.group(
    Array.from({ length: 1000 }, (_, i) => ({ shape: square, pose: [10 * i, 0] })),
  );
  assert.deepEqual(hm.overlappingMembers(row, null, dot, [20, 5]), [1, 2]);
  assert.equal(hm.overlappingMembers(row, hm.rect(0, 0, 1e5, 1)).length, 1000);
  assert.equal(hm.ray([35, -5], [0, 9], row).memberB, 3);
  near(row.member(3), { shape: { kind: 'rect' }, pose: { x: 30 } });
});

test('a batch answers as single calls do', () => {
  const [a, b] = [
    [square, dot, square],
    [dot, dot, square],
  ];
  const at = Float64Array.of(5, 5, 2, 0, 9, 9);
  assert.deepEqual([...hm.overlapsBatch(a, null, b, at, 'position')], [1, 0, 1]);
  refused(() => hm.overlapsBatch(a, at, b, at.with(3, NaN), 'position'), /pair 1/);
  refused(() => hm.overlapsBatch(a, at, b, at), /6 entries, where 18/);
});

test('bad input is refused by name', () => {
  refused(() => hm.circle(0, 0, -1), /radius/, 'argument');
  refused(() => hm.circle(0, 0), /radius must be a number, not undefined/);
  refused(() => hm.rect(0, '1', 2, 3), /y must be a number, not "1"/);
  refused(() => hm.polygon([[0, 0], [1], [1, 1]]), /corners\[1\]/);
  refused(() => hm.overlaps(square, null, {}), /b must be a shape/);
  refused(() => hm.overlaps(square, null, dot, { x: 1e300 }), /range/, 'range');
  refused(() => hm.within(square, { angle: NaN }, dot), /at_a/);
  refused(() => hm.overlaps(square, { x: 1, rotation: 1 }, dot), /atA has `rotation`/);
  refused(() => hm.overlaps(square, dot, dot), /atA must be a pose/);
  refused(() => new hm.Mask(64, 64), /maskNew/);
  assert.equal(hm.overlaps(square, dot), true);
});

test('query echoes the id, and answers a bad query with an error', () => {
  const [a, b] = [{ point: [-5, 1] }, { group: [{ rect: [0, 0, 2, 2] }] }];
  const ask = ['nearest', 'point', 'contact', 'members', 'starts_overlapping'];
  near(hm.query({ id: 7, a, b, move: [10, 0], ask }), {
    id: 7,
    nearest: [
      [-5, 1],
      [0, 1],
    ],
    point: [0, 1],
    contact: null,
    members: [[], []],
    starts_overlapping: false,
  });
  const loop = {};
  loop.group = [loop];
  for (const [query, error] of [
    [null, /must be an object/],
    [{ a }, /^b: /],
    [{ a, b, ask: ['time'] }, /"move"/],
    [{ a, b, ask: ['toString'] }, /toString/],
    [{ a, b, ask: null }, /"ask"/],
    [{ a, b: { polygon: [{ x: 0, y: 0 }] } }, /2 numbers/],
    [{ a, b: { ...a, scale: [9, 9], pivot: [1e9, 0] }, ask: [] }, /^b: .*range/],
    [{ a, b, mvoe: [1, 1] }, /mvoe/],
    [{ a, b: { image: 'ship.png' } }, /ship\.png/],
    [{ a, b: { ...a, ...b } }, /two shapes/],
    [{ a, b: { ...a, at: [0, 0], matrix: [1, 0, 0, 1, 0, 0] } }, /not both/],
    [{ a, b: loop }, /limit of 32/],
  ]) {
    assert.match(hm.query(query).error, error);
  }
});
