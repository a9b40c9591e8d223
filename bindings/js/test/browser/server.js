// Serves a blank page that can import the package and the engines, with the project's files.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { after } from 'node:test';
import { ROOT } from '../support.js';

const imports = {
  hitmask: '/bindings/js/dist/hitmask.js',
  'hitmask/async': '/bindings/js/dist/hitmask.async.js',
  'hitmask/files': '/bindings/js/dist/files.js',
  'hitmask/phaser': '/bindings/js/dist/phaser.js',
  'hitmask/pixi': '/bindings/js/dist/pixi.js',
  phaser: '/node_modules/phaser/dist/phaser.esm.min.js',
  'pixi.js': '/node_modules/pixi.js/dist/pixi.min.mjs',
};
const PAGE = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script><body>`;
const TYPES = {
  '': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
};

/** `files` holds more files by path. Gives the page's address. */
export async function startServer(files) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const made = { '/': PAGE, ...files }[pathname];
    const body = made ?? (await readFile(join(ROOT, pathname)).catch(() => undefined));
    response.writeHead(body ? 200 : 404, {
      'content-type': TYPES[extname(pathname)] ?? 'text/plain',
    });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  after(() => server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}
