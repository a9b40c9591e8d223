// Reads the build's inputs, and keeps its slow results in build/js/.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const CACHE = process.env.HITMASK_JS_CACHE ?? join(ROOT, 'build/js');

export const readText = (path) => readFileSync(join(ROOT, path), 'utf8');

/** The text of the matching files under a folder, by their paths from the root. */
export function readFiles(folder, pattern) {
  const paths = readdirSync(join(ROOT, folder), { recursive: true })
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((path) => pattern.test(path));
  return Object.fromEntries(paths.sort().map((path) => [path, readText(path)]));
}

const TOOLS = [
  readText('bindings/js/build/clang.js'),
  JSON.parse(readText('package.json')).devDependencies['@yowasp/clang'],
];

/** Gives the bytes that `make` gives, and calls it only when the inputs or the tools have changed. */
export async function cached(name, inputs, make) {
  const hash = createHash('sha256').update(JSON.stringify([TOOLS, inputs]));
  const folder = join(CACHE, name);
  const [result, stamp] = [join(folder, name), join(folder, hash.digest('hex'))];
  if (!existsSync(stamp)) {
    const made = await make();
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    writeFileSync(result, made);
    writeFileSync(stamp, '');
  }
  return readFileSync(result);
}
