// Bundles each of the package's entry points into dist/.
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './files.js';

const BANNER = '/*! hitmask, MIT licence. The licences of bundled packages are in LICENSES.txt. */';
/** Bundled CommonJS packages need this to load Node's own modules. */
const REQUIRE =
  "import nodeModule from 'node:module';const require = nodeModule.createRequire(import.meta.url);";

/** Resolves the imports that match as `resolve` says. */
const redirect = (filter, resolve) => ({
  name: 'redirect',
  setup: (bundler) => bundler.onResolve({ filter }, resolve),
});

const swap = (from, to) =>
  redirect(new RegExp(`^\\./${from}\\.js$`), ({ resolveDir }) => ({
    path: join(resolveDir, `${to}.ts`),
  }));

/** The other entry points share the one core, and so its shapes. */
const sharedCore = redirect(/^\.\.\/index\.js$/, ({ importer }) =>
  importer.includes('node_modules') ? undefined : { path: 'hitmask', external: true },
);

const ENTRIES = {
  'hitmask.js': { entry: 'index.ts' },
  'hitmask.global.js': { entry: 'index.ts', format: 'iife', globalName: 'hitmask' },
  'hitmask.async.js': {
    entry: 'index.ts',
    plugins: [swap('instance-embedded', 'instance-fetched')],
  },
  'files.js': { entry: 'files/index.ts', plugins: [sharedCore] },
  'node.js': {
    entry: 'files/node.ts',
    platform: 'node',
    mainFields: ['module', 'main'],
    banner: { js: `${BANNER}\n${REQUIRE}` },
    plugins: [sharedCore, swap('platform', 'platform-node')],
  },
  'phaser.js': { entry: 'adapters/phaser.ts', plugins: [sharedCore] },
  'pixi.js': { entry: 'adapters/pixi.ts', plugins: [sharedCore] },
};

function licenceOf(name) {
  const folder = join(ROOT, 'node_modules', name);
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  // One package has its licence only at the top of its source.
  const text = file
    ? readFileSync(join(folder, file), 'utf8')
    : /^(\/\/.*\n)+/.exec(readFileSync(join(folder, `${name}.js`), 'utf8'))[0];
  return `==== ${name} ====\n\n${text}`;
}

export async function bundle(here, dist) {
  const packages = new Set();
  for (const [name, { entry, ...options }] of Object.entries(ENTRIES)) {
    const { metafile } = await build({
      absWorkingDir: ROOT,
      entryPoints: [join(here, 'src', entry)],
      outfile: join(dist, name),
      bundle: true,
      format: 'esm',
      target: 'es2022',
      // Not minified: an uncaught error prints its whole line, and a stack trace needs the names.
      keepNames: true,
      loader: { '.wasm': 'base64' },
      banner: { js: BANNER },
      metafile: true,
      ...options,
    });
    for (const input of Object.keys(metafile.inputs)) {
      const found = /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input);
      if (found) packages.add(found[1]);
    }
  }
  copyFileSync(join(here, 'src/generated/core.wasm'), join(dist, 'hitmask.wasm'));
  writeFileSync(join(dist, 'LICENSES.txt'), [...packages].sort().map(licenceOf).join('\n'));
}
