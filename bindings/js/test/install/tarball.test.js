import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { ROOT } from '../support.js';
import { PROGRAM, checkRuns, emptyProject, run } from './project.js';

const MISUSE = `// @ts-expect-error: a string is no shape
export const wrong = () => overlaps('ship', dot);
export { loadMap } from 'hitmask/files';
export { query } from 'hitmask/node';
export { maskOf } from 'hitmask/phaser';
export { poseOf } from 'hitmask/pixi';
declare const console: { log(...values: unknown[]): void };
`;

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
