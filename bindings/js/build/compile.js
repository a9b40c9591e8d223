// Compiles the C core to WebAssembly.
import { clang } from './clang.js';
import { cached, readFiles, readText } from './files.js';

const CORE = readText('src/folders.txt').match(/\S+/g);
/** Each folder includes only from itself and those before it. */
const FOLDERS = [...CORE.map((name) => `src/${name}`), 'bindings/js/native'];
/** It uses only the public headers, and runs while loading, so it is compiled for size. */
const READER = 'src/formats';

const TARGET = ['-msimd128', '-mbulk-memory'];
const COMPILE = [
  '-DHM_VECTOR_ONLY',
  '-ffp-contract=off',
  '-fno-math-errno',
  '-Iinclude',
  '-Isrc',
  '-w',
  '-c',
];
const LINK = [
  '-mexec-model=reactor',
  '-Wl,--fatal-warnings',
  '-Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576',
  '-Wl,--export=__stack_pointer',
  // Addresses reach JavaScript as signed numbers, so they have to stay under 2 GiB.
  '-Wl,--max-memory=2147483648',
];

/** Gives the bytes of one file that Clang makes. */
function make(name, args, files) {
  return cached(name, [args, files], async () => {
    const { made } = await clang([...args, '-o', name], files);
    return made[name];
  });
}

/** A folder is one unit, so calls within it are inlined without the cost of link-time optimising. */
function compileFolder(name, folder, headers, level) {
  const sources = readFiles(folder, /\.c$/);
  const lines = Object.keys(sources).map((path) => `#include "${path}"\n`);
  const files = { ...headers, ...sources, 'unit.c': lines.join('') };
  return make(name, [...TARGET, level, ...COMPILE, 'unit.c'], files);
}

/** Gives the module's bytes. It keeps only what the `exported` functions need. */
export async function compileCore(exported) {
  const headers = { ...readFiles('include', /\.h$/), ...readFiles('src', /^src\/\w+\.h$/) };
  const readerHeaders = { ...headers, ...readFiles(READER, /\.h$/) };
  const objects = { 'formats.o': await compileFolder('formats.o', READER, readerHeaders, '-Oz') };
  for (const folder of FOLDERS) {
    Object.assign(headers, readFiles(folder, /\.(h|inc)$/));
    const name = `${folder.split('/').at(-1)}.o`;
    objects[name] = await compileFolder(name, folder, headers, '-O2');
  }
  const exports = exported.map((name) => `-Wl,--export=${name}`);
  return make('core.wasm', [...TARGET, ...LINK, ...exports, ...Object.keys(objects)], objects);
}
