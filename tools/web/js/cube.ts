import { ask, type Control } from "./calls.js";
import type { State, Written } from "./table.js";

export interface ParseOptions extends Control, Written {
  /** Moves to make first. */
  after?: string;
}

export interface Cube {
  /** 54 letters, in the order U R F D L B. */
  facelets: string;
  /** The six packed faces. */
  faces: number[];
  solved: boolean;
}

export interface SolveOptions extends Control, Written {
  /** Shortens the solution until it is within this length. */
  maxDepth?: number;
  /** Shortens it for this many seconds. */
  timeLimit?: number;
}

export interface Solution {
  solution: string;
  length: number;
  /** Whether it is known that none is shorter. */
  optimal: boolean;
  /** The inverse, which makes the state. */
  scramble: string;
}

/** Reads a cube in any form. */
export function parse(state: State, options: ParseOptions = {}): Promise<Cube> {
  return ask("cubeParse", [state], options);
}

/** The cube's net, as SVG. */
export function svg(state: State, options: ParseOptions = {}): Promise<string> {
  return ask("cubeSvg", [state], options);
}

/** A solution of at most 21 turns, by the two-phase method. The first call builds 4 MB of tables. */
export function solve(state: State, options: SolveOptions = {}): Promise<Solution> {
  return ask("cubeSolve", [state], options);
}
