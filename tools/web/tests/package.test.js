// The packed package, as its users install it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import * as esbuild from "esbuild";

import { launch, serve } from "./browser.js";
import { DIGESTS } from "./helpers.js";

const [root, web] = [mkdtempSync(join(tmpdir(), "puzzlebase-")), join(import.meta.dirname, "..")];
const run = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(root, name), text);
const browser = await launch();
after(() => browser.close().then(() => rmSync(root, { recursive: true })));

const [packed] = JSON.parse(run(web, "npm", "pack", "--ignore-scripts", "--json", "--pack-destination", root));
write("package.json", '{"type": "module"}');
run(root, "npm", "install", "--offline", "--no-audit", `./${packed.filename}`);

const PAGE = '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>';

/** A page that builds a table on its own thread, in the package's worker, and in a worker of its own. */
function writePage(from, ownUrl = 'new URL("./own.js", import.meta.url)') {
  write("index.html", PAGE);
  write("own.js", `import { build } from "${from}"; build("cube-eo").then((table) => postMessage(table.digest));`);
  write(
    "main.js",
    `import { build } from "${from}";
    const own = new Worker(${ownUrl}, { type: "module" });
    const digests = [false, true].map(async (worker) => (await build("cube-eo", { worker })).digest);
    window.digests = Promise.all([...digests, new Promise((done) => (own.onmessage = ({ data }) => done(data)))]);`,
  );
}

async function check(server) {
  const page = await browser.newPage();
  try {
    await page.goto(server.resolvedUrls.local[0]);
    const digests = await page.waitForFunction(() => window.digests);
    assert.deepEqual(await digests.jsonValue(), Array(3).fill(DIGESTS["cube-eo"]));
  } finally {
    await page.close();
    await server.close();
  }
}

const isAsPublished = (process.env.PUZZLEBASE_WEB_PROFILE ?? "web") === "web";

test("it is under 1 MB", { skip: !isAsPublished && "this build is not optimised for size" }, () => {
  assert(packed.size < 1_000_000, `${packed.size} bytes`);
});

test("its types need nothing else, and catch a mistake", () => {
  write(
    "typed.ts",
    `import { build, klotski, type Table } from "puzzlebase";
    const table: Table = await build("cube-cross");
    export const steps: number | undefined = (await klotski.solve("classic"))?.length;
    // @ts-expect-error: a distance may be null
    export const distance: number = table.query("R");`,
  );
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  assert.equal(run(root, join(web, "node_modules/.bin/tsc"), ...options, "typed.ts"), "");
});

test("it works with no bundler", async () => {
  writePage("./node_modules/puzzlebase/dist/index.js");
  await check(await serve(root));
});

for (const name of ["vite-6", "vite-7", "vite"]) {
  test(`it works in ${name}, in development and built`, async () => {
    const { build, createServer } = await import(name);
    writePage("puzzlebase");
    const options = { root, configFile: false, logLevel: "error", cacheDir: join(root, "node_modules", `.${name}`) };
    await check(await (await createServer({ ...options, server: { port: 0 } })).listen());
    await build(options);
    await check(await serve(join(root, "dist")));
  });
}

test("it works in a bundle of esbuild", async () => {
  writePage("puzzlebase", '"own.js"');
  const outdir = join(root, "bundle");
  await esbuild.build({ absWorkingDir: root, entryPoints: ["main.js", "own.js"], bundle: true, outdir });
  write("bundle/index.html", PAGE);
  await check(await serve(outdir));
});

test("the module comes from a URL that the caller gives, and then from nowhere else", async (context) => {
  mkdirSync(join(root, "static"));
  run(root, join(root, "node_modules/.bin/puzzlebase-module"), "static/own.wasm");
  write("index.html", '<link rel="icon" href="data:,">');
  const [server, page, asked] = [await serve(root), await browser.newPage(), []];
  context.after(() => page.close().then(() => server.close()));
  page.on("request", (request) => asked.push(request.url().split("/").at(-1)));
  await page.goto(server.resolvedUrls.local[0]);
  const [missing, digest, late] = await page.evaluate(async () => {
    const { build, setModuleUrl } = await import("./node_modules/puzzlebase/dist/slim.js");
    const attempt = async (url) => {
      setModuleUrl(url);
      return (await build("cube-eo", { worker: true })).digest;
    };
    const results = [];
    for (const url of ["missing.wasm", "static/own.wasm", "late.wasm"]) results.push(await attempt(url).catch(String));
    return results;
  });
  assert.match(missing, /missing\.wasm.*404/);
  assert.equal(digest, DIGESTS["cube-eo"]);
  assert.match(late, /before any other call/);
  assert(asked.includes("own.wasm") && !asked.includes("embedded-module.js"));
});
