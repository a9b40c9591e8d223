import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../support.js';
import { checkRuns, emptyProject, run } from './project.js';

test('the git URL of the last commit builds, installs and runs', (t) => {
  const folder = emptyProject(t);
  const commit = run(ROOT, 'git', 'rev-parse', 'HEAD').trim();
  const url = `git+${pathToFileURL(ROOT.replace(/\/$/, ''))}#${commit}`;
  run(folder, 'npm', 'install', '--prefer-offline', url);
  checkRuns(folder, 'main.js');
});
