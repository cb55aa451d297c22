// Getting a table.

import { ask, type Control, perform } from "./calls.js";
import { PuzzlebaseError } from "./errors.js";
import { load } from "./module.js";
import * as native from "./native.js";
import { Table } from "./table.js";

/**
 * A preset or a built-in puzzle by name; a recipe, as TOML or an object; or a definition, as KPuzzle JSON, an object or
 * `.tws`. Where a recipe would name a file, it holds that file's content.
 */
export type Recipe = string | object;

export interface BuildOptions extends Control {
  /** The table's name, in place of its own. */
  name?: string;
  /** The most bytes that the table and its building may take. The default is what other tables leave of 2 GiB. */
  memory?: number;
}

export interface Estimate {
  name: string;
  /** The recipe as the table would hold it. */
  recipe: string;
  /** The pattern's states, or a bound above them. Past 2^53 it is rounded, and `stateDigits` is not. */
  states: number;
  stateDigits: string;
  statesAreExact: boolean;
  /** The most and the least that the table can be. Only the search shows whether its distances pass 14. */
  bytes: number;
  leastBytes: number;
  /** The bytes that building takes, the table included. */
  memory: number;
  /** False if `build` would refuse it. */
  fits: boolean;
}

/** The name of every preset. */
export function presets(options: Control = {}): Promise<string[]> {
  return ask("presets", [], options);
}

/** What building a table would take. It builds nothing. */
export function estimate(recipe: Recipe, options: BuildOptions = {}): Promise<Estimate> {
  return ask("estimate", [recipe], options);
}

/** Builds a table. One that would not fit is refused beforehand, as `TooLarge`. */
export async function build(recipe: Recipe, options: BuildOptions = {}): Promise<Table> {
  const built = await perform("build", [recipe], options);
  return built instanceof native.Table ? new Table(built) : open(built as Uint8Array);
}

/** Reads the content of a table file, plain or packed, and checks every byte. */
export async function open(bytes: ArrayBufferView | ArrayBuffer): Promise<Table> {
  const view = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!ArrayBuffer.isView(view)) {
    throw new PuzzlebaseError("InvalidInput", "open takes the content of a file; give a Uint8Array or an ArrayBuffer");
  }
  await load();
  return new Table(native.Table.open(new Uint8Array(view.buffer, view.byteOffset, view.byteLength)));
}
