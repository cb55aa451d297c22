// What games, trainers and benchmarks ask of a goal.

import { ask, type Control } from "./calls.js";
import { type Goal, recipeOf } from "./search.js";
import type { State, Written } from "./table.js";

export interface ScoreOptions extends Control, Written {
  /** Gives up the search for each of the two distances after this many seconds. */
  timeLimit?: number;
}

export interface Score {
  /** Whether every word is a move that can be made. */
  legal: boolean;
  /** The number, from 1, of the first that is not, and what is wrong with it. No later move is made. */
  firstIllegal: number | null;
  reason: string | null;
  /** Whether the attempt is legal, and ends at the goal. */
  solved: boolean;
  /** What the moves that were made cost. */
  length: number;
  /** The state's distance, and that after those moves; `null` if there is no solution, or the search was `stopped`. */
  optimal: number | null;
  remaining: number | null;
  stopped: "time-limit" | "undecided" | null;
  /** In Klotski and sliding tiles, the board to go on from. Each block keeps its letter. */
  state: string | null;
}

export interface CaseOptions extends Control {
  /** A goal that already holds, such as `"cube-f2l"`. */
  given?: Goal;
  /** Moves that are free before and after an algorithm, such as `"U"`. */
  before?: string;
  after?: string;
}

export interface ScrambleOptions extends CaseOptions {
  /** From 1, the default, to 100,000. */
  count?: number;
  /** The case that is left: the given goal sees this state, with random free moves, and all else is random. */
  case?: State;
  /** The same seed gives the same scrambles as the command does. The default is a new one. */
  seed?: number;
}

export interface LevelOptions extends Control {
  /** By default 10. */
  count?: number;
  /** The distances of the easiest and the hardest. */
  depth?: number | [number, number];
  /** The fewest moves from one level to another, or to its mirror image: from 1 to 12, and by default 6. */
  apart?: number;
  /** The default is a new one. */
  seed?: number;
}

export interface Level {
  /** A CommonCode, or the numbers of the tiles. */
  state: string;
  /** The length of its shortest solution. */
  distance: number;
}

/** How good an attempt is. Each word of `moves` must be one move. A bad attempt is an answer, and no error. */
export async function score(
  goal: Goal,
  state: State,
  moves: string | readonly (string | number)[],
  options: ScoreOptions = {},
): Promise<Score> {
  type Found = Omit<Score, "firstIllegal"> & { first_illegal: number | null };
  const text = Array.isArray(moves) ? moves.join("\n") : moves;
  const { first_illegal: firstIllegal, ...rest } = await ask<Found>("score", [recipeOf(goal), state, text], options);
  return { ...rest, firstIllegal };
}

/** Random-state scrambles: by the WCA's rules for `"cube"`, `"2x2x2"`, `"pyraminx"` and `"skewb"`, or for a trainer. */
export function scrambles(puzzle: Goal, options: ScrambleOptions = {}): Promise<string[]> {
  const { given, case: left, before, after, ...drawing } = options;
  return ask("scrambles", [recipeOf(puzzle), given && recipeOf(given), left, { before, after }], drawing);
}

/** One state for each case that remains of the goal once the given one holds, less the solved one. `search` reads them. */
export function cases(goal: Goal, options: CaseOptions = {}): Promise<string[]> {
  const { given, ...free } = options;
  return ask("cases", [recipeOf(goal), given && recipeOf(given)], free);
}

/** Levels of rising difficulty for a goal such as `"klotski-steps"` or `"15-puzzle"`. */
export function levels(goal: Goal, options: LevelOptions = {}): Promise<Level[]> {
  return ask("levels", [recipeOf(goal)], options);
}
