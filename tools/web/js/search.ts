import { ask, type Control } from "./calls.js";
import type { Recipe } from "./recipes.js";
import { type State, Table, type Written } from "./table.js";

/** `"cube"`, or a recipe, whose table need not fit; or that of a table. */
export type Goal = Recipe | Table;

/** The command's flags. Lists are text, such as `"R,U,F"`. With none, a search gives one shortest solution. */
export interface SearchOptions extends Control, Written {
  /** Every shortest solution. */
  all?: boolean;
  /** Every solution that is at most this much longer. */
  slack?: number;
  /** Every solution of at most this length. */
  maxLength?: number;
  /** At most this many, shortest first. No list is longer than 100,000. */
  limit?: number;
  /** Of solutions that differ only in the power of their last move, the first. */
  oneEnding?: boolean;
  /** In place of the goal's. */
  moves?: string;
  metric?: "htm" | "qtm" | "stm" | "listed";
  /** What some moves cost, as in "F=3,U2=2". */
  costs?: string;
  /** Moves that are free before and after the solution. */
  before?: string;
  after?: string;
  /** Aims at this state. */
  to?: State;
  /** Holds a cube with each of these colours down: `"white"`, `"white,yellow"` or `"all"`. */
  colour?: string;
  /** Puts the goal on each of these axes: `"ud"`, `"rl"`, `"fb"` or `"all"`. It cannot be given beside `colour`. */
  axis?: string;
  /** Measures all those ways against the best one, and not each against itself. */
  best?: boolean;
  /** Also searches on the inverse; also switches once. */
  inverse?: boolean;
  niss?: boolean;
  /** More goals, to be reached in turn. Such a chain gives one solution, or up to `limit`. */
  then?: readonly Goal[];
  /** How many of the best solutions a chain goes on from after each step; by default 20. */
  keep?: number;
  /** The bytes that its tables may take; by default 256 MiB. */
  memory?: number;
  /** In seconds. The result then has what was found so far. */
  timeLimit?: number;
}

export interface Solution {
  /** All that is to be made after the scramble. */
  text: string;
  /** The name of the goal that it reaches. */
  goal: string;
  length: number;
  /** How the puzzle is held, such as `white down`. */
  label: string;
  /** The rotations that come first, and the moves that count. */
  rotation: string;
  moves: string;
  /** In a chain, the solution of each goal in turn. */
  steps: Solution[];
}

/** What was found for one colour or axis. */
export interface SearchHold {
  label: string;
  length: number | null;
  unreachable: string | null;
  solutions: string[];
}

export interface SearchResult {
  /** That of the shortest solution; `null` if none was found. */
  length: number | null;
  solutions: string[];
  lengths: number[];
  details: Solution[];
  /** False if something cut the list short, which `stopped` then names. */
  complete: boolean;
  stopped: "limit" | "time-limit" | "undecided" | null;
  /** No solution is shorter than this. */
  lowerBound: number;
  /** Why no solution exists, if none does. */
  unreachable: string | null;
  /** With `colour` or `axis`, for a single goal. */
  holds?: SearchHold[];
  /** In a chain, the steps of each solution; or, if none reached the last goal, the best that came part of the way. */
  steps?: Solution[][];
  /** How many turns of a Pyraminx's tips end the first solution. No length counts them. */
  tips?: number;
  /** The names of the tables that were used, and how many states were looked at. */
  tables: string[];
  nodes: number;
}

/** A result as the library writes it. */
type Outcome = Omit<SearchResult, "lowerBound"> & { lower_bound: number };

/** @internal */
export const recipeOf = (goal: Goal): Recipe => (goal instanceof Table ? goal.recipe : goal);

/** Ways from a state to any goal, or to `"cube"`. It builds the tables that pay, and keeps those of the last four goals. */
export async function search(goal: Goal, state: State, options: SearchOptions = {}): Promise<SearchResult> {
  const { to, then, ...request } = options;
  // Options that are a promise have a function here. JSON makes that `null` in an array, which is refused.
  const later: readonly Goal[] = Array.isArray(then) ? then : then ? [then] : [];
  const values = [recipeOf(goal), state, { to, then: later.map(recipeOf) }];
  const { lower_bound: lowerBound, ...outcome } = await ask<Outcome>("search", values, request);
  return { ...outcome, lowerBound };
}
