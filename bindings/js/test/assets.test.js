// Loading by path, by URL and from memory.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { deflateSync } from 'node:zlib';
import * as hm from 'hitmask';
import { Assets, loadAtlas, loadMap, loadMask } from 'hitmask/files';
import { query } from 'hitmask/node';
import { startServer } from './browser/server.js';
import { ROOT, imageOf, near, pngOf, readPng, refused, rowsOf } from './support.js';

const LEVEL = 'tests/assets/fixtures/levels/platformer.tmx';
const rejected = (promise, message, code) =>
  assert.rejects(promise, { name: 'HitmaskError', message, code });
const url = await startServer({ '/a%20%23.png': pngOf(['#.']), '/a.xml': atlasXml('a #.png') });

function atlasXml(image) {
  return `<TextureAtlas imagePath="${image}"><SubTexture name="é" x="0" y="0" width="2" height="1"/></TextureAtlas>`;
}

const tmx = (inside) => `<map tilewidth="8" tileheight="8">\n${inside}</map>`;
const mapOf = (text, options) => new Assets(options).add('m.tmx', text).map('m.tmx');

test('a map is the same by path, file URL and HTTP', async () => {
  const areas = [];
  for (const place of [join(ROOT, LEVEL), pathToFileURL(join(ROOT, LEVEL)), url + LEVEL]) {
    const map = await loadMap(place);
    areas.push((await map.shape('ground', { solid: 'pixels' })).area());
    assert.deepEqual(map.warnings, []);
  }
  assert.ok(areas[0] > 0 && new Set(areas).size === 1);
  assert.deepEqual(rowsOf((await loadAtlas(`${url}a.xml`)).mask('é')), ['#.']);
  await rejected(loadMap(`${url}gone.tmx`), /gone\.tmx: cannot be opened: HTTP 404$/, 'file');
  await rejected(loadMask('gone.png'), /^gone\.png: cannot be opened: no such file$/, 'file');
});

test('a frame of a sheet, and a region of raw pixels, are those of the whole image', async () => {
  const [path, sheet] = [join(ROOT, 'art/bat_sheet.png'), { columns: 6, rows: 1 }];
  const image = readPng(path);
  const wanted = rowsOf(hm.masksFromSheet(image, sheet)[4]);
  assert.deepEqual(rowsOf(await loadMask(path, { sheet, frame: 4 })), wanted);
  const region = hm.sheetFrameRegion(sheet, image.width, image.height, 4);
  assert.deepEqual(rowsOf(hm.maskFromImage(image, { region })), wanted);
  const bits = { data: Uint8Array.of(0, 0, 0x01, 0x80), width: 16, height: 2, format: 'bitsMsb' };
  assert.deepEqual(
    rowsOf(hm.maskFromImage(bits, { region: { x: 6, y: 1, width: 4, height: 1 } })),
    ['.##.'],
  );
});

test('layers, objects, properties and cells', async () => {
  const map = await mapOf(
    tmx(`<tileset firstgid="1" tilewidth="8" tileheight="8">
      <tile id="1" type="Spike"><properties><property name="damage" type="int" value="3"/></properties></tile>
    </tileset>
    <group name="g" offsetx="100"><layer name="ground" width="3" height="1"><data encoding="csv">1,0,2</data></layer></group>
    <objectgroup name="things"><object name="path" x="1" y="2"><polyline points="0,0 5,0"/>
      <properties><property name="__proto__" value="plain"/></properties></object></objectgroup>`),
  );
  const ground = map.layer('g/ground');
  near(ground, {
    path: '/g/ground',
    kind: 'tiles',
    parent: { name: 'g' },
    offset: { x: 100 },
    tileCount: 2,
  });
  near(
    [map.tileClass(2 | hm.TILE_FLIP_X), map.tileProperties(2), ground.get(2, 0)],
    ['Spike', { damage: 3 }, 2],
  );
  near(map.cellBox(2, 0), { x: 16, width: 8 });
  for (const chosen of [{ classes: ['Spike'] }, { property: 'damage', value: 3 }]) {
    near((await ground.shape(chosen)).bounds(), { x: 116, width: 8 });
    near((await ground.shape({ ...chosen, invert: true })).bounds(), { x: 100, width: 8 });
  }
  const shape = await ground.shape({ editable: true });
  const hit = hm.ray([120, -5], [0, 9], shape);
  assert.deepEqual(ground.trace(shape, hit.memberB, hit.point), {
    column: 2,
    row: 0,
    tile: 2,
    flips: 0,
  });
  assert.equal(ground.overlapping(shape, hm.rect(0, 0, 999, 9)).length, 2);
  shape.set(1, 0, 1);
  near([shape.area(), (await ground.shape()).area()], [192, 128]);

  const path = map.layer('things').object('path');
  near(path, { kind: 'polyline', position: { x: 1, y: 2 }, points: [{ x: 0 }, { x: 5 }] });
  assert.deepEqual(Object.entries(path.properties), [['__proto__', 'plain']]);
  near((await path.shape()).bounds(), { x: 1, width: 5 });
  refused(() => map.layer('thing'), /did you mean "things"/, 'notFound');
});

test('files from memory: any encoding, parsed JSON, decoded images, and one added late', async () => {
  const xml = `\uFEFF\r\n${atlasXml('..\\art\\a.png')}`;
  for (const file of [
    xml,
    Buffer.from(xml),
    Buffer.from(xml, 'utf16le'),
    new Blob([Buffer.from(xml, 'utf16le').swap16()]),
  ]) {
    const assets = new Assets({ read: () => null }).add('./data/a.xml', file);
    await rejected(assets.atlas('data/a.xml'), /art\/a\.png: cannot be opened/, 'file');
    assets.add('art/a.png', imageOf(['.#']));
    assert.deepEqual(rowsOf((await assets.atlas('data/a.xml')).mask('é')), ['.#']);
  }
  const frame = '{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}';
  const json = `{"frames": {"2": ${frame}, "1": ${frame}}}`;
  const files = { 'text.json': json, 'parsed.json': JSON.parse(json) };
  const assets = new Assets({ read: async (path) => files[path] ?? pngOf(['#']) });
  const atlases = await Promise.all(
    ['text.json', 'parsed.json', 'text.json'].map((path) => assets.atlas(path)),
  );
  assert.deepEqual(
    atlases.map(({ frames }) => frames[0].name),
    ['2', '1', '2'],
  );
});

test('a damaged file is refused with its line, and a huge one before it is unpacked', async () => {
  await rejected(
    mapOf(tmx('<layer></group>')),
    /^m\.tmx:2: cannot be read as XML: a closing tag/,
    'format',
  );
  await rejected(
    mapOf('{\n"layers": [1 2]}'),
    /^m\.tmx:2: cannot be read as JSON: a comma/,
    'format',
  );
  await rejected(mapOf('{\n"layers": [1'), /it is cut off/, 'format');
  await rejected(mapOf(`{"a": ${'['.repeat(1e5)}`), /limit/, 'limit');
  await rejected(mapOf('<a>'.repeat(1e5)), /limit/, 'limit');
  const bomb = deflateSync(Buffer.alloc(2 ** 23)).toString('base64');
  const layer = `<layer width="1" height="1"><data encoding="base64" compression="zlib">${bomb}</data></layer>`;
  await rejected(mapOf(tmx(layer)), /more than the 1 cells/, 'format');
  const png = pngOf(['##', '##']);
  await rejected(
    new Assets({ maxPixels: 3 }).add('a', png).mask('a'),
    /2 x 2 pixels is over/,
    'limit',
  );
  await rejected(new Assets().add('a', png.subarray(0, 50)).mask('a'), /^a: .*cut off/, 'format');
});

test('a damaged file can be replaced, and every call under way then sees it', async () => {
  const assets = new Assets().add('m.tmx', '<map');
  await rejected(assets.map('m.tmx'), /cut off/, 'format');
  assets.add('m.tmx', tmx(''));
  const maps = await Promise.all([assets.map('m.tmx'), assets.map('m.tmx')]);
  near(maps, [{ cellSize: { x: 8 } }, { cellSize: { x: 8 } }]);
});

test('a map that is loaded already is no tileset', async () => {
  let reads = 0;
  const read = () => (++reads < 9 ? tmx('') : null);
  const assets = new Assets({ read }).add('b.tmx', tmx('<tileset firstgid="1" source="a.tmx"/>'));
  await assets.map('a.tmx');
  await rejected(assets.map('b.tmx'), /a\.tmx is not a tileset/, 'format');
});

test('a wrong checksum on a PNG chunk that affects no pixel is a warning', async () => {
  const png = pngOf(['#.']);
  const gamma = Buffer.from('\0\0\0\x04gAMA\0\0\xb1\x8f\0\0\0\0', 'latin1');
  const assets = new Assets().add(
    'a',
    Buffer.concat([png.subarray(0, 33), gamma, png.subarray(33), gamma]),
  );
  assert.deepEqual(rowsOf(await assets.mask('a')), ['#.']);
  assert.match(assets.warnings.join(), /^a: its gAMA chunk has a wrong checksum/);
  assets.add('b', Buffer.concat([png.subarray(0, -4), Buffer.alloc(4)]));
  assert.deepEqual(rowsOf(await assets.mask('b')), ['#.']);
  assert.match(assets.warnings[1], /^b: its IEND chunk/);
});

test('a PNG with sound checksums but too few rows is refused', async () => {
  const [tall, short] = [pngOf(['#', '#']), pngOf(['#'])];
  const spliced = Buffer.concat([tall.subarray(0, 33), short.subarray(33)]);
  await rejected(new Assets().add('a', spliced).mask('a'), /rows are missing/, 'format');
});

test("Node's query reads a file again once it has changed", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'hitmask-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const image = join(folder, 'a.png');
  const ask = () => query({ a: { image }, b: { rect: [0, 0, 99, 9] }, ask: ['area'] });
  assert.match((await ask()).error, /no such file/);
  for (const row of ['#', '#.#..##...###']) {
    writeFileSync(image, pngOf([row]));
    assert.deepEqual(await ask(), { area: row.replaceAll('.', '').length });
  }
});
