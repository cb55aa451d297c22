// The cube's tab: a scramble's solutions for one step.

import { type Control, cube, search } from "puzzlebase";

import { recall, remember } from "./address.js";
import { byId, counted, make, reveal, Runner, say, type Tab } from "./dom.js";

const MOST_SHOWN = 12;

const scramble = byId<HTMLTextAreaElement>("scramble");
const [step, colour] = [byId<HTMLSelectElement>("step"), byId<HTMLSelectElement>("colour")];
const [scrambled, list] = [byId<HTMLImageElement>("scrambled"), byId<HTMLOListElement>("solutions")];
const [form, runner] = [byId<HTMLFormElement>("cube-form"), new Runner("cube")];
const fields = { scramble, step, colour };
/** The fields as they were when the solutions were last asked for. */
let solved: string | undefined;

function fieldValues(): Record<string, string> {
  return Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.value]));
}

function clear(news: string): void {
  solved = undefined;
  byId("colour-label").hidden = step.value === "cube";
  scrambled.hidden = true;
  list.replaceChildren();
  say("cube", news);
}

async function picture(state: string, after: string, control: Control): Promise<string> {
  return `data:image/svg+xml,${encodeURIComponent(await cube.svg(state, { after, ...control }))}`;
}

async function solutions(state: string, control: Control): Promise<[string, { text: string; label: string }[]]> {
  if (step.value === "cube") {
    const { solution, length, optimal } = await cube.solve(state, control);
    return [`${counted(length, "move")}${optimal ? "" : ", or perhaps fewer"}.`, [{ text: solution, label: "" }]];
  }
  const wanted = { all: true, best: true, limit: MOST_SHOWN, colour: colour.value };
  const { length, details, complete, unreachable } = await search(step.value, state, { ...wanted, ...control });
  if (length === null) return [unreachable ?? "There is no solution.", []];
  const count = counted(details.length, "shortest solution");
  return [`${counted(length, "move")}: ${complete ? count : `the first ${count}`}.`, details];
}

async function solve(control: Control): Promise<void> {
  const state = scramble.value;
  clear("Searching…");
  solved = JSON.stringify(fieldValues());
  scrambled.src = await picture(state, "", control);
  scrambled.hidden = false;
  const [summary, found] = await solutions(state, control);
  const items = found.map(async ({ text, label }) => {
    const words = make("div", {}, make("code", {}, text || "Solved already"), make("p", { className: "note" }, label));
    return make("li", {}, words, make("img", { src: await picture(state, text, control), alt: "The cube after it" }));
  });
  list.replaceChildren(...(await Promise.all(items)));
  say("cube", summary);
}

form.onsubmit = (event) => {
  event.preventDefault();
  remember(fieldValues());
  reveal(byId("cube-status"));
  void runner.run(solve).then(() => reveal(byId("cube-answer")));
};
step.onchange = colour.onchange = () => form.requestSubmit();
scramble.oninput = () => {
  remember(fieldValues());
  void runner.run(() => clear("Press Solve."));
};

export const cubeTab: Tab = {
  keys: Object.keys(fields),
  open() {
    scramble.value = recall("scramble") ?? scramble.value;
    for (const [key, menu] of Object.entries({ step, colour })) {
      const option = [...menu.options].find(({ value }) => value === recall(key));
      if (option) option.selected = true;
    }
    if (solved !== JSON.stringify(fieldValues())) void runner.run(solve);
  },
};
