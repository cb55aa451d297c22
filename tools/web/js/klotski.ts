import { ask, type Control } from "./calls.js";
import type { Written } from "./table.js";

export type Id = string | number;

/** Rows and columns count from 0, at the top left. */
export interface Cell {
  row: number;
  column: number;
}

/** A block, at its top-left cell. */
export interface Block extends Cell {
  /** The caller's own `id`, or else its label in the grid, or else a letter. */
  id: Id;
  height: number;
  width: number;
}

/** A board in play. It is itself a `Layout`, which keeps its ids and its goal. */
export interface Position {
  /** In the caller's order. */
  blocks: Block[];
  commonCode: string;
  /** Where the 2x2 should go: the places by name, and their top-left cells. */
  goal: string;
  goalCells: Cell[];
  solved: boolean;
}

/** A traditional name, any code, a grid as text or arrays, a list of blocks, or a `Position`. */
export type Layout = string | object;

export interface Move {
  id: Id;
  from: Cell;
  to: Cell;
  /** The way that the block takes, cell by cell. */
  route: ("up" | "down" | "left" | "right")[];
  after: Position;
}

export interface Solution {
  length: number;
  moves: Move[];
}

export interface Hint {
  /** How many moves are left. */
  distance: number;
  /** The first of them; `null` at the goal. */
  move: Move | null;
}

export interface Codes {
  commonCode: string;
  shortCode: string;
  /** The ShortCode as a number. */
  rank: number;
  rawCode: string;
  grid: string;
}

export interface NamedLayout {
  /** In small Latin letters. */
  name: string;
  /** As it is written at home. */
  title: string;
  commonCode: string;
  goal: string;
}

export interface Options extends Control, Written {
  /** Places of the 2x2, such as `"top"` or `"bottom-left,bottom-right"`. The default is the layout's, else `"bottom"`. */
  goal?: string;
  /** One move takes one block any way (the default), along a line, or by one cell. */
  metric?: "steps" | "straight" | "cells";
}

export interface SvgOptions extends Options {
  title?: string;
  /** How many positions of a solution are in a row. The default is 12, and 3 fit a phone. */
  columns?: number;
}

/** The traditional layouts. */
export function names(options: Control = {}): Promise<NamedLayout[]> {
  return ask("klotskiNames", [], options);
}

export function parse(layout: Layout, options: Options = {}): Promise<Position> {
  return ask("klotskiParse", [layout], options);
}

export function codes(layout: Layout, options: Options = {}): Promise<Codes> {
  return ask("klotskiCodes", [layout], options);
}

/** Every legal move. */
export function moves(layout: Layout, options: Options = {}): Promise<Move[]> {
  return ask("klotskiMoves", [layout], options);
}

/** The start of a shortest solution; `null` if there is none. */
export function hint(layout: Layout, options: Options = {}): Promise<Hint | null> {
  return ask("klotskiHint", [layout], options);
}

/** A shortest solution; `null` if there is none. */
export function solve(layout: Layout, options: Options = {}): Promise<Solution | null> {
  return ask("klotskiSolve", [layout], options);
}

export function svg(layout: Layout, options: Omit<SvgOptions, "columns"> = {}): Promise<string> {
  return ask("klotskiSvg", [layout], options);
}

/** Every position of a shortest solution; `null` if there is none. */
export function solutionSvg(layout: Layout, options: SvgOptions = {}): Promise<string | null> {
  return ask("klotskiSolutionSvg", [layout], options);
}
