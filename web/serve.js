// Usage: [PORT=N] node web/serve.js [FOLDER]
import { serveSite } from './site.js';

const folder = process.argv[2] ?? 'build/playground';
const { url } = await serveSite(folder, process.env.PORT ? Number(process.env.PORT) : undefined);
console.log(`The playground is at ${url} and its files are in ${folder}. Ctrl-C stops it.`);
