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

const SCREENS = {
  phone: { width: 360, height: 740 },
  desktop: { width: 1000, height: 620 },
  short: { width: 360, height: 400 },
};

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
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const go = (name) => page.getByRole("link", { name, exact: true }).click();
  const reload = (inAddress) => page.waitForURL(inAddress).then(() => page.reload());
  return { page, says, press, go, reload };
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

test("a game of Klotski outlasts a reload, a restart and a change of level", async (context) => {
  const { page, says, press, reload } = await visit(context, "klotski");
  await says("81 steps left");
  await page.getByLabel("Level").selectOption("pennant");
  await says("59 steps left");
  await press("Undo");
  await says("81 steps left");
  for (const key of ["ArrowDown", "ArrowRight"]) await page.getByRole("button", { name: /^G, / }).press(key);
  await reload(/steps=13-18/);
  await says(", 1 made");
  await press("Restart");
  await says(", 0 made");
  await press("Undo");
  await page.getByRole("button", { name: /^G, .* row 5, column 3/ }).waitFor();

  await page.getByLabel("Level").selectOption("pennant");
  await reload(/layout=pennant/);
  await says("59 steps left");
  assert.equal(await page.getByLabel("Level").inputValue(), "pennant");
});

test("Play stops under a finger, in another tab and in a hidden page", async (context) => {
  const { page, says, press, go } = await visit(context, "klotski");
  const labelled = (text) => page.waitForFunction((text) => document.querySelector("#play").textContent === text, text);
  await says("81 steps left");
  const touch = () => page.locator("#board").dispatchEvent("pointerdown");
  const hide = () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  for (const interrupt of [touch, hide, () => go("Cube")]) {
    await press("Play");
    await labelled("Pause");
    await interrupt();
    await labelled("Play");
    assert.match(await page.locator("#klotski-status").textContent(), /steps left/);
  }
});

test("the 15-puzzle is solved by its hints, shuffled and reloaded", async (context) => {
  const { page, says, press, reload } = await visit(context, "tiles?tiles=1.2.3.4.5.6.7.8.9.10.11.12.13.0.14.15");
  await says("2 moves left");
  await press("15");
  await press("Hint");
  await says("Move 14");
  await press("14");
  await press("15");
  await says("Solved");
  await press("Undo");
  await says("1 move left");
  await press("Shuffle");
  await says("30 moves left");
  await reload(/tiles=(?!1\.2\.3\.4\.5\.6\.7\.8\.9\.10\.11)/);
  await says("30 moves left");
  await page.goto(page.url().replace(/tiles=.*/, "tiles=2.1.3.4.5.6.7.8.9.10.11.12.13.14.15.0"));
  await says("change places");
});

test("the solutions are always those of the scramble in the box", async (context) => {
  const { page, says, go, reload } = await visit(context, "cube");
  const [box, solutions] = [page.getByLabel("Scramble, from"), page.locator("#solutions code")];
  const isOwn = async () => {
    await says("2 moves");
    assert.deepEqual([await box.inputValue(), await solutions.allTextContents()], ["R F'", ["F R'"]]);
  };
  await says("shortest solution");
  await box.fill("R F'");
  assert.equal(await solutions.count(), 0);
  await page.getByLabel("Step").selectOption("cube");
  await isOwn();
  assert(await page.getByLabel("Colour down").isHidden());
  await reload(/step=cube&/);
  await isOwn();
  await go("Klotski");
  await page.getByRole("button", { name: /^G, / }).press("ArrowDown");
  await says(", 1 made");
  await page.goBack();
  await isOwn();
  await page.waitForURL(/#cube.*steps=13-17/);
  await page.goto("about:blank");
  await page.goBack();
  await isOwn();
});

test("a build outlasts typing, and holds up no other tab", async (context) => {
  const { page, says, press, go, reload } = await visit(context, "recipe");
  const recipe = page.getByLabel("A recipe");
  await page.getByLabel("Presets").selectOption("skewb");
  await press("Build");
  await recipe.fill('puzzle = "cube"\nsolved = ["edges", "corners"]');
  await says("Built skewb");
  await says("43,252,003,274,489,856,000 states");
  await recipe.fill("nothing-like-it");
  await says("the list of presets is below");
  assert(await page.getByText("Download the table").isVisible());
  await reload(/nothing-like-it/);
  await says("the list of presets is below");

  await recipe.fill("cube-edges7a");
  await press("Build");
  await go("Klotski");
  await says("81 steps left");
  assert.equal(await page.locator("#recipe-status").textContent(), "Building…");
});

test("the chart of a table of bounds has every state", async (context) => {
  const { page, says, press } = await visit(context, "recipe");
  await page.getByLabel("A recipe").fill('puzzle = "cube"\nsolved = ["DF", "DR", "DB", "DL"]\nbase = 1');
  await press("Build");
  await says("Built");
  const cells = await page.getByRole("row").last().locator("th, td").allTextContents();
  assert.deepEqual(cells, ["4 or more", (190_080 - 1 - 15 - 158 - 1394).toLocaleString("en"), ""]);
});

test("on a short screen, answers and errors come into view, and no box changes what is typed", async (context) => {
  const { page, says, press, go } = await visit(context, "klotski", "short");
  const isInView = (selector) =>
    page.waitForFunction((selector) => {
      const { top, bottom } = document.querySelector(selector)?.getBoundingClientRect() ?? {};
      return top >= -1 && bottom <= innerHeight + 1;
    }, selector);
  await page.getByLabel("Or a layout").fill("nothing like it");
  await press("Load");
  await says("the list of levels");
  await isInView("#klotski-status");
  await go("Cube");
  await press("Solve");
  await isInView("#solutions li");
  await go("Recipe");
  await press("Build");
  await isInView("#depths tr");
  assert.equal(await page.locator('textarea:not([autocapitalize="off"][autocorrect="off"])').count(), 0);
});

test("the page says that it is loading until its script has come", async (context) => {
  const page = await browser.newPage();
  context.after(() => page.close());
  await page.route("**/*.js", (route) => route.abort());
  await page.goto(`${server.resolvedUrls.local[0]}site/`);
  assert.match(await page.locator("main").innerText(), /^Loading…$/);
});

for (const screen of ["phone", "desktop"]) {
  test(`no tab is wider than a ${screen}`, async (context) => {
    const { page, says, press } = await visit(context, "klotski", screen);
    const tabs = [
      ["Klotski", "81 steps", "Hint", "Move"],
      ["15-puzzle", "moves left", "Hint", "Move"],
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
