// Klotski's tab: a game, with hints.

import { klotski } from "puzzlebase";

import { recall, remember } from "./address.js";
import { Board } from "./board.js";
import { byId, counted, make, reveal, say, type Tab } from "./dom.js";
import { Game, IN_WORKER } from "./game.js";

const FIRST_LEVEL = "classic";

const board = new Board((choose) => act(() => step(choose())), pause);
const [level, play] = [byId<HTMLSelectElement>("level"), byId("play")];
let game: Game | undefined;
/** The games that a restart or another level has put aside, for Undo. */
const earlierGames: Game[] = [];
let hint: klotski.Hint | null = null;
let isPlaying = false;
let actions = Promise.resolve();

function pause(): void {
  isPlaying = false;
}

/** Actions take turns, so that none sees the moves of an earlier position. Each ends the playing of a solution. */
function act(action: () => Promise<void> | void): void {
  pause();
  actions = actions.then(action).catch((error: unknown) => {
    say("klotski", error);
    reveal(byId("klotski-status"));
  });
}

function summary(): string {
  const made = game?.steps.length ?? 0;
  if (!hint) return `No way leads to the goal. ${counted(made, "step")} made.`;
  return hint.move ? `${counted(hint.distance, "step")} left, ${made} made.` : `Solved in ${counted(made, "step")}.`;
}

async function show(next: Game): Promise<void> {
  if (next.start !== game?.start) board.setUp(next.start);
  game = next;
  const { layout, position, steps, writtenSteps } = next;
  remember({ layout: layout === FIRST_LEVEL ? null : layout, steps: writtenSteps || null });
  level.value = layout;
  board.show(position);
  board.moves = [];
  [board.moves, hint] = await Promise.all([klotski.moves(position, IN_WORKER), klotski.hint(position, IN_WORKER)]);
  // A button that is disabled outright would lose the keyboard's focus.
  byId("undo").ariaDisabled = String(steps.length + earlierGames.length === 0);
  byId("restart").ariaDisabled = String(steps.length === 0);
  byId("hint").ariaDisabled = play.ariaDisabled = String(!hint?.move);
  say("klotski", summary());
}

async function step(move: klotski.Move | undefined): Promise<void> {
  if (game) await show(move ? game.after(move) : game);
}

async function replace(next: Game): Promise<void> {
  if (game) earlierGames.push(game);
  await show(next);
}

async function undo(): Promise<void> {
  const before = game?.steps.length ? game.first(game.steps.length - 1) : earlierGames.pop();
  if (before) await show(before);
}

async function restart(): Promise<void> {
  if (game?.steps.length) await replace(game.first(0));
}

async function load(layout: string): Promise<void> {
  await replace(await Game.load(layout));
  reveal(byId("board"));
}

function showHint(): void {
  if (!game || !hint?.move) return;
  board.show(game.position, hint.move);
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

async function listLevels(): Promise<void> {
  const words = ({ name, title }: klotski.NamedLayout) =>
    /^\p{Script=Han}/u.test(title) ? `${name} (${title})` : title;
  const levels = await klotski.names(IN_WORKER);
  level.append(...levels.map((each) => make("option", { value: each.name }, words(each))));
}

byId("undo").onclick = () => act(undo);
byId("restart").onclick = () => act(restart);
byId("hint").onclick = () => act(showHint);
play.onclick = () => {
  const starts = play.textContent === "Play";
  act(playSolution);
  isPlaying = starts;
};
level.onchange = () => {
  const chosen = level.value;
  act(() => load(chosen));
};
byId<HTMLFormElement>("layout-form").onsubmit = (event) => {
  event.preventDefault();
  act(() => load(byId<HTMLTextAreaElement>("layout").value));
};

export const klotskiTab: Tab = {
  keys: ["layout", "steps"],
  open() {
    const [layout, steps] = [recall("layout") ?? FIRST_LEVEL, recall("steps") ?? ""];
    act(async () => {
      if (level.length === 0) await listLevels();
      if (layout !== game?.layout || steps !== game.writtenSteps) await replace(await Game.load(layout, steps));
    });
  },
  pause,
};
