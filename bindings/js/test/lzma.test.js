import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { transformSync } from 'esbuild';
import { pack } from '../build/embed.js';
import { ROOT, seeded } from './support.js';

const source = readFileSync(join(ROOT, 'bindings/js/src/lzma.ts'), 'utf8');
const { code } = transformSync(source, { loader: 'ts' });
const { unpackLzma } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

test('the unpacker undoes the packer, for noise, runs and text', () => {
  const random = seeded(1);
  const noise = (values) => Uint8Array.from({ length: 5000 }, () => values * random());
  const text = new Uint8Array(readFileSync(join(ROOT, 'include/hitmask/hitmask.h')));
  for (const bytes of [noise(256), noise(3), noise(1), text]) {
    assert.deepEqual(unpackLzma(atob(pack(bytes)), bytes.length), bytes);
  }
});
