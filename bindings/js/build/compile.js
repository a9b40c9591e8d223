// Compiles the C core to WebAssembly.
import { clang } from './clang.js';

/** The package has 100 KB gzipped, so only these are compiled for speed, and the rest for size. */
const HOT = /^src\/(broad\/strip|mask\/turned|world\/(contacts|events|herds|moves))|native/;

const COMMON = ['-msimd128', '-mbulk-memory', '-flto'];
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
  '-Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576',
  // Addresses reach JavaScript as signed numbers, so they have to stay under 2 GiB.
  '-Wl,--max-memory=2147483648',
];

/** Starting the compiler is slow, so each folder's sources are joined into one unit. */
async function compile(files, sources, level) {
  const units = {};
  for (const path of sources) {
    const unit = `${path.split('/').at(-2)}${level}.c`;
    units[unit] = `${units[unit] ?? ''}#include "${path}"\n`;
  }
  const names = Object.keys(units);
  const { made } = await clang([level, ...COMMON, ...COMPILE, ...names], { ...files, ...units });
  return names.map((name) => name.replace(/c$/, 'o')).map((name) => [name, made[name]]);
}

/** `files` holds the text of the sources and headers by path. */
export async function compileCore(files, exported) {
  const sources = Object.keys(files).filter((path) => path.endsWith('.c'));
  const hot = sources.filter((path) => HOT.test(path));
  const cold = sources.filter((path) => !HOT.test(path));
  const objects = Object.fromEntries([
    ...(await compile(files, hot, '-Os')),
    ...(await compile(files, cold, '-Oz')),
  ]);
  const exports = exported.map((name) => `-Wl,--export=${name}`);
  const args = ['-O2', ...COMMON, ...LINK, ...exports, ...Object.keys(objects), '-o', 'core.wasm'];
  return (await clang(args, objects)).made['core.wasm'];
}
