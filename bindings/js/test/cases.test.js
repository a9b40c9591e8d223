// Replays the cases that C replays: the shared ones, and the project's own fixtures.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { Assets, query } from 'hitmask/node';
import { ROOT, SHARED, needsShared } from './support.js';

const FIXTURES = join(ROOT, 'tests/assets/fixtures');

function readCases(file) {
  const lines = readFileSync(file, 'utf8').split('\n');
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

async function faultsOf(each) {
  const ask = Object.keys(each.want).filter((name) => name !== 'error');
  const answer = await query({ ...each, ask: ask.includes('depth') ? [...ask, 'push'] : ask });
  const faults = wrongAnswers(each, answer);
  for (const by of [answer.push, answer.time && each.move.map((length) => length * answer.time)]) {
    const parted = by && (await query({ a: moved(each.a, by), b: each.b, ask: ['overlaps'] }));
    if (parted?.overlaps) faults.push(`${each.id}: still overlaps`);
  }
  return faults;
}

async function replay(t, file) {
  process.chdir(dirname(file));
  const [cases, faults] = [readCases(file), []];
  for (const each of cases) faults.push(...(await faultsOf(each)));
  t.diagnostic(`${cases.length} cases`);
  assert.ok(cases.length > 0);
  assert.deepEqual(faults.slice(0, 20), []);
}

test("the project's cases", (t) => replay(t, join(FIXTURES, 'cases.jsonl')));

test('the shared faulty files', needsShared, (t) =>
  replay(t, join(SHARED, 'faults/files/cases.jsonl')),
);

const CASES = join(SHARED, 'cases');
for (const name of existsSync(CASES) ? readdirSync(CASES) : []) {
  test(`the shared ${name}`, (t) => replay(t, join(CASES, name)));
}

test("the project's warnings", async () => {
  process.chdir(FIXTURES);
  for (const { shape, warnings } of readCases('warnings.jsonl')) {
    const assets = new Assets();
    await assets.shape(shape);
    const said = assets.warnings.join('\n');
    assert.deepEqual(
      warnings.filter((phrase) => !said.includes(phrase)),
      [],
      said,
    );
    assert.equal(said === '', warnings.length === 0, said);
  }
});

test('a shape as a query writes it comes with its pose', async () => {
  const { shape, pose } = await new Assets().shape({ rect: [0, 0, 2, 1], at: [3, 4] });
  assert.deepEqual(shape.bounds(pose), { x: 3, y: 4, width: 2, height: 1 });
});
