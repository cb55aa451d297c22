import assert from "node:assert/strict";
import { test } from "node:test";

import { build, cube, klotski, search } from "puzzlebase";

import { fails } from "./helpers.js";

const SCRAMBLE = "D2 F' R2 B U2 L2 B' D R' U F2 L' D' B2 R U' F L2";

test("a search takes the command's flags", async () => {
  const sune = await search("cube", "U R U2 R' U' R U' R' U2", { moves: "R,U,F", before: "U", after: "U", all: true });
  assert.deepEqual([sune.length, sune.complete, sune.details[0].moves], [7, true, "R U R' U R U2 R'"]);

  const table = await build("cube-cross");
  const crosses = await search(table, SCRAMBLE, { colour: "white", slack: 1, limit: 3 });
  assert.deepEqual([crosses.solutions.length, crosses.stopped, crosses.details[0].label], [3, "limit", "white down"]);
  assert.deepEqual(table.queryMany(crosses.solutions.map((moves) => `${SCRAMBLE} ${moves}`)), [0, 0, 0]);

  assert.equal((await search("cube", "F", { moves: "R,U" })).length, null);
  assert.equal((await search("cube", SCRAMBLE, { timeLimit: 0.05 })).stopped, "time-limit");
  await fails(() => search("cube", "R", { colour: "pink" }), "InvalidInput", /pink/);
});

test("a search aims at a state, and says what it has proved", async () => {
  assert.deepEqual((await search("cube", "R U F' D2", { to: "R U L B'" })).solutions, ["D2 F L B'"]);
  const short = await search("cube-eo", "F R", { maxLength: 1, oneEnding: true });
  assert.deepEqual([short.length, short.lowerBound, "lower_bound" in short], [null, 2, false]);
});

test("a search goes on to more goals", async () => {
  const found = await search("cube-eo", "R U F", { then: ["cube"], keep: 3, slack: 1 });
  assert.deepEqual(found.solutions, ["F' U' R'"]);
  assert.deepEqual(
    found.details[0].steps.map(({ goal, moves }) => [goal, moves]),
    [
      ["cube-eo", "F"],
      ["cube", "F2 U' R'"],
    ],
  );
  assert.deepEqual(found.steps, [found.details[0].steps]);

  const again = { then: [await build("cube-eo")], limit: 5 };
  assert.deepEqual((await search("cube-eo", "F", again)).solutions, ["F", "F'"]);
  assert.deepEqual((await search("cube-eo", "F", { ...again, keep: 1, worker: true })).solutions, ["F"]);
});

test("a search refuses options that make no sense", async () => {
  await fails(() => search("cube-eo", "R", { colour: "white", axis: "ud" }), "InvalidInput", /colours and axes/);
  await fails(() => search("cube-eo", "R", { limit: 0 }), "InvalidInput", /`limit`/);
  await fails(() => search("cube-eo", "R", { then: ["cube"], keep: 0 }), "InvalidInput", /`keep`/);
  await fails(() => search("cube-eo", "R", { timeLimit: -1 }), "InvalidInput", /time limit/);
  await fails(() => search("cube-eo", "R", { color: "white" }), "InvalidInput", /unknown field `color`/);
  await fails(() => search("cube-eo", "R", Promise.resolve({})), "InvalidInput", /await a promise/);
});

test("the two-phase solver solves, and its scramble makes the cube", async () => {
  const { solution, length, scramble } = await cube.solve(SCRAMBLE);
  assert(length <= 21 && (await cube.parse(SCRAMBLE, { after: solution })).solved);
  assert.deepEqual(await cube.parse(scramble), await cube.parse(SCRAMBLE));
  assert.equal((await cube.svg("R")).match(/<rect/g).length, 54);
});

// The codes and the lengths are those of dnomd343/klotski.
test("Klotski needs no table", async () => {
  const { commonCode, shortCode, rank } = await klotski.codes("classic");
  assert.deepEqual([commonCode, shortCode, rank], ["1A9BF0C00", "4WVE1", 4091296]);
  assert.equal((await klotski.solve("4WVE1")).length, 81);
  assert.equal((await klotski.solve("4FEA134")).length, 138);
  assert.equal((await klotski.hint("classic", { metric: "cells" })).distance, 116);
  assert.deepEqual(await klotski.hint("classic", { goal: "top" }), { distance: 0, move: null });
  assert.equal(await klotski.solve("aa../aabb/ccdd/eeff/gghh"), null);
  assert.equal((await klotski.moves("classic")).length, 8);
  assert.match(
    await klotski.solutionSvg("classic", { columns: 3, title: "<b>" }),
    /^<svg [^>]*width="304"[^]*&lt;b&gt;/,
  );
  await fails(() => klotski.solve("aaaa/aaaa"), "InvalidInput", /./);
});

test("a position keeps the caller's ids, their order and its goal", async () => {
  const ids = [7, "7", "two words", "f81d4fae-7dec-11d0-a765-00a0c91e6bf6", "up", "", -1.5, "曹操", `{'#"`, "A"];
  const { blocks } = await klotski.parse("classic");
  const mine = blocks.toReversed().map(({ row, column, ...size }, at) => ({ ...size, id: ids[at], x: column, y: row }));
  const { moves } = await klotski.solve(mine);
  const places = new Map(mine.map(({ id, x, y }) => [id, { row: y, column: x }]));
  for (const { id, from, to, after } of moves) {
    assert.deepEqual(places.get(id), from);
    places.set(id, to);
    assert.deepEqual(
      [...places],
      after.blocks.map(({ id, row, column }) => [id, { row, column }]),
    );
  }
  assert.deepEqual((await klotski.solve(moves[39].after)).moves, moves.slice(40));
  await fails(() => klotski.parse(mine.map((block) => ({ ...block, id: 1 }))), "InvalidInput", /two blocks/);

  const { distance, move } = await klotski.hint("pennant");
  assert.deepEqual([move.after.goal, (await klotski.hint(move.after)).distance], ["bottom-left", distance - 1]);
  assert.equal((await klotski.parse("HAAI/HAAI/JBBK/JNOK/P..Q")).blocks[0].id, "H");
});

test("a table of Klotski gives every best move", async () => {
  const table = await build("klotski-steps");
  assert.deepEqual(table.queryMany(new BigUint64Array([0x1a9bf0c00n, 0xac56cc400n])), [81, 30]);
  const { best, solutions } = table.answer("classic", { best: true, solutions: 1 });
  assert.deepEqual(solutions, [await klotski.solve("classic")]);
  assert.deepEqual(new Set(table.queryMany(best.map(({ after }) => after))), new Set([80]));
  assert.equal(table.query(table.sample({ depth: 100 })[0].state), 100);
});
