// The code samples of the README and docs/.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './support.js';

export function samples(language) {
  const pages = ['.', 'docs'].flatMap((folder) =>
    readdirSync(join(ROOT, folder)).map((name) => join(folder, name)),
  );
  const fence = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms');
  return pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) => {
      const found = [...readFileSync(join(ROOT, page), 'utf8').matchAll(fence)];
      return found.map(([, code], i) => ({ name: `${page}, sample ${i + 1}`, code }));
    });
}

export const needsBrowser = ({ code }) => /'(phaser|pixi\.js)'|new Image|document\./.test(code);
