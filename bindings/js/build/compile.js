// Compiles the C core to WebAssembly.
import { clang } from './clang.js';

/**
 * The package has 100 KB gzipped, so only a world's frame is compiled for speed. The upright kernel
 * keeps the inlining that it asks for, and the rest gives up even that. The first match counts.
 */
const TIERS = [
  {
    name: 'frame',
    paths:
      /broad\/strip|mask\/turned|world\/(contacts|events|forecast|herds|meetings|moves|neighbours)|native/,
    flags: ['-Os'],
  },
  { name: 'kernel', paths: /mask\/upright/, flags: ['-Oz'] },
  { name: 'rest', paths: /./, flags: ['-Oz', '-Dalways_inline=unused'] },
];

const COMMON = ['-msimd128', '-mbulk-memory', '-flto'];
const COMPILE = [
  '-DHM_VECTOR_ONLY',
  '-ffp-contract=off',
  '-fno-math-errno',
  '-fno-vectorize',
  '-fno-slp-vectorize',
  '-fno-unroll-loops',
  '-Iinclude',
  '-Isrc',
  '-w',
  '-c',
];
const LINK = [
  '-mexec-model=reactor',
  '-Wl,--fatal-warnings,-mllvm,-enable-merge-functions',
  '-Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576',
  '-Wl,--export=__stack_pointer',
  // Addresses reach JavaScript as signed numbers, so they have to stay under 2 GiB.
  '-Wl,--max-memory=2147483648',
];

/** Starting the compiler is slow, so each folder's sources are joined into one unit. */
async function compile(files, sources, tier) {
  const units = {};
  for (const path of sources) {
    const unit = `${path.split('/').at(-2)}-${tier.name}.c`;
    units[unit] = `${units[unit] ?? ''}#include "${path}"\n`;
  }
  const names = Object.keys(units);
  const { made } = await clang([...tier.flags, ...COMMON, ...COMPILE, ...names], {
    ...files,
    ...units,
  });
  return Object.fromEntries(Object.entries(made).filter(([name]) => name.endsWith('.o')));
}

/** `files` holds the text of the sources and headers by path. */
export async function compileCore(files, exported) {
  const sources = Object.keys(files).filter((path) => path.endsWith('.c'));
  const objects = {};
  for (const tier of TIERS) {
    const chosen = sources.filter((path) => TIERS.find(({ paths }) => paths.test(path)) === tier);
    Object.assign(objects, await compile(files, chosen, tier));
  }
  const exports = exported.map((name) => `-Wl,--export=${name}`);
  const args = ['-O2', ...COMMON, ...LINK, ...exports, ...Object.keys(objects), '-o', 'core.wasm'];
  return (await clang(args, objects)).made['core.wasm'];
}
