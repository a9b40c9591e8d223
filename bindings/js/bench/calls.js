// What one call and one import cost, each beside what a user would compare it with.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { maskFromImage, overlaps } from 'hitmask';
import { ROOT, readPng, seeded } from '../test/support.js';

const ROUNDS = 15;
const PAIRS = 4096;

/** The usual test of two unrotated sprites: their alpha, where their boxes overlap. */
function alphaLoop(a, atA, b, atB) {
  const [left, top] = [Math.max(atA.x, atB.x), Math.max(atA.y, atB.y)];
  const right = Math.min(atA.x + a.width, atB.x + b.width);
  const bottom = Math.min(atA.y + a.height, atB.y + b.height);
  for (let y = top; y < bottom; y++) {
    const rowA = (y - atA.y) * a.width - atA.x;
    const rowB = (y - atB.y) * b.width - atB.x;
    for (let x = left; x < right; x++) {
      if (a.data[4 * (rowA + x) + 3] && b.data[4 * (rowB + x) + 3]) return true;
    }
  }
  return false;
}

/** Nanoseconds a call of each, in its quickest round. They take turns, to share the noise. */
function race(...contenders) {
  const best = contenders.map(() => Infinity);
  for (let round = 0; round < ROUNDS * 4; round++) {
    const hits = contenders.map((contender, i) => {
      const before = performance.now();
      const count = contender();
      best[i] = Math.min(best[i], ((performance.now() - before) * 1e6) / PAIRS);
      return count;
    });
    assert.equal(new Set(hits).size, 1, 'the answers differ');
  }
  return best;
}

function timeOverlaps(nameA, nameB) {
  const [a, b] = [nameA, nameB].map((name) => readPng(`art/${name}.png`));
  const [maskA, maskB, random] = [maskFromImage(a), maskFromImage(b), seeded(1)];
  const along = (ofA, ofB) => Math.floor(random() * (ofA + ofB - 1)) - ofB + 1;
  const atA = { x: 0, y: 0 };
  const places = Array.from({ length: PAIRS }, () => ({
    x: along(a.width, b.width),
    y: along(a.height, b.height),
  }));
  const [ours, loop] = race(
    () => places.reduce((hits, at) => hits + overlaps(maskA, atA, maskB, at), 0),
    () => places.reduce((hits, at) => hits + alphaLoop(a, atA, b, at), 0),
  );
  const name = `${nameA} ${a.width} x ${a.height}, ${nameB} ${b.width} x ${b.height}`;
  const times = [ours, loop].map((time) => time.toFixed(0).padStart(9)).join('');
  console.log(`${name.padEnd(36)}${times}${(ours / loop).toFixed(2).padStart(8)}`);
}

console.log('\noverlaps, with boxes that overlap, ns  hitmask     loop   ratio');
timeOverlaps('ship', 'rock');
timeOverlaps('ship', 'ring');
timeOverlaps('hero', 'ship');
timeOverlaps('hero', 'bullet');

function timeImport() {
  const code =
    "const t = performance.now(); await import('hitmask'); console.log(performance.now() - t)";
  // Some variables, such as NODE_EXTRA_CA_CERTS, make Node start much more slowly.
  const options = { cwd: ROOT, encoding: 'utf8', env: {} };
  const node = (...args) => execFileSync(process.execPath, args, options);
  let [startUp, imported] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    const before = performance.now();
    node('-e', '0');
    startUp = Math.min(startUp, performance.now() - before);
    imported = Math.min(imported, Number(node('--input-type=module', '-e', code)));
  }
  console.log(`\nimport ${imported.toFixed(1)} ms; Node's own start-up ${startUp.toFixed(1)} ms`);
}

timeImport();
