// Replays the shared cases: those without files through `query`, and those with JSON atlases and
// maps through Atlas and tileLayer.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { unzipSync } from 'node:zlib';
import * as hm from 'hitmask';
import { SHARED, needsShared, readJson, readPng } from './support.js';

const decompress = (bytes) => unzipSync(bytes);
const CASES = join(SHARED, 'cases');

function readCases(file) {
  const lines = readFileSync(join(CASES, file), 'utf8').split('\n');
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}

/** Whether an answer is within the precision that the library promises. */
function agrees(each, name, got) {
  const want = each.want[name];
  if (name === 'error') return got?.toLowerCase().includes(want.toLowerCase());
  if (want === null || typeof want === 'boolean') return got === want;
  if (Array.isArray(want)) return want.every((number, i) => Math.abs(got?.[i] - number) <= 1e-3);
  if (typeof got !== 'number') return false;
  if (name === 'depth') {
    const loose = want <= 4 ? want * 1.1 + 0.01 : Infinity;
    return got >= want - 1e-3 && got <= (each.convex || !want ? want + 1e-3 : loose);
  }
  const round =
    /"(circle|capsule|ellipse)"/.test(JSON.stringify(each)) || each.a.solid === 'shapes';
  const tolerances = {
    time: 3e-3 / Math.hypot(...(each.move ?? [])),
    area: round ? 2e-3 + 1.1e-3 * want : 1e-4 + 1e-8 * want,
  };
  return Math.abs(got - want) <= (tolerances[name] ?? 1e-4);
}

function moved(shape, [dx, dy]) {
  if (shape.matrix)
    return { ...shape, matrix: shape.matrix.map((n, i) => n + [0, 0, 0, 0, dx, dy][i]) };
  const [x, y] = shape.at ?? [0, 0];
  return { ...shape, at: [x + dx, y + dy] };
}

function wrongAnswers(each, answer) {
  const wrong = Object.keys(each.want).filter((name) => !agrees(each, name, answer[name]));
  return wrong.map(
    (name) => `${each.id}: ${name} should be ${each.want[name]}: ${JSON.stringify(answer)}`,
  );
}

function faultsThroughQuery(each) {
  const ask = Object.keys(each.want).filter((name) => name !== 'error');
  const answer = hm.query({ ...each, ask: ask.includes('depth') ? [...ask, 'push'] : ask });
  const parting = [answer.push, answer.time && each.move.map((length) => length * answer.time)];
  const stuck = parting.some((by) => by && hm.query({ a: moved(each.a, by), b: each.b }).overlaps);
  return [...wrongAnswers(each, answer), ...(stuck ? [`${each.id}: still overlaps`] : [])];
}

function check(t, cases, faultsOf) {
  t.diagnostic(`${cases.length} cases`);
  assert.ok(cases.length > 0);
  assert.deepEqual(cases.flatMap(faultsOf).slice(0, 20), []);
}

test('the cases that need no files', needsShared, (t) => {
  const all = readdirSync(CASES).flatMap(readCases);
  const plain = all.filter((each) => !/"(image|atlas|map)":/.test(JSON.stringify(each)));
  check(t, plain, faultsThroughQuery);
});

/** The files that a JSON file names under a key, each read when it is asked for. */
function linked(json, key, folder, read, into = {}) {
  for (const [, path] of JSON.stringify(json).matchAll(new RegExp(`"${key}":"(.*?)"`, 'g'))) {
    Object.defineProperty(into, path, { get: () => read(join(folder, path)), configurable: true });
  }
  return into;
}

function loadShape({ atlas, map, frame, layer, solid, threshold, key }) {
  const path = join(CASES, atlas ?? map);
  const json = readJson(path);
  const images = linked(json, 'image', dirname(path), readPng);
  if (atlas) return new hm.Atlas(json, images, { threshold, key }).mask(frame);
  const tilesets = linked(json, 'source', dirname(path), (source) => {
    const tileset = readJson(source);
    linked(tileset, 'image', dirname(source), readPng, images);
    return tileset;
  });
  return hm.tileLayer(json, layer, { solid, threshold, key, images, tilesets, decompress });
}

function canRead({ atlas, map, layer, solid = 'tiles' }) {
  if (!/\.(json|tmj)$/.test(atlas ?? map)) return false;
  if (atlas) return true;
  const { layers, tilesets } = readJson(join(CASES, map));
  const found = layers.find((each) => each.name === layer);
  const xml = solid !== 'tiles' && tilesets.some((each) => each.source?.endsWith('.tsx'));
  return found?.type !== 'objectgroup' && found?.compression !== 'zstd' && !xml;
}

const loaded = new Map();

function figure({ at = [0, 0], angle = 0, scale, pivot, matrix, ...made }) {
  const name = JSON.stringify(made);
  const [[kind, numbers]] = Object.entries(made);
  if (!loaded.has(name)) {
    const simple = () => (kind === 'polygon' ? hm.polygon(numbers) : hm[kind](...numbers));
    loaded.set(name, made.atlas || made.map ? loadShape(made) : simple());
  }
  return [
    loaded.get(name),
    matrix ?? { x: at[0], y: at[1], angle: hm.radians(angle), scale, pivot },
  ];
}

function faultsThroughReaders(each) {
  const pair = [...figure(each.a), ...figure(each.b)];
  const { area = 0, bounds } = hm.shared(...pair) ?? {};
  const answer = { ...hm.relate(...pair), area, bounds: bounds ? Object.values(bounds) : null };
  return wrongAnswers(each, answer);
}

for (const file of ['atlases.jsonl', 'maps.jsonl']) {
  test(`the JSON files of ${file}`, needsShared, (t) => {
    const readable = (side) => !(side.atlas || side.map || side.image) || canRead(side);
    const cases = readCases(file).filter((each) => readable(each.a) && readable(each.b));
    check(t, cases, faultsThroughReaders);
  });
}
