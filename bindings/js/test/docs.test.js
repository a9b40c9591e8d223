import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as hm from 'hitmask';
import * as files from 'hitmask/files';
import * as phaser from 'hitmask/phaser';
import * as pixi from 'hitmask/pixi';
import { needsBrowser, samples } from './samples.js';
import { ROOT, readJson } from './support.js';

const page = readFileSync(join(ROOT, 'docs/javascript.md'), 'utf8');

for (const { name, code } of samples('js').filter((sample) => !needsBrowser(sample))) {
  test(`${name} runs`, () => {
    const options = { cwd: ROOT, input: code, encoding: 'utf8' };
    const printed = execFileSync(process.execPath, ['--input-type=module'], options);
    if (!page.includes(code)) return;
    const promised = [...code.matchAll(/^console\.log.* \/\/ (.*)$/gm)].map((match) => match[1]);
    assert.deepEqual(printed.trimEnd().split('\n'), promised);
  });
}

test('the reference names every export and method', () => {
  const classes = [hm.Shape, hm.Mask, hm.Tiles, hm.World, hm.Atlas, hm.TiledMap, hm.Reader];
  classes.push(Object.getPrototypeOf(hm.World));
  const methods = classes.flatMap((type) => Object.getOwnPropertyNames(type.prototype));
  const names = [...[hm, files, phaser, pixi].flatMap(Object.keys), ...methods].filter(
    (n) => !['constructor', 'self', 'retry'].includes(n),
  );
  const missing = names.filter((name) => !new RegExp(`\`(new |await )?${name}\\b`).test(page));
  assert.deepEqual(missing, []);
});

test('the package has the version of the core', () => {
  assert.equal(readJson(join(ROOT, 'package.json')).version, hm.version);
});
