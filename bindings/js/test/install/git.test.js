import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { CACHE } from '../../build/files.js';
import { ROOT } from '../support.js';
import { checkRuns, emptyProject, run } from './project.js';

test('the git URL of the last commit builds, installs and runs', (t) => {
  const folder = emptyProject(t);
  const commit = run(ROOT, 'git', 'rev-parse', 'HEAD').trim();
  const url = `git+${pathToFileURL(ROOT.replace(/\/$/, ''))}#${commit}`;
  // The cache goes by content, so only what differs from the checkout is compiled again.
  process.env.HITMASK_JS_CACHE = join(folder, 'cache');
  cpSync(CACHE, process.env.HITMASK_JS_CACHE, { recursive: true });
  run(folder, 'npm', 'install', '--prefer-offline', url);
  checkRuns(folder, 'main.js');
});
