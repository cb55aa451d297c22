import assert from "node:assert/strict";
import { test } from "node:test";

import { build, tiles } from "puzzlebase";

import { fails } from "./helpers.js";

test("a 15-puzzle is solved in the fewest moves, in under 40 MB", async () => {
  const onThisThread = { goal: "blank-first", worker: false };
  await tiles.parse("1230", onThisThread);
  const before = process.memoryUsage().external;
  // Number 2 of Korf (1985).
  const board = [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6];
  const found = await tiles.solve(board, onThisThread);
  const grown = process.memoryUsage().external - before;
  assert(grown > 1e6 && grown < 40e6, `${grown} bytes`);
  assert.deepEqual([found.length, found.optimal, found.lowerBound], [55, true, 55]);
  assert((await tiles.parse(board, { goal: "blank-first", after: found.moves })).solved);
});

test("a board is read in any form, drawn, and told if it is unsolvable", async () => {
  const rows = [
    [1, 2, 3],
    [0, 4, 5],
  ];
  for (const board of [rows, "1 2 3 / _ 4 5", Uint8Array.from(rows.flat())]) {
    const found = await tiles.solve(board, { width: 3, metric: "multi", fast: true, timeLimit: 60 });
    assert.deepEqual([found.moves, found.length], [[4, 5], 1]);
  }
  assert.equal((await tiles.svg(rows)).match(/<text/g).length, 5);
  assert.match((await tiles.solve("2 1 3 / 4 5 0")).reason, /change places/);
  await fails(() => tiles.solve(rows.flat()), "InvalidInput", /width/);
  await fails(() => tiles.solve(rows, { metrik: "multi" }), "InvalidInput", /metrik/);
});

test("a table of tiles is built and read like any other", async () => {
  const table = await build("8-puzzle");
  assert.deepEqual(table.queryMany(["867254301", [1, 2, 3, 4, 5, 6, 7, 0, 8], "213456780"]), [31, 1, null]);
});
