import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as hm from 'hitmask';
import { imageOf, near, refused, rowsOf } from './support.js';

test('thresholds, keys and formats', () => {
  const image = imageOf(['#m.', '15#']);
  assert.deepEqual(rowsOf(hm.maskFromImage(image)), ['##.', '###']);
  assert.deepEqual(rowsOf(hm.maskFromImage(image, { threshold: 1, key: '#FF00ff' })), [
    '#..',
    '.##',
  ]);
  const bits = { data: [0b101, 99, 0b010], width: 3, height: 2, format: 'bitsLsb', strideBytes: 2 };
  assert.deepEqual(rowsOf(hm.maskFromImage(bits)), ['#.#', '.#.']);
  assert.equal(hm.maskFromImage(image, { key: null }).count, 5);
  assert.equal(hm.maskFromImage(image, { region: { x: 0, y: 0, width: 0, height: 0 } }).count, 0);
  assert.equal(hm.maskFromRows([]).bounds(), null);
});

test('bad images are refused', () => {
  const image = imageOf(['##']);
  refused(
    () => hm.maskFromImage({ ...image, height: 2 }),
    /8 bytes, but 2 x 2 rgba pixels need 16/,
  );
  refused(() => hm.maskFromImage({ ...image, data: new Uint16Array(8) }), /array of bytes/);
  const view = new DataView(new ArrayBuffer(1));
  refused(() => hm.maskFromImage({ ...image, data: view }), /array of bytes/);
  refused(() => hm.maskFromImage({ ...image, format: 'cmyk' }), /cmyk/);
  refused(() => hm.maskFromImage('ship.png'), /image must be an object/);
  refused(() => hm.maskFromImage(image, { threshold: 256 }), /threshold/, 'range');
  refused(() => hm.maskFromImage(image, { treshold: 1 }), /treshold/);
  refused(() => hm.maskFromImage(image, { key: 'pink' }), /key/);
  refused(() => hm.maskNew(hm.MAX_SIDE + 1, 1), /32768/);
});

test('sheets, by grid and by cell', () => {
  const image = imageOf(['.......', '.#..##.', '.......']);
  for (const size of [
    { columns: 2, rows: 1 },
    { cellWidth: 2, cellHeight: 1 },
  ]) {
    const sheet = { ...size, margin: 1, spacing: 1 };
    assert.deepEqual(hm.masksFromSheet(image, sheet).map(rowsOf), [['#.'], ['##']]);
    assert.deepEqual(hm.sheetFrameRegion(sheet, 7, 3, 1), { x: 4, y: 1, width: 2, height: 1 });
  }
  refused(() => hm.masksFromSheet(image, { columns: 9, rows: 1 }), /9/);
});

test('edits give the box that changed', () => {
  const mask = hm.maskNew(5, 3);
  assert.deepEqual(mask.paint(hm.rect(0, 0, 2, 1), [1, 1]), { x: 1, y: 1, width: 2, height: 1 });
  assert.equal(mask.set(1, 1), null);
  near(mask.grow(1), { x: 0, y: 0, width: 4, height: 3 });
  assert.deepEqual(rowsOf(mask), ['.##..', '####.', '.##..']);
  const fixed = mask.copy({ editable: false });
  mask.shrink(1);
  mask.invert();
  mask.erase(hm.rect(4, 0, 1, 3));
  mask.set(0, 0, false);
  assert.deepEqual(rowsOf(mask), ['.###.', '#..#.', '####.']);
  assert.deepEqual([mask.get(1, 0), mask.get(9, 9), mask.count], [true, false, 9]);
  assert.deepEqual([...mask.read({ x: 2, y: 1, width: 2, height: 1 })], [0, 255]);
  assert.deepEqual(rowsOf(hm.maskShared(mask, null, fixed)), ['.##..', '#..#.', '.##..']);
  near(mask.fill(false), { width: 4, height: 3 });
  refused(() => fixed.copy(true), /options must be an object/);
  refused(() => fixed.fill(), /editable/);
});

test('tracing', () => {
  const mask = hm.maskFromRows(['###.', '#.#.', '###.', '...#']);
  near(
    mask.pieces().map(({ shape, pose }) => shape.bounds(pose)),
    [{ width: 3 }, { x: 3, y: 3 }],
  );
  assert.equal(mask.pieces({ diagonal: true }).length, 1);
  near(mask.centroid(), { x: 15.5 / 9, y: 15.5 / 9 });
  near(hm.polygon(mask.hull()).area(), 13);
  const outlines = mask.outlines().map(({ corners, holes }) => hm.polygon(corners, holes));
  near(
    outlines.map((outline) => outline.area()),
    [8, 1],
  );
  const parts = outlines[0].split(3).map(({ corners }) => hm.polygon(corners).area());
  near(
    parts.reduce((sum, area) => sum + area),
    8,
  );
  assert.deepEqual([hm.maskNew(2, 2).hull(), hm.maskNew(2, 2).centroid()], [[], null]);
});
