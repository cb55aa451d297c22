// The cube's tab: a scramble's solutions for one step.

import { type Control, cube, search } from "puzzlebase";

import { byId, counted, make, runner, say } from "./dom.js";

const MOST_SHOWN = 12;

const scramble = byId<HTMLTextAreaElement>("scramble");
const [step, colour] = [byId<HTMLSelectElement>("step"), byId<HTMLSelectElement>("colour")];
const [scrambled, list] = [byId<HTMLImageElement>("scrambled"), byId<HTMLOListElement>("solutions")];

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
  colour.disabled = step.value === "cube";
  scrambled.hidden = true;
  list.replaceChildren();
  say("cube", "Searching…");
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

export function startCube(): void {
  const [form, run] = [byId<HTMLFormElement>("cube-form"), runner("cube")];
  form.onsubmit = (event) => {
    event.preventDefault();
    void run(solve);
  };
  step.onchange = colour.onchange = () => form.requestSubmit();
  form.requestSubmit();
}
