// Klotski's tab: a game, with hints.

import { klotski } from "puzzlebase";

import { Board } from "./board.js";
import { byId, counted, make, say } from "./dom.js";

const IN_WORKER = { worker: true };

const board = new Board((choose) => act(() => step(choose())));
const [level, play] = [byId<HTMLSelectElement>("level"), byId("play")];
/** Each position so far, with the block that moved to make it. */
let history: { position: klotski.Position; moved?: klotski.Id }[] = [];
let hint: klotski.Hint | null = null;
let isPlaying = false;
let actions = Promise.resolve();

/** Actions take turns, so that none sees the moves of an earlier position. Each ends the playing of a solution. */
function act(action: () => Promise<void> | void): void {
  isPlaying = false;
  actions = actions.then(action).catch((error: unknown) => say("klotski", error));
}

function summary(): string {
  const made = counted(history.length - 1, "step");
  if (!hint) return `No way leads to the goal. ${made} made.`;
  return hint.move ? `${counted(hint.distance, "step")} left, ${history.length - 1} made.` : `Solved in ${made}.`;
}

async function refresh(): Promise<void> {
  const position = history.at(-1)?.position;
  if (!position) return;
  board.show(position);
  board.moves = [];
  [board.moves, hint] = await Promise.all([klotski.moves(position, IN_WORKER), klotski.hint(position, IN_WORKER)]);
  // A button that is disabled outright would lose the keyboard's focus.
  byId("undo").ariaDisabled = byId("restart").ariaDisabled = String(history.length === 1);
  byId("hint").ariaDisabled = play.ariaDisabled = String(!hint?.move);
  say("klotski", summary());
}

async function load(layout: string): Promise<void> {
  const position = await klotski.parse(layout, IN_WORKER);
  history = [{ position }];
  board.setUp(position);
  await refresh();
}

/** Moves of one block in a row are one step, or none if they bring it back. */
async function step(move: klotski.Move | undefined): Promise<void> {
  if (move && history.at(-1)?.moved === move.id) history.pop();
  if (move && history.at(-1)?.position.commonCode !== move.after.commonCode) {
    history.push({ position: move.after, moved: move.id });
  }
  await refresh();
}

async function keep(positions: number): Promise<void> {
  history = history.slice(0, Math.max(positions, 1));
  await refresh();
}

function showHint(): void {
  const position = history.at(-1)?.position;
  if (!position || !hint?.move) return;
  board.show(position, hint.move);
  say("klotski", `${summary()} Move ${hint.move.id} ${hint.move.route.join(", ")}.`);
}

async function playSolution(): Promise<void> {
  play.textContent = "Pause";
  while (isPlaying && hint?.move) {
    await board.animate(hint.move);
    await step(hint.move);
  }
  play.textContent = "Play";
}

export function startKlotski(): void {
  byId("undo").onclick = () => act(() => keep(history.length - 1));
  byId("restart").onclick = () => act(() => keep(1));
  byId("hint").onclick = () => act(showHint);
  play.onclick = () => {
    const starts = play.textContent === "Play";
    act(playSolution);
    isPlaying = starts;
  };
  level.onchange = () => act(() => load(level.value));
  byId<HTMLFormElement>("layout-form").onsubmit = (event) => {
    event.preventDefault();
    act(async () => {
      await load(byId<HTMLTextAreaElement>("layout").value);
      level.selectedIndex = -1;
    });
  };
  act(async () => {
    const levels = await klotski.names(IN_WORKER);
    const words = ({ name, title }: klotski.NamedLayout) =>
      /^\p{Script=Han}/u.test(title) ? `${name} (${title})` : title;
    level.append(...levels.map((each) => make("option", { value: each.name }, words(each))));
    await load(level.value);
  });
}
