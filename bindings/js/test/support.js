// What the tests share.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const SHARED = resolve(ROOT, process.env.SHARED ?? '../shared');

/** The options of a test that needs the shared cases. */
export const needsShared = { skip: !existsSync(join(SHARED, 'cases')) && `${SHARED} is absent` };

export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8').replace(/^\uFEFF/, ''));
export const readPng = (path) => PNG.sync.read(readFileSync(resolve(ROOT, path)));

/** Numbers from 0 to 1, the same for the same seed. */
export function seeded(seed) {
  let state = BigInt(seed);
  return () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 11n) / 2 ** 53;
  };
}

/** Checks the fields that `wanted` has, allowing numbers to be a little off. */
export function near(actual, wanted, tolerance = 1e-5, path = 'value') {
  if (typeof wanted === 'number') {
    const close = typeof actual === 'number' && Math.abs(actual - wanted) <= tolerance;
    assert.ok(close, `${path} is ${actual}, not ${wanted}`);
  } else if (typeof wanted === 'object' && wanted !== null) {
    if (Array.isArray(wanted)) assert.equal(actual?.length, wanted.length, `${path}'s length`);
    for (const key in wanted) near(actual?.[key], wanted[key], tolerance, `${path}.${key}`);
  } else {
    assert.equal(actual, wanted, `${path} is ${actual}, not ${wanted}`);
  }
}

export function refused(call, message, code = /./) {
  assert.throws(call, { name: 'HitmaskError', message, code });
}

/** A mask as rows of text. */
export function rowsOf(mask) {
  const pixels = Array.from(mask.read(), (alpha) => (alpha ? '#' : '.')).join('');
  return pixels.match(new RegExp(`.{${mask.width}}`, 'g'));
}

/** An RGBA image from rows of text: # is opaque white, m opaque magenta, a digit that alpha. */
export function imageOf(rows) {
  const colours = { '#': [255, 255, 255, 255], m: [255, 0, 255, 255], '.': [0, 0, 0, 0] };
  const bytes = [...rows.join('')].flatMap((pixel) => colours[pixel] ?? [0, 0, 0, Number(pixel)]);
  return { data: Uint8Array.from(bytes), width: rows[0].length, height: rows.length };
}

/** The same as a PNG file's bytes. */
export function pngOf(rows) {
  const { data, width, height } = imageOf(rows);
  return PNG.sync.write({ data: Buffer.from(data), width, height });
}
