import assert from "node:assert/strict";
import { test } from "node:test";

import { build, klotski, search } from "puzzlebase";

import { DIGESTS, fails } from "./helpers.js";

/** No search of this one ends while a test runs. */
const SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

for (const worker of [false, true]) {
  const where = worker ? "in the worker" : "on this thread";

  test(`${where}, a build reports progress`, async () => {
    const reports = [];
    const table = await build("cube-eocross", { worker, onProgress: (progress) => reports.push(progress) });
    assert.equal(table.digest, DIGESTS["cube-eocross"]);
    assert(reports.length > 0 && reports.every(({ table, done, total }) => table === "cube-eocross" && done <= total));
    await fails(() => build("cube-cros", { worker }), "UnknownTable", /cube-cross/);
  });

  test(`${where}, the listener can stop a call`, async () => {
    const [enough, controller] = [new Error("enough"), new AbortController()];
    const refuse = () => assert.fail(enough);
    await assert.rejects(build("cube-corners", { worker, onProgress: refuse }), enough);
    const onProgress = ({ table }) => table === "" && controller.abort(enough);
    await assert.rejects(search("cube", SUPERFLIP, { worker, onProgress, signal: controller.signal }), enough);
    await assert.rejects(build("cube-cross", { worker, signal: controller.signal }), enough);
    assert.equal((await search("cube", "R U", { worker })).length, 2);
  });
}

test("a timer stops a call, and those that wait behind it go on", async () => {
  const waiting = new AbortController();
  const endless = search("cube", SUPERFLIP, { signal: AbortSignal.timeout(200) });
  const dropped = klotski.solve("classic", { signal: waiting.signal });
  const kept = klotski.solve("classic", { worker: true });
  waiting.abort();
  await assert.rejects(dropped, { name: "AbortError" });
  await assert.rejects(endless, { name: "TimeoutError" });
  assert.equal((await kept).length, 81);
});

test("a named worker waits for no other", async () => {
  const busy = new AbortController();
  const endless = search("cube", SUPERFLIP, { signal: busy.signal });
  assert.equal((await klotski.solve("classic", { worker: "quick" })).length, 81);
  busy.abort();
  await assert.rejects(endless, { name: "AbortError" });
});

test("an error has its remedy apart from its problem", async () => {
  for (const worker of [false, true]) {
    const { message, problem, remedy } = await build("nothing-like-it", { worker }).catch((error) => error);
    assert.deepEqual([message, remedy], [`${problem} (call \`presets()\`)`, "ListPresets"]);
  }
});
