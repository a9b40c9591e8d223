// The entry points, as a user's program meets them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import * as hm from 'hitmask';
import { ROOT } from './support.js';

function run(code, ...flags) {
  const options = { cwd: ROOT, input: code, encoding: 'utf8' };
  return spawnSync(process.execPath, [...flags, '--input-type=module'], options);
}

/** The package's files that a browser bundle of this import holds. */
function bundled(name, options) {
  const stdin = { contents: `export * from '${name}';`, resolveDir: ROOT };
  const { metafile } = buildSync({
    stdin,
    bundle: true,
    format: 'esm',
    write: false,
    metafile: true,
    ...options,
  });
  return Object.keys(metafile.inputs).flatMap((path) => path.match(/(?<=dist\/).*/) ?? []);
}

test('an uncaught error prints a few lines, and classes keep their names', () => {
  const { stderr } = run("import { circle } from 'hitmask'; circle(0, 0, -1);");
  assert.match(stderr, /HitmaskError: .*radius/);
  assert.ok(stderr.length < 2000, `${stderr.length} characters`);
  const classes = Object.keys(hm).filter((name) => /^[A-Z][a-z]/.test(name));
  assert.deepEqual(
    classes.map((name) => hm[name].name),
    classes,
  );
});

test('a bundle holds the parsers only if it loads files, and one core', () => {
  assert.deepEqual(bundled('hitmask'), ['hitmask.js']);
  assert.deepEqual(bundled('hitmask/phaser'), ['hitmask.js', 'phaser.js']);
  const conditions = ['hitmask-async'];
  assert.deepEqual(bundled('hitmask/files', { conditions }), ['hitmask.async.js', 'files.js']);
});

test('the core loads from a plain .wasm file, for the other entry points too', () => {
  const code = `import { Mask } from 'hitmask/async';
    import { loadMask } from 'hitmask/files';
    console.log((await loadMask('art/ship.png')) instanceof Mask);`;
  assert.equal(run(code, '--conditions=hitmask-async').stdout, 'true\n');
});
