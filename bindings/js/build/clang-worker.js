// Runs Clang on a thread of its own, and answers each job with the file that it makes.
import { parentPort } from 'node:worker_threads';
import { clang } from './clang.js';

parentPort.on('message', async ({ name, args, files }) => {
  const { made } = await clang([...args, '-o', name], files);
  parentPort.postMessage(made[name]);
});
