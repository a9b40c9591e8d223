// Builds dist/ from the C core and src/. It needs only Node and the package's devDependencies.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { bundle } from './bundle.js';
import { compileCore } from './compile.js';
import { declarations } from './declarations.js';
import { ROOT, cached, readFiles, readText } from './files.js';

const HERE = join(ROOT, 'bindings/js');
const GENERATED = join(HERE, 'src/generated');
const DIST = join(HERE, 'dist');
const HEADERS = [
  ...['hitmask', 'formats', 'reader'].map((name) => `include/hitmask/${name}.h`),
  'bindings/js/native/frame.h',
];

/** Only the functions that the TypeScript calls are kept. */
function calledFunctions() {
  const code = Object.values(readFiles('bindings/js/src', /^(?!.*generated).*\.ts$/)).join('\n');
  return [...new Set(code.match(/(?<=core\.)hm_\w+/g))].sort();
}

/** Fills src/generated/. */
async function generate() {
  const header = HEADERS.map(readText)
    .join('')
    .replace(/^#include <hitmask.*/gm, '');
  const writer = readText('bindings/js/build/declarations.js');
  const declared = await cached('c.ts', [header, writer], () => declarations(header));
  const compiled = await compileCore(calledFunctions());
  rmSync(GENERATED, { recursive: true, force: true });
  mkdirSync(GENERATED);
  writeFileSync(join(GENERATED, 'c.ts'), declared);
  writeFileSync(join(GENERATED, 'core.wasm'), compiled);
}

function writeTypes() {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', HERE, '--noCheck'], { stdio: 'inherit' });
}

await generate();
rmSync(DIST, { recursive: true, force: true });
await bundle(HERE, DIST);
writeTypes();
