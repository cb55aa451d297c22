// The 15-puzzle's tab: a game, with hints.

import { type Control, levels, tiles } from "puzzlebase";

import { recall, remember } from "./address.js";
import { byId, counted, make, Runner, say, type Tab } from "./dom.js";

const WIDTH = 4;
const SHUFFLE_DEPTH = 30;
const FIRST_BOARD = "1.2.5.3.13.6.10.7.14.8.15.4.9.0.11.12";

const runner = new Runner("tiles");
/** One for each cell, so that the keyboard's focus stays where it is. */
const cells = Array.from({ length: WIDTH * WIDTH }, () => make("button", { type: "button" }));
/** Each board so far, with 0 for the blank. */
let boards: number[][] = [];
let hint: number | undefined;

function board(): number[] {
  return boards.at(-1) ?? [];
}

async function show(control: Control): Promise<void> {
  hint = undefined;
  remember({ tiles: board().join(".") });
  cells.forEach((cell, place) => {
    const tile = board()[place];
    cell.textContent = tile ? String(tile) : "";
    cell.ariaLabel = tile ? null : "Blank";
    cell.classList.remove("hinted");
  });
  byId("tiles-undo").ariaDisabled = String(boards.length === 1);
  say("tiles", "Searching…");
  const { moves, reason } = await tiles.solve(board(), { width: WIDTH, ...control });
  hint = moves?.[0];
  say("tiles", reason ?? (moves?.length ? `${counted(moves.length, "move")} left.` : "Solved."));
}

function push(next: number[]): void {
  boards.push(next);
  void runner.run(show);
}

function slide(from: number): void {
  const to = board().indexOf(0);
  const rows = Math.floor(from / WIDTH) - Math.floor(to / WIDTH);
  const isBeside = Math.abs(rows) + Math.abs((from % WIDTH) - (to % WIDTH)) === 1;
  if (isBeside)
    push(
      board()
        .with(to, board()[from] ?? 0)
        .with(from, 0),
    );
}

async function shuffle(control: Control): Promise<void> {
  say("tiles", "Shuffling…");
  const [level] = await levels("15-puzzle", { count: 1, depth: SHUFFLE_DEPTH, ...control });
  if (level) push(level.state.split(" ").map(Number));
}

byId("tiles").append(...cells);
cells.forEach((cell, place) => (cell.onclick = () => slide(place)));
byId("tiles-shuffle").onclick = () => void runner.run(shuffle);
byId("tiles-undo").onclick = () => {
  if (boards.length > 1) boards = boards.slice(0, -1);
  void runner.run(show);
};
byId("tiles-hint").onclick = () => {
  if (hint === undefined) return;
  cells[board().indexOf(hint)]?.classList.add("hinted");
  say("tiles", `Move ${hint}.`);
};

export const tilesTab: Tab = {
  keys: ["tiles"],
  open() {
    const wanted = recall("tiles")?.split(".");
    const numbers = (wanted?.length === cells.length ? wanted : FIRST_BOARD.split(".")).map(Number);
    if (numbers.join() !== board().join()) push(numbers);
  },
};
