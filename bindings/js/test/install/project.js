// An empty folder that the package is installed into, as a user would.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const PROGRAM = `import { World, circle, maskFromRows, overlaps } from 'hitmask';
const [mask, dot] = [maskFromRows(['#.']), circle(0, 0, 0.4)];
const world = new World();
world.add(mask);
console.log(overlaps(mask, null, dot, { x: 0.5 }), overlaps(mask, null, dot, [1.5, 0]), world.bodyCount);
`;

export const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8' });

export function emptyProject(t) {
  const folder = mkdtempSync(join(tmpdir(), 'hitmask-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  writeFileSync(join(folder, 'main.js'), PROGRAM);
  return folder;
}

export const checkRuns = (folder, file) =>
  assert.equal(run(folder, process.execPath, file), 'true false 1\n');
