import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { build, cube, estimate, open, presets } from "puzzlebase";

import { DIGESTS, fails, shared } from "./helpers.js";

const cross = await build("cube-cross");

test("presets have the command's digests", async () => {
  for (const [name, digest] of Object.entries(DIGESTS)) {
    const table = await build(name);
    assert.equal(table.digest, digest, name);
    table.free();
  }
  assert((await presets()).includes("skewb"));
});

test("every golden file opens, and gives its bytes back", async () => {
  const names = readdirSync(new URL("../../../tests/golden/format-1", import.meta.url));
  assert(names.length >= 18);
  for (const name of names.filter((name) => name.endsWith(".pzb"))) {
    const bytes = shared(`golden/format-1/${name}`);
    if (name.startsWith("custom-")) await fails(() => open(bytes), "WrongTable", /custom space/);
    else assert(bytes.equals((await open(bytes)).toBytes()), name);
  }
});

test("a packed table answers in place as the plain one does", async () => {
  const [plain, packed] = [await build("cube-cross"), await open(shared("golden/format-1/cube-cross.direct.pzb"))];
  const states = plain.sample({ count: 300, seed: 1 }).map(({ state }) => state);
  assert.deepEqual(packed.queryMany(states), plain.queryMany(states));
  assert.deepEqual(packed.answer(states[0], { solutions: 2 }), plain.answer(states[0], { solutions: 2 }));
});

test("a recipe is text or an object, and a definition either format", async () => {
  const solved = ["DF", "DR", "DB", "DL"];
  const toml = `\ufeffname = "mine"\r\npuzzle = "cube"\r\nsolved = ${JSON.stringify(solved)}\r\n`;
  for (const recipe of [toml, { name: "mine", puzzle: "cube", solved, base: null }]) {
    const table = await build(recipe);
    assert.deepEqual([table.name, table.digest], ["mine", DIGESTS["cube-cross"]]);
  }
  const [json, tws] = ["json", "tws"].map((format) => shared(`library/definitions/gems.${format}`, "utf8"));
  // The two gems that differ have 4 x 3 places, and 3 x 3 orientations.
  for (const recipe of [json, tws, JSON.parse(json), { puzzle: JSON.parse(json) }, { puzzle: tws }]) {
    const { histogram } = await build(recipe);
    assert.equal(
      histogram.reduce((sum, count) => sum + count),
      108,
    );
  }
});

test("a table answers one state or many", async () => {
  assert.deepEqual(cross.histogram, [1, 15, 158, 1394, 9809, 46381, 97254, 34966, 102]);
  assert.deepEqual(cross.answer("R F'", { best: true, solutions: 5 }), {
    distance: 2,
    exact: true,
    best: ["F"],
    solutions: ["F R'"],
  });
  assert.equal(cross.query("R F'", { neutral: true }), 1);

  const drawn = cross.sample({ count: 40, depth: [3, 7], seed: 1 });
  const [states, distances] = [drawn.map(({ state }) => state), drawn.map(({ distance }) => distance)];
  const faces = new Uint32Array(
    (await Promise.all(states.map((state) => cube.parse(state)))).flatMap((it) => it.faces),
  );
  assert.deepEqual([cross.queryMany(states), cross.queryMany(faces)], [distances, distances]);
  assert.equal(cross.query(faces.subarray(0, 6)), distances[0]);
  assert.equal(cross.scramble(states[0]).split(" ").length, distances[0]);
  faces[6 * 7] ^= 1;
  await fails(() => cross.queryMany(faces), "InvalidInput", /^state 7: /);
  await fails(() => cross.queryMany(faces.subarray(1)), "InvalidInput", /six packed faces/);

  const limited = await build({ puzzle: "cube", moves: ["R", "U"], solved: ["DF", "UF"] });
  assert.deepEqual([limited.query("F"), limited.queryMany(["F", "U"]), limited.scramble("F")], [null, [null, 1], null]);
});

test("a seed draws the same states again, and no seed new ones", () => {
  const drawn = cross.sample({ count: 2, depth: 6 });
  assert.deepEqual(cross.sample({ count: 2, depth: 6, seed: drawn[0].seed }), drawn);
  assert.notDeepEqual(cross.sample(), cross.sample());
  assert.equal(cross.sample({ depth: 5, colour: "white" })[0].colour, "white");
});

test("a table that is too large is refused beforehand", async () => {
  assert.equal((await estimate("cube-nx112")).fits, false);
  await fails(() => build("cube-nx112"), "TooLarge", /it needs [\d.]+ GB/);
  await fails(() => build("megaminx"), "TooLarge", /./);
  await fails(() => build("cube-corners", { memory: 50e6 }), "TooLarge", /may use 50/);
  const { states, fits, bytes } = await estimate("cube-cross");
  assert(states === 190080 && fits && bytes >= cross.bytes);
});

test("bad input is an exception with its cause, and harms nothing", async () => {
  await fails(() => build("cube-cros"), "UnknownTable", /did you mean `cube-cross`/);
  await fails(() => build('puzzle = "cube"\nsolvd = []'), "InvalidRecipe", /^line 2: .*`solved`/);
  await fails(() => build({ puzzle: "cube", solved: ["XY"] }), "InvalidRecipe", /^(?!line).*XY/);
  await fails(() => build({ puzzle: "dino.tws" }), "InvalidRecipe", /the content of `dino.tws`/);
  await fails(() => build("cube-cross", { memory: "1G" }), "InvalidInput", /`memory`/);
  await fails(() => build("cube-cross", { threads: 2 }), "InvalidInput", /unknown field `threads`/);
  await fails(() => cross.query("R Q"), "InvalidInput", /column 3/);
  await fails(() => cross.query(cube.parse("R")), "InvalidInput", /await/);
  await fails(() => cross.query(100000000), "InvalidInput", /give text/);
  await fails(() => cross.query(1n), "InvalidInput", /plain data/);
  await fails(() => cross.queryMany(new BigUint64Array(1)), "WrongTable", /Klotski/);
  await fails(() => cross.sample({ count: 1e9 }), "TooLarge", /at most 100000/);
  await fails(() => open("cross.pzb"), "InvalidInput", /Uint8Array/);

  const bytes = cross.toBytes();
  const freed = await open(bytes.buffer);
  freed.free();
  await fails(() => freed.query("R"), "InvalidInput", /freed/);
  await fails(() => open(bytes.subarray(0, 5000)), "Damaged", /damaged/);
  bytes[5000] ^= 1;
  await fails(() => open(bytes), "Damaged", /damaged/);
  assert.equal(cross.query("R U F"), 2);
});

test("a bound is given only to a caller who asks for one", async () => {
  const bounds = await build('puzzle = "cube"\nsolved = ["DF", "DR", "DB", "DL"]\nbase = 0');
  const far = "R F L B";
  const faces = Uint32Array.from((await cube.parse(far)).faces);
  for (const ask of [() => bounds.query(far), () => bounds.queryMany(["R", far]), () => bounds.queryMany(faces)]) {
    assert.throws(ask, { kind: "WrongTable", message: /at least 3/ });
  }
  assert.deepEqual([bounds.query("R"), bounds.lowerBound(far), ...bounds.lowerBounds(faces)], [1, 3, 3]);
});

test("CommonCodes are read as numbers of any kind", async () => {
  const table = await build("klotski-steps");
  const codes = [0x1a9bf0c00, 0x4fea13400];
  for (const numbers of [codes, codes.map(BigInt), Float64Array.from(codes), BigUint64Array.from(codes, BigInt)]) {
    assert.deepEqual(table.queryMany(numbers), [81, 138]);
  }
  for (const number of [-1, 0.5, NaN, 2n ** 64n + 0x1a9bf0c00n]) {
    await fails(() => table.queryMany([codes[0], number]), "InvalidInput", /state 1: .* no CommonCode/);
  }
  await fails(() => table.queryMany([4091296], { form: "rank" }), "InvalidInput", /as text/);
});
