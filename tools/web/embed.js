// Puts the WebAssembly module and the worker into scripts of dist/. Bundlers do not agree on how a package refers to other
// files, and esbuild has no way at all, but every one of them follows an import.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

function embed(file, name, text) {
  writeFileSync(`dist/${file}`, `export const ${name} = ${JSON.stringify(text)};\n`);
}

// A server's gzip undoes what base64 adds, but would do far worse on base64 of the plain module.
const compressed = gzipSync(readFileSync("dist/native_bg.wasm"), { level: 9, memLevel: 7 });
embed("embedded-module.js", "embeddedModule", compressed.toString("base64"));

const { outputFiles } = buildSync({ entryPoints: ["dist/worker.js"], bundle: true, minify: true, write: false });
embed("embedded-worker.js", "embeddedWorker", outputFiles[0].text);

for (const file of ["native_bg.wasm", "worker.js"]) rmSync(`dist/${file}`);
