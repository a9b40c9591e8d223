// Runs Clang, itself compiled to WebAssembly, so that building needs nothing but Node.
import { setFlagsFromString } from 'node:v8';
import { runClang, runLLVM } from '@yowasp/clang';

// The compiler runs too briefly for optimising its own code to pay.
setFlagsFromString('--wasm-tiering-budget=200000000');

/** Turns `{'a/b.c': text}` into the nested folders that the compiler's file system takes. */
function asFolders(files) {
  const root = {};
  for (const [path, text] of Object.entries(files)) {
    const names = path.split('/');
    const folder = names.slice(0, -1).reduce((parent, name) => (parent[name] ??= {}), root);
    folder[names.at(-1)] = text;
  }
  return root;
}

/** Gives the files that Clang leaves, and what it printed. */
export async function clang(args, files) {
  await runLLVM(null, {}, { fetchProgress() {} });
  let printed = '';
  const stdout = (bytes) => (printed += bytes ? Buffer.from(bytes).toString() : '');
  try {
    const made = await runClang(['clang', '-std=c11', ...args], asFolders(files), { stdout });
    return { made, printed };
  } catch (error) {
    // The error holds every file, which would bury the compiler's own messages.
    delete error.files;
    throw error;
  }
}
