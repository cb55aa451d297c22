import { ask, type Control } from "./calls.js";

/** Rows or a flat list, as text or as an array. The blank is 0, `_`, `.` or the highest number. */
export type Board = string | ArrayLike<number> | readonly ArrayLike<number>[];

export interface ParseOptions extends Control {
  /** The number of columns, for a flat list that is no square. */
  width?: number;
  /** `"blank-last"`, which is the default, `"blank-first"` or a board. */
  goal?: Board;
  /** Tiles to move first. */
  after?: string | readonly number[];
}

export interface Parsed {
  width: number;
  height: number;
  /** The number in each cell, row by row, with 0 for the blank. */
  tiles: number[];
  solved: boolean;
  /** Why it cannot reach the goal, or `null` if it can. */
  reason: string | null;
}

export interface SolveOptions extends ParseOptions {
  /** In `"multi"`, tiles that move together count 1. */
  metric?: "single" | "multi";
  /** Gives a good solution at once, which may not be the shortest. */
  fast?: boolean;
  /** Gives the best solution so far after this many seconds of search. */
  timeLimit?: number;
}

/** `moves`, `length` and `lowerBound` are `null` for a board that cannot reach the goal. */
export interface Solution {
  /** The tiles in the order in which they move. */
  moves: number[] | null;
  length: number | null;
  /** Whether it is known that none is shorter. */
  optimal: boolean;
  /** No solution is shorter than this. */
  lowerBound: number | null;
  goal: string;
  /** Why there is no solution. */
  reason: string | null;
}

/** Reads a board. */
export function parse(board: Board, options: ParseOptions = {}): Promise<Parsed> {
  return ask("tilesParse", [board], options);
}

/** The board as SVG. */
export function svg(board: Board, options: ParseOptions = {}): Promise<string> {
  return ask("tilesSvg", [board], options);
}

/** A shortest solution. The first call for a size of board builds its tables. Give a larger one than 4x4 `fast` or a `timeLimit`. */
export async function solve(board: Board, options: SolveOptions = {}): Promise<Solution> {
  const { width, goal, after, ...request } = options;
  type Found = Omit<Solution, "lowerBound"> & { lower_bound: number | null };
  const found = await ask<Found>("tilesSolve", [board, { width, goal, after }], request);
  const { moves, length, optimal, reason } = found;
  return { moves, length, optimal, lowerBound: found.lower_bound, goal: found.goal, reason };
}
