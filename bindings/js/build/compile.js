// Compiles the C core to WebAssembly.
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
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

/** One folder is over a third of the work, so more threads would only take memory. */
const MOST_THREADS = 3;

/** Gives the bytes of each job's file, by its name. Jobs run side by side, the largest first. */
async function makeAll(jobs) {
  const made = Object.fromEntries(jobs.map(({ name }) => [name, null]));
  const waiting = jobs.toSorted((a, b) => b.size - a.size);
  async function work() {
    let worker;
    for (let job; (job = waiting.shift());) {
      made[job.name] = await cached(job.name, [job.args, job.files], async () => {
        worker ??= new Worker(new URL('clang-worker.js', import.meta.url));
        worker.postMessage(job);
        return (await once(worker, 'message'))[0];
      });
    }
    await worker?.terminate();
  }
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), MOST_THREADS) }, work));
  return made;
}

/** A folder is one unit, so calls within it are inlined without the cost of link-time optimising. */
function folderJob(folder, headers, level) {
  const sources = readFiles(folder, /\.c$/);
  const lines = Object.keys(sources).map((path) => `#include "${path}"\n`);
  return {
    name: `${folder.split('/').at(-1)}.o`,
    args: [...TARGET, level, ...COMPILE, 'unit.c'],
    files: { ...headers, ...sources, 'unit.c': lines.join('') },
    size: Object.values(sources).join('').length,
  };
}

/** Gives the module's bytes. It keeps only what the `exported` functions need. */
export async function compileCore(exported) {
  const headers = { ...readFiles('include', /\.h$/), ...readFiles('src', /^src\/\w+\.h$/) };
  const jobs = [folderJob(READER, { ...headers, ...readFiles(READER, /\.h$/) }, '-Oz')];
  for (const folder of FOLDERS) {
    Object.assign(headers, readFiles(folder, /\.(h|inc)$/));
    jobs.push(folderJob(folder, headers, '-O2'));
  }
  const files = await makeAll(jobs);
  const exports = exported.map((name) => `-Wl,--export=${name}`);
  const args = [...TARGET, ...LINK, ...exports, ...Object.keys(files)];
  return (await makeAll([{ name: 'core.wasm', args, files }]))['core.wasm'];
}
