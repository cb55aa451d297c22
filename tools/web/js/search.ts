import { ask, type Control } from "./calls.js";
import type { Recipe } from "./recipes.js";
import { type State, Table, type Written } from "./table.js";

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
  metric?: "htm" | "qtm" | "stm";
  /** Moves that are free before and after the solution. */
  before?: string;
  after?: string;
  /** Aims at this state. */
  to?: State;
  /** Holds a cube with each of these colours down: `"white"`, `"white,yellow"` or `"all"`. */
  colour?: string;
  /** Puts the goal on each of these axes: `"ud"`, `"rl"`, `"fb"` or `"all"`. */
  axis?: string;
  /** Measures all those ways against the best one, and not each against itself. */
  best?: boolean;
  /** Also searches on the inverse; also switches once. */
  inverse?: boolean;
  niss?: boolean;
  /** The bytes that its tables may take; by default 256 MiB. */
  memory?: number;
  /** In seconds. The result then has what was found so far. */
  timeLimit?: number;
}

export interface Solution {
  /** All that is to be made after the scramble. */
  text: string;
  length: number;
  /** How the puzzle is held, such as `white down`. */
  label: string;
  /** The rotations that come first, and the moves that count. */
  rotation: string;
  moves: string;
}

export interface SearchResult {
  /** That of the shortest solution; `null` if none was found. */
  length: number | null;
  solutions: string[];
  details: Solution[];
  /** False if something cut the list short, which `stopped` then names. */
  complete: boolean;
  stopped: "limit" | "time-limit" | "undecided" | null;
  /** No solution is shorter than this. */
  lowerBound: number;
  /** Why no solution exists, if none does. */
  unreachable: string | null;
}

/** Ways from a state to any goal, or to `"cube"`. It builds the tables that pay, and keeps those of the last four goals. */
export function search(goal: Recipe | Table, state: State, options: SearchOptions = {}): Promise<SearchResult> {
  return ask("search", [goal instanceof Table ? goal.recipe : goal, state], options);
}
