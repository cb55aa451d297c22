// Times the package under Node, each task as the first call of a new process and then again, beside the baseline.
// `node bench.js lookups PLAIN PACKED` instead times lookups in two files of one table of the cube.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";

// The module is inside the package's script, so importing that is a part of loading.
const [memoryAtStart, timeAtStart] = [process.memoryUsage.rss(), performance.now()];
const { build, cube, klotski, open, presets, scrambles } = await import("puzzlebase");

const RUNS = 9;
const SCRAMBLE = "D2 F' R2 B U2 L2 B' D R' U F2 L' D' B2 R U' F L2";
const TASKS = {
  "build cube-cross and answer": async () => (await build("cube-cross")).query(SCRAMBLE),
  "solve the classic layout": () => klotski.solve("classic"),
  "build cube-corners": async () => (await build("cube-corners")).free(),
  "solve a cube in two phases": () => cube.solve(SCRAMBLE),
  "scramble the cube": () => scrambles("cube"),
};

const run = (program, ...words) => execFileSync(program, words, { encoding: "utf8", cwd: import.meta.dirname });

async function milliseconds(task) {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

function baseline() {
  const folder = mkdtempSync(join(tmpdir(), "baseline-"));
  const program = join(folder, "baseline");
  run(process.env.CC ?? "gcc", "-O3", "-march=native", "-fopenmp", "../../benches/baseline.c", "-o", program);
  const seconds = [0, 1].map(() => Number(run(program).trim().split("\n").at(-1)));
  rmSync(folder, { recursive: true });
  return 1000 * Math.min(...seconds);
}

async function lookups(paths) {
  const tables = await Promise.all(paths.map((path) => open(readFileSync(path))));
  const states = tables[0].sample({ count: 50_000, seed: 1 }).map(({ state }) => state);
  const faces = Uint32Array.from(
    (await Promise.all(states.map((state) => cube.parse(state)))).flatMap(({ faces }) => [...faces]),
  );
  for (const [place, table] of tables.entries()) {
    const best = { query: Infinity, queryMany: Infinity };
    for (let round = 0; round < RUNS; round++) {
      best.query = Math.min(best.query, await milliseconds(() => states.map((state) => table.query(state))));
      best.queryMany = Math.min(best.queryMany, await milliseconds(() => table.queryMany(faces)));
    }
    const each = (time) => ((1e6 * time) / states.length).toFixed(0);
    console.log(`${paths[place]}: ${each(best.query)} ns in query, ${each(best.queryMany)} ns in queryMany`);
  }
}

const task = TASKS[process.argv[2]];
if (process.argv[2] === "lookups") {
  await lookups(process.argv.slice(3));
} else if (task) {
  await presets();
  const times = [performance.now() - timeAtStart, await milliseconds(task)];
  const megabytes = (1024 * process.resourceUsage().maxRSS - memoryAtStart) / 1e6;
  console.log(JSON.stringify([...times, await milliseconds(task), megabytes]));
} else {
  const [unit, rows] = [baseline(), {}];
  for (const name of Object.keys(TASKS)) {
    const runs = Array.from({ length: RUNS }, () => JSON.parse(run(process.execPath, "bench.js", name)));
    const [load, first, second, memory] = [0, 1, 2, 3].map(
      (at) => runs.map((times) => times[at]).sort((a, b) => a - b)[RUNS >> 1],
    );
    const times = {
      "load, ms": load,
      "first, ms": first,
      "second, ms": second,
      "first, baselines": first / unit,
      "more memory, MB": memory,
    };
    rows[name] = Object.fromEntries(Object.entries(times).map(([key, time]) => [key, Number(time.toPrecision(3))]));
  }
  const [{ size }] = JSON.parse(run("npm", "pack", "--dry-run", "--ignore-scripts", "--json"));
  console.log(`One baseline is ${unit.toFixed(0)} ms. The packed package has ${size} bytes. Medians of ${RUNS}:`);
  console.table(rows);
}
