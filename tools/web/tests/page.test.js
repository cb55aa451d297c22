// The page, built as for GitHub Pages and served from a subfolder. SCREENSHOTS names a folder for pictures of it.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { after, test } from "node:test";

import { open } from "puzzlebase";
import { build } from "vite";

import { launch, serve } from "./browser.js";
import { DIGESTS } from "./helpers.js";

const SCREENS = { phone: { width: 360, height: 740 }, desktop: { width: 1000, height: 620 } };

const [root, source] = [mkdtempSync(join(tmpdir(), "puzzlebase-")), join(import.meta.dirname, "../page")];
await build({ root: source, base: "./", logLevel: "warn", build: { outDir: join(root, "site"), emptyOutDir: true } });
const [server, browser] = [await serve(root), await launch()];
after(() => Promise.all([server.close(), browser.close()]).then(() => rmSync(root, { recursive: true })));

async function visit(context, tab, screen = "desktop") {
  const [page, errors] = [await browser.newPage({ viewport: SCREENS[screen] }), []];
  page.on("pageerror", (error) => errors.push(error));
  context.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  await page.goto(`${server.resolvedUrls.local[0]}site/#${tab}`);
  const says = (words) => page.getByRole("status").filter({ hasText: words }).waitFor();
  return { page, says, press: (name) => page.getByRole("button", { name, exact: true }).click() };
}

test("Klotski is played by dragging, by keys, by hints and by itself", async (context) => {
  const { page, says, press } = await visit(context, "klotski");
  const block = (id) => page.getByRole("button", { name: new RegExp(`^${id}, `) });
  await says("81 steps left, 0 made");

  const { x, y, width } = await block("G").boundingBox();
  await page.mouse.move(x + 10, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 10 + width, y + 10 + width, { steps: 5 });
  await page.mouse.up();
  await says(", 1 made");
  assert.match(await block("G").getAttribute("aria-label"), /row 5, column 3/);
  await press("Undo");
  await says("81 steps left, 0 made");

  // The first key is against the wall, and the other two make one step.
  for (const key of ["ArrowLeft", "ArrowRight", "ArrowRight"]) await block("I").press(key);
  await page.getByRole("button", { name: /^I, .* row 5, column 3/ }).waitFor();
  await says(", 1 made");
  await press("Hint");
  await says(/Move [A-J] (up|down|left|right)/);

  await page.getByLabel("Level").selectOption("pennant");
  await says("59 steps left");
  await page.getByLabel("Or a layout").fill("<b>/abbc");
  await press("Load");
  await page.locator("#klotski-status.fault").waitFor();
  await page.getByLabel("Or a layout").fill("....\n....\n.XX.\n.XX.\n.y..");
  await press("Load");
  await says("2 steps left");
  await press("Play");
  await says("Solved in 2 steps");
});

test("the cube's solutions are listed and drawn", async (context) => {
  const { page, says, press } = await visit(context, "cube");
  await says("shortest solution");
  await page.getByLabel("Scramble, from").fill("R F'");
  await page.getByLabel("Colour down").selectOption("yellow");
  await says("2 moves: 1 shortest solution");
  assert.deepEqual(await page.locator("#solutions code").allTextContents(), ["F R'"]);
  assert(
    await page.getByAltText("The cube after it").evaluate((image) => image.decode().then(() => image.naturalWidth)),
  );
  await page.getByLabel("Scramble, from").fill("R Q");
  await press("Solve");
  await says("column 3");
});

test("a recipe is sized, stopped, built and downloaded", async (context) => {
  const { page, says, press } = await visit(context, "recipe");
  const recipe = page.getByLabel("A recipe");
  await says("4,561,920 states");
  await recipe.fill("cube-nx112");
  await says("too much for a browser");
  await recipe.fill("cube-edges7a");
  await press("Build");
  await press("Stop");
  await says("Stopped");

  await recipe.fill('puzzle = "cube"\nsolved = ["DF", "DR", "DB", "DL"]');
  await press("Build");
  await says("Built recipe");
  assert.equal(await page.getByRole("row").last().textContent(), "8102");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the table").click()]);
  assert.equal((await open(readFileSync(await download.path()))).digest, DIGESTS["cube-cross"]);
});

for (const screen of Object.keys(SCREENS)) {
  test(`no tab is wider than a ${screen}`, async (context) => {
    const { page, says, press } = await visit(context, "klotski", screen);
    const tabs = [
      ["Klotski", "81 steps", "Hint", "Move"],
      ["Cube", "shortest", "Solve", "shortest"],
      ["Recipe", "states", "Build", "Built"],
    ];
    for (const [tab, ready, button, done] of tabs) {
      await page.getByRole("link", { name: tab }).press("Enter");
      await says(ready);
      await press(button);
      await says(done);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), SCREENS[screen].width);
      if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${tab}-${screen}.png` });
    }
  });
}
