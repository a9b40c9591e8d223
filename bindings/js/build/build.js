// Builds dist/ from the C core and src/. It needs only Node and the package's devDependencies.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { compileCore } from './compile.js';
import { declarations } from './declarations.js';
import { embed } from './embed.js';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const HERE = join(ROOT, 'bindings/js');
const GENERATED = join(HERE, 'src/generated');
const DIST = join(HERE, 'dist');
const BANNER = '/*! hitmask, MIT licence */';

/** The text of the matching files under a folder, by their paths from the root. */
function readFiles(folder, pattern) {
  const paths = readdirSync(join(ROOT, folder), { recursive: true })
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((path) => pattern.test(path));
  return Object.fromEntries(
    paths.sort().map((path) => [path, readFileSync(join(ROOT, path), 'utf8')]),
  );
}

/** Only the functions that the TypeScript calls are kept. */
function calledFunctions() {
  const code = Object.values(readFiles('bindings/js/src', /^(?!.*generated).*\.ts$/)).join('\n');
  return [...new Set(code.match(/(?<=core\.)hm_\w+/g))].sort();
}

/** Fills src/generated/, unless nothing that it is made from has changed. */
async function generate() {
  const files = {
    ...readFiles('include', /\.h$/),
    ...readFiles('src', /^src\/(?!assets\/).*\.(c|h|inc)$/),
    ...readFiles('bindings/js/native', /\.[ch]$/),
  };
  const exported = calledFunctions();
  const packer = readFileSync(join(HERE, 'packer/packer.c'), 'utf8');
  const scripts = readFiles('bindings/js/build', /\.js$/);
  const inputs = JSON.stringify([files, exported, packer, scripts]);
  const stamp = join(GENERATED, createHash('sha256').update(inputs).digest('hex'));
  if (existsSync(stamp)) return;

  const extra = files['bindings/js/native/frame.h'].replace(/^#include.*/m, '');
  const declared = await declarations(files['include/hitmask/hitmask.h'] + extra);
  const embedded = await embed(await compileCore(files, exported), packer);
  rmSync(GENERATED, { recursive: true, force: true });
  mkdirSync(GENERATED);
  writeFileSync(join(GENERATED, 'c.ts'), declared);
  writeFileSync(join(GENERATED, 'wasm.ts'), embedded);
  writeFileSync(stamp, '');
}

async function bundle() {
  const common = {
    entryPoints: [join(HERE, 'src/index.ts')],
    bundle: true,
    minify: true,
    target: 'es2022',
    banner: { js: BANNER },
  };
  await build({ ...common, format: 'esm', outfile: join(DIST, 'hitmask.js') });
  await build({ ...common, globalName: 'hitmask', outfile: join(DIST, 'hitmask.global.js') });
}

function writeTypes() {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', HERE, '--noCheck'], { stdio: 'inherit' });
}

await generate();
rmSync(DIST, { recursive: true, force: true });
await bundle();
writeTypes();
