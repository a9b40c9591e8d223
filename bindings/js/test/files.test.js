import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync, gzipSync, unzipSync } from 'node:zlib';
import * as hm from 'hitmask';
import { imageOf, near, refused, rowsOf } from './support.js';

const page = imageOf(['##', '.#', '.#']);
const whole = { frame: { x: 0, y: 0, w: 2, h: 3 } };

test('a trimmed, rotated frame comes out upright and in place', () => {
  const frame = {
    frame: { x: 0, y: 0, w: 3, h: 2 },
    rotated: true,
    spriteSourceSize: { x: 1, y: 1, w: 3, h: 2 },
    sourceSize: { w: 5, h: 3 },
    pivot: { x: 0.5, y: 1 },
  };
  const multi = { textures: [{ image: 'art/a.png', frames: [{ filename: 'arm', ...frame }] }] };
  for (const atlas of [
    new hm.Atlas({ frames: { arm: frame } }, page),
    new hm.Atlas(multi, { 'a.png': page }),
  ]) {
    assert.deepEqual(rowsOf(atlas.mask('arm')), ['.....', '.###.', '.#...']);
    near(atlas.frame(0), { name: 'arm', pivot: { x: 2.5, y: 3 }, durationMs: 100 });
    refused(() => atlas.mask('leg'), /no frame "leg"; there are "arm"/, 'notFound');
  }
  refused(() => new hm.Atlas(multi, {}), /art\/a\.png/, 'notFound');
  refused(() => new hm.Atlas({ frames: { arm: {} } }, page), /not TexturePacker/, 'format');
  refused(() => new hm.Atlas({ frames: { arm: frame } }, imageOf(['#'])), /^frame "arm"/);
});

test('a frame packed as a polygon leaves out its neighbours', () => {
  const mesh = (...verticesUV) => ({
    verticesUV,
    triangles: [
      [0, 1, 2],
      [0, 2, 3],
    ],
  });
  const upright = { frame: { x: 1, y: 1, w: 3, h: 2 }, ...mesh([1, 1], [2, 1], [2, 3], [1, 3]) };
  const turned = {
    frame: { x: 1, y: 1, w: 2, h: 3 },
    rotated: true,
    spriteSourceSize: { x: 1, y: 0 },
    ...mesh([1, 2], [3, 2], [3, 3], [1, 3]),
  };
  const full = imageOf(['####', '####', '####']);
  const rows = (frame) => rowsOf(new hm.Atlas({ frames: [frame] }, full).mask(0));
  assert.deepEqual(rows(upright), ['#..', '#..']);
  assert.deepEqual(rows(turned), ['...', '..#', '..#']);
  refused(() => rows({ ...upright, triangles: [[0, 1, 4]] }), /no place at index 4/, 'format');
  refused(() => rows({ ...upright, triangles: [[0, 1]] }), /3 indexes/, 'format');
});

test('Aseprite tags and slices', () => {
  const tag = (name, direction, repeat) => ({ name, from: 0, to: 2, direction, repeat });
  const keys = [1, 2].map((frame) => ({ frame, bounds: { x: 1, y: 0, w: 2 - frame, h: 3 } }));
  const frameTags = [
    tag('loop', 'forward'),
    tag('back', 'reverse', '1'),
    tag('bounce', 'pingpong', '3'),
  ];
  const frames = [10, 20, 10].map((duration) => ({ ...whole, duration }));
  const atlas = new hm.Atlas(
    { frames, meta: { frameTags, slices: [{ name: 'fist', keys }] } },
    page,
  );
  const played = (name) =>
    Array.from({ length: 12 }, (_, i) => atlas.animation(name).frameAt(10 * i).index).join('');
  assert.deepEqual(['loop', 'back', 'bounce'].map(played), [
    '011201120112',
    '211000000000',
    '011211011222',
  ]);
  assert.equal(atlas.animation('loop').frameAt(-5).index, 0);
  near(
    [0, 1, 2].map((frame) => atlas.slice('fist').at(frame)),
    [null, { frame: 1, box: { x: 1, width: 1 }, pivot: { x: 1, y: 0 } }, null],
  );
  refused(() => atlas.animation('run'), /"run"/, 'notFound');
});

test('frames that do not fit their canvas', () => {
  const rows = (more) => rowsOf(new hm.Atlas({ frames: [{ ...whole, ...more }] }, page).mask(0));
  assert.deepEqual(rows({ frame: { x: 0.2, y: 0, w: 1.9, h: 1 } }), ['##']);
  assert.deepEqual(rows({ frame: { x: 0, y: 0, w: 0, h: 0 }, sourceSize: { w: 1, h: 1 } }), ['.']);
  assert.deepEqual(rows({ spriteSourceSize: { x: 1, y: 0 } }), ['.##', '..#', '..#']);
  assert.deepEqual(rows({ spriteSourceSize: { x: -1, y: -1 } }), ['#.', '#.', '..']);
});

test("Aseprite's inner padding comes off", () => {
  const one = { x: 0, y: 0, w: 1, h: 1 };
  const frame = { frame: { ...one, w: 3, h: 3 }, spriteSourceSize: one, sourceSize: one };
  const atlas = new hm.Atlas(
    { frames: [{ ...frame, duration: 0 }] },
    imageOf(['...', '.#.', '...']),
  );
  assert.deepEqual([rowsOf(atlas.mask(0)), atlas.frame(0).durationMs], [['#'], 100]);
});

test('numbered names make animations', () => {
  const names = ['walk_10.png', 'walk_2.png', 'idle.png', 'jump/1', 'v1.2'];
  const atlas = new hm.Atlas({ frames: names.map((filename) => ({ ...whole, filename })) }, page);
  const found = atlas.animations.map(({ name, frames }) => `${name} ${frames.map((f) => f.index)}`);
  assert.deepEqual(found, ['jump 3', 'v1 4', 'walk 1,0']);
});

const decompress = (bytes) => unzipSync(bytes);
const CELLS = [1, 0, 0, (1 | hm.TILE_FLIP_X) >>> 0];
const TILESET = {
  image: 'tiles.png',
  imagewidth: 2,
  tilewidth: 2,
  tileheight: 2,
  tiles: [{ id: 0, objectgroup: { objects: [{ x: 0, y: 1, width: 1, height: 1 }] } }],
};

function mapWith(layer) {
  const ground = { name: 'ground', type: 'tilelayer', width: 2, height: 2, data: CELLS, ...layer };
  const layers = [{ name: 'level', type: 'group', offsetx: 10, layers: [ground] }];
  return { tilewidth: 2, tileheight: 2, layers, tilesets: [{ firstgid: 1, source: '../set.tsj' }] };
}

test('a layer as cells, as art and as collision shapes', () => {
  const options = { images: imageOf(['#.', '##']), tilesets: { 'set.tsj': TILESET } };
  const [cells, art, shapes] = ['tiles', 'pixels', 'shapes'].map((solid) =>
    hm.tileLayer(mapWith({}), 'level/ground', { solid, ...options }),
  );
  near([cells.area(), art.area(), shapes.area()], [8, 6, 2]);
  near(shapes.bounds(), { x: 10, y: 1, width: 4, height: 3 });
  assert.equal(hm.overlaps(art, hm.point(12.5, 2.5)), false);
  assert.equal(hm.overlaps(art, hm.point(13.5, 2.5)), true);
});

test("a tileset's images are relative to it, and its own key applies beside the caller's", () => {
  const tilesets = ['a', 'b/c'].map((folder, i) => ({
    firstgid: i + 1,
    source: `${folder}/set.tsj`,
  }));
  const map = { ...mapWith({ data: [1, 2, 0, 0] }), tilesets };
  const keyed = { ...TILESET, image: '../tiles.png', transparentcolor: '#ff00ff' };
  const options = {
    solid: 'pixels',
    tilesets: { 'a/set.tsj': TILESET, 'b/c/set.tsj': keyed },
    images: { 'a/tiles.png': imageOf(['m.', '..']), 'b/tiles.png': imageOf(['m#', '#1']) },
  };
  near(hm.tileLayer(map, 'ground', options).area(), 4);
  near(hm.tileLayer(map, 'ground', { ...options, key: 0xffffff }).area(), 2);
});

test('encoded and infinite layers', () => {
  const bytes = Buffer.from(Uint32Array.from(CELLS).buffer);
  for (const [compression, packed] of Object.entries({
    '': bytes,
    zlib: deflateSync(bytes),
    gzip: gzipSync(bytes),
  })) {
    const chunk = { x: -2, y: 0, width: 2, height: 2, data: packed.toString('base64') };
    const layer = hm.tileLayer(
      mapWith({ compression, chunks: [chunk, { ...chunk, x: 2 }] }),
      'ground',
      { decompress },
    );
    near(layer.bounds(), { x: 6, y: 0, width: 12, height: 4 });
    assert.deepEqual([layer.columns, layer.rows, layer.get(5, 1)], [6, 2, CELLS[3]]);
  }
});

test('an isometric layer is diamonds, and a missing tileset is a warning', () => {
  const [map, warnings] = [{ ...mapWith({}), orientation: 'isometric' }, []];
  near(hm.tileLayer(map, 'ground', { warn: (each) => warnings.push(each) }).area(), 4);
  assert.match(warnings.join(), /set\.tsj/);
});

test('bad maps are refused', () => {
  const read = (layer, options) => () => hm.tileLayer(mapWith(layer), 'ground', options);
  refused(read({ name: 'floor' }), /no tile layer "ground"; there are "floor"/, 'notFound');
  refused(read({ data: [1] }), /^layer "ground": .*2 x 2/, 'format');
  refused(read({ data: 'AAAA', compression: 'zstd' }), /zstd: give options.decompress/);
  refused(read({ data: 'AAAA', compression: 'gzip' }, { decompress }), /data/, 'format');
  refused(read({ width: 30000, height: 30000 }), /limit/, 'limit');
  refused(read({}, { solid: 'pixels' }), /set\.tsj/);
  refused(() => hm.tileLayer({}, 'ground'), /not a Tiled map/, 'format');
});

test('a grid from an array, with a shaped tile and a changed cell', () => {
  const slope = {
    id: 2,
    shape: hm.polygon([
      [0, 8],
      [8, 8],
      [8, 0],
    ]),
  };
  const size = { columns: 3, rows: 1, cellWidth: 8, cellHeight: 8 };
  const grid = hm.tiles({ ...size, cells: [1, 0, 2], tiles: [slope] }).copy({ editable: true });
  assert.equal(grid.member(1), null);
  grid.set(1, 0, 2 | hm.TILE_FLIP_X);
  near(grid.area(), 128);
  near(hm.ray([10, -8], [0, 20], grid), { point: { y: 2 }, memberB: 1 });
  refused(() => hm.tiles({ ...size, cells: [1] }), /cells has 1 entries, where 3/);
});
