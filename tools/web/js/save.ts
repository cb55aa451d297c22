#!/usr/bin/env node
// Writes the WebAssembly module to a file, for a site that serves it by itself.

import { writeFileSync } from "node:fs";
import process from "node:process";
import { gunzipSync } from "node:zlib";

import { embeddedModule } from "./embedded-module.js";

const file = process.argv[2] ?? "puzzlebase.wasm";
writeFileSync(file, gunzipSync(Buffer.from(embeddedModule, "base64")));
console.log(`Wrote ${file}. Serve it, and give its URL to setModuleUrl.`);
