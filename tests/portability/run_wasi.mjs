// Runs a WebAssembly program that has a main. Usage: node run_wasi.mjs PROGRAM [ARGUMENT...]
import { readFileSync } from "node:fs";
import process from "node:process";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args });
const { instance } = await globalThis.WebAssembly.instantiate(
  readFileSync(args[0]),
  wasi.getImportObject(),
);
process.exitCode = wasi.start(instance);
