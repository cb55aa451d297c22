import assert from "node:assert/strict";
import { test } from "node:test";

import { build, cases, cube, levels, score, scrambles } from "puzzlebase";

import { fails } from "./helpers.js";

test("the first scramble of the cube needs under 40 MB", async () => {
  await cube.parse("R");
  const before = process.memoryUsage().external;
  const [scramble] = await scrambles("cube", { seed: 1 });
  const grown = process.memoryUsage().external - before;
  assert(grown > 1e6 && grown < 40e6, `${grown} bytes`);
  // As the command gives it.
  assert.equal(scramble, "D2 L' B2 U2 D2 L' D2 R B2 R D2 F R2 U L U2 B' D' R2 B");
  assert.notDeepEqual(await scrambles("cube"), await scrambles("cube"));
});

test("a trainer lists cases, and gets scrambles in which a goal holds", async () => {
  const olls = await cases("cube-oll", { given: "cube-f2l", before: "U" });
  assert.equal(olls.length, 57);
  const drawn = await scrambles("cube", { given: "cube-oll", case: olls[0], before: "U", count: 2, worker: true });
  assert.deepEqual((await build("cube-cross")).queryMany(drawn), [0, 0]);
  await fails(() => scrambles("cube-cross"), "WrongTable", /only a part/);
  await fails(() => scrambles("cube", { cuont: 2 }), "InvalidInput", /cuont/);
});

test("an attempt is scored", async () => {
  const { legal, firstIllegal, length, optimal, remaining } = await score("cube", "R U", "U' Sure", { timeLimit: 60 });
  assert.deepEqual([legal, firstIllegal, length, optimal, remaining], [false, 2, 1, 2, 1]);
  assert((await score("8-puzzle", [1, 2, 3, 4, 5, 6, 0, 7, 8], [7, 8])).solved);
  assert.equal(
    (await score("klotski-steps", "classic", "G down")).state,
    "A B B C / A B B C / D E E F / D . H F / I G . J",
  );
});

test("levels rise", async () => {
  const found = await levels("8-puzzle", { count: 3, depth: [10, 30] });
  const table = await build("8-puzzle");
  assert.deepEqual(table.queryMany(found.map(({ state }) => state)), [10, 20, 30]);
});
