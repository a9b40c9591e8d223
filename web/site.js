// Builds the playground: three static files that work from any server, or straight from the disk.
import { fileURLToPath } from 'node:url';
import { context } from 'esbuild';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Builds into `folder` and serves it on this machine only. Port 0 takes any free one. */
export async function serveSite(folder, port) {
  const site = await context({
    entryPoints: [
      { in: here('index.html'), out: 'index' },
      { in: here('style.css'), out: 'style' },
      { in: here('src/main.ts'), out: 'main' },
    ],
    loader: { '.html': 'copy', '.png': 'dataurl' },
    bundle: true,
    minify: true,
    target: 'es2022',
    outdir: folder,
  });
  await site.rebuild();
  const served = await site.serve({ servedir: folder, host: '127.0.0.1', port });
  return { url: `http://127.0.0.1:${served.port}/`, close: () => site.dispose() };
}
