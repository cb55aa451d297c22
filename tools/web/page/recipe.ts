// The recipe's tab: its size, its table and that table's depths.

import { build, type Control, estimate, presets, type Table } from "puzzlebase";

import { recall, remember } from "./address.js";
import { byId, counted, make, reveal, Runner, say, type Tab } from "./dom.js";

const TYPING_PAUSE_MS = 300;

const [recipe, built] = [byId<HTMLTextAreaElement>("recipe-text"), byId<HTMLDivElement>("built")];
const download = byId<HTMLAnchorElement>("download");
const preset = byId<HTMLSelectElement>("preset");
/** Typing sizes the recipe anew, and leaves a build alone. */
const [sizing, building] = [new Runner("size"), new Runner("recipe")];
let pause: number | undefined;

function size(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(bytes) / 3), 5);
  const number = (bytes / 1000 ** power).toLocaleString("en", { maximumSignificantDigits: 3 });
  return `${number} ${["bytes", "kB", "MB", "GB", "TB", "PB"][power] ?? ""}`;
}

function stateCount(digits: string, isExact: boolean): string {
  return `${isExact ? "" : "up to "}${BigInt(digits).toLocaleString("en")}`;
}

async function measure(control: Control): Promise<void> {
  if (preset.length === 1) preset.append(...(await presets(control)).map((name) => make("option", {}, name)));
  const { stateDigits, statesAreExact, bytes, leastBytes, memory, fits } = await estimate(recipe.value, control);
  const states = `${statesAreExact ? "" : "up to "}${counted(BigInt(stateDigits), "state")}`;
  const table = `${states}, in ${leastBytes === bytes ? "" : "up to "}${size(bytes)}`;
  say("size", `It has ${table}. Building takes ${size(memory)}${fits ? "" : ", which is too much for a browser"}.`);
}

function chart({ histogram, deeper }: Table): HTMLTableRowElement[] {
  const most = Math.max(...histogram, Number(deeper?.digits ?? 0));
  const row = (depth: string, digits: string, isExact: boolean) => {
    const bar = make("div", {});
    bar.style.width = digits === "0" ? "0" : `max(1px, ${String((100 * Number(digits)) / most)}%)`;
    const count = make("td", {}, stateCount(digits, isExact));
    return make("tr", {}, make("th", { scope: "row" }, depth), count, make("td", {}, bar));
  };
  const rows = histogram.map((states, depth) => row(String(depth), String(states), true));
  return deeper ? [...rows, row(`${histogram.length} or more`, deeper.digits, deeper.isExact)] : rows;
}

async function buildTable(control: Control): Promise<void> {
  built.hidden = true;
  say("recipe", "Building…");
  const start = performance.now();
  const table = await build(recipe.value, control);
  say("recipe", `Built ${table.name}, ${size(table.bytes)}, in ${((performance.now() - start) / 1000).toFixed(2)} s.`);
  byId("depths").replaceChildren(...chart(table));
  byId("digest").textContent = table.digest;
  URL.revokeObjectURL(download.href);
  download.href = URL.createObjectURL(new Blob([table.toBytes()]));
  download.download = `${table.name}.pzb`;
  table.free();
  built.hidden = false;
}

function edited(): void {
  remember({ recipe: recipe.value });
  say("size", "Sizing…");
  clearTimeout(pause);
  pause = setTimeout(() => void sizing.run(measure), TYPING_PAUSE_MS);
}

recipe.oninput = edited;
preset.onchange = () => {
  recipe.value = preset.value;
  preset.selectedIndex = 0;
  edited();
};
byId<HTMLFormElement>("recipe-form").onsubmit = (event) => {
  event.preventDefault();
  const running = building.run(buildTable);
  reveal(byId("recipe-answer"));
  void running.then(() => reveal(byId("recipe-answer")));
};

export const recipeTab: Tab = {
  keys: ["recipe"],
  open() {
    recipe.value = recall("recipe") ?? recipe.value;
    void sizing.run(measure);
  },
};
