// The recipe's tab: its size, its table and that table's depths.

import { build, type Control, estimate, type Table } from "puzzlebase";

import { byId, counted, make, runner, say } from "./dom.js";

const TYPING_PAUSE_MS = 300;

const [recipe, built] = [byId<HTMLTextAreaElement>("recipe-text"), byId<HTMLDivElement>("built")];
const download = byId<HTMLAnchorElement>("download");

function size(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(bytes) / 3), 5);
  const number = (bytes / 1000 ** power).toLocaleString("en", { maximumSignificantDigits: 3 });
  return `${number} ${["bytes", "kB", "MB", "GB", "TB", "PB"][power] ?? ""}`;
}

async function measure(control: Control): Promise<void> {
  built.hidden = true;
  const { states, statesAreExact, bytes, leastBytes, memory, fits } = await estimate(recipe.value, control);
  const upTo = (isExact: boolean) => (isExact ? "" : "up to ");
  const table = `${upTo(statesAreExact)}${counted(states, "state")}, in ${upTo(leastBytes === bytes)}${size(bytes)}`;
  say("recipe", `It has ${table}. Building takes ${size(memory)}${fits ? "" : ", which is too much for a browser"}.`);
}

function chart({ histogram }: Table): HTMLTableRowElement[] {
  const most = Math.max(...histogram);
  return histogram.map((states, depth) => {
    const bar = make("div", {});
    bar.style.width = states > 0 ? `max(1px, ${String((100 * states) / most)}%)` : "0";
    const count = make("td", {}, states.toLocaleString("en"));
    return make("tr", {}, make("th", { scope: "row" }, String(depth)), count, make("td", {}, bar));
  });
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

export function startRecipe(): void {
  const run = runner("recipe");
  let pause: number | undefined;
  recipe.oninput = () => {
    clearTimeout(pause);
    pause = setTimeout(() => void run(measure), TYPING_PAUSE_MS);
  };
  byId<HTMLFormElement>("recipe-form").onsubmit = (event) => {
    event.preventDefault();
    clearTimeout(pause);
    void run(buildTable);
  };
  void run(measure);
}
