// Times the package under Node, each task as the first call of a new process and then again, beside the baseline.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";

import { build, cube, klotski, presets } from "puzzlebase";

const RUNS = 9;
const SCRAMBLE = "D2 F' R2 B U2 L2 B' D R' U F2 L' D' B2 R U' F L2";
const TASKS = {
  "build cube-cross and answer": async () => (await build("cube-cross")).query(SCRAMBLE),
  "solve the classic layout": () => klotski.solve("classic"),
  "build cube-corners": async () => (await build("cube-corners")).free(),
  "solve a cube in two phases": () => cube.solve(SCRAMBLE),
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

const task = TASKS[process.argv[2]];
if (task) {
  console.log(JSON.stringify([await milliseconds(presets), await milliseconds(task), await milliseconds(task)]));
} else {
  const [unit, rows] = [baseline(), {}];
  for (const name of Object.keys(TASKS)) {
    const runs = Array.from({ length: RUNS }, () => JSON.parse(run(process.execPath, "bench.js", name)));
    const [load, first, second] = [0, 1, 2].map(
      (at) => runs.map((times) => times[at]).sort((a, b) => a - b)[RUNS >> 1],
    );
    const times = { "load, ms": load, "first, ms": first, "second, ms": second, "first, baselines": first / unit };
    rows[name] = Object.fromEntries(Object.entries(times).map(([key, time]) => [key, Number(time.toPrecision(3))]));
  }
  const [{ size }] = JSON.parse(run("npm", "pack", "--dry-run", "--ignore-scripts", "--json"));
  console.log(`One baseline is ${unit.toFixed(0)} ms. The packed package has ${size} bytes. Medians of ${RUNS}:`);
  console.table(rows);
}
