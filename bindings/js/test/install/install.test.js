// Installs the package into empty folders, as a user would. The git install takes the last commit.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { ROOT } from '../support.js';

const PROGRAM = `import { World, circle, maskFromRows, overlaps } from 'hitmask';
const [mask, dot] = [maskFromRows(['#.']), circle(0, 0, 0.4)];
const world = new World();
world.add(mask);
console.log(overlaps(mask, null, dot, { x: 0.5 }), overlaps(mask, null, dot, [1.5, 0]), world.bodyCount);
`;
const MISUSE = `// @ts-expect-error: a string is no shape
export const wrong = () => overlaps('ship', dot);
declare const console: { log(...values: unknown[]): void };
`;

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8' });

function emptyProject(t) {
  const folder = mkdtempSync(join(tmpdir(), 'hitmask-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  writeFileSync(join(folder, 'main.js'), PROGRAM);
  return folder;
}

const checkRuns = (folder, file) =>
  assert.equal(run(folder, process.execPath, file), 'true false 1\n');

test('the tarball runs in Node, bundles for a browser, and has its types', (t) => {
  const folder = emptyProject(t);
  const tarball = run(ROOT, 'npm', 'pack', '--silent', '--pack-destination', folder).trim();
  run(folder, 'npm', 'install', `./${tarball}`);
  checkRuns(folder, 'main.js');

  buildSync({ absWorkingDir: folder, entryPoints: ['main.js'], bundle: true, outfile: 'page.js' });
  checkRuns(folder, 'page.js');

  writeFileSync(join(folder, 'typed.ts'), PROGRAM + MISUSE);
  const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--lib', 'es2022'];
  run(folder, join(ROOT, 'node_modules/.bin/tsc'), ...flags, 'typed.ts');
});

test('a git URL builds, installs and runs', (t) => {
  const folder = emptyProject(t);
  const commit = run(ROOT, 'git', 'rev-parse', 'HEAD').trim();
  const url = `git+${pathToFileURL(ROOT.replace(/\/$/, ''))}#${commit}`;
  run(folder, 'npm', 'install', '--prefer-offline', url);
  checkRuns(folder, 'main.js');
});
