import { PuzzlebaseError } from "./errors.js";
import type { Move, Solution } from "./klotski.js";
import { asJson } from "./module.js";
import type * as native from "./native.js";

/** A state in any form that the command reads: moves, stickers, a KPuzzle pattern, or a Klotski layout. */
export type State = string | object;

export type States = readonly State[] | Uint32Array | CommonCodes;

export type CommonCodes = readonly (number | bigint)[] | BigUint64Array | Float64Array;

export interface Written {
  /** The form of the state, where it should not be guessed, as the command's `--from` names it. */
  form?: string;
}

export interface Question extends Written {
  /** Answers for the best of all ways to hold a permutation puzzle. */
  neutral?: boolean;
  /** Also gives the moves that lower the distance. */
  best?: boolean;
  /** Also gives up to this many shortest solutions; for Klotski, one. */
  solutions?: number;
}

/** A permutation puzzle's moves and solutions are text. */
export interface Answer {
  /** `null` if the goal cannot be reached. */
  distance: number | null;
  /** False where the distance is only a lower bound. */
  exact: boolean;
  /** With `neutral`, the rotations that come before the moves. */
  rotation?: string;
  /** How many of a Pyraminx's tips are turned, if any are. Solutions end by putting them right; `distance` leaves that out. */
  tips?: number;
  best?: string[] | Move[];
  solutions?: string[] | Solution[];
}

export interface SampleOptions {
  /** From 1, the default, to 100,000. */
  count?: number;
  /** A distance, or the least and the most. The default is any. */
  depth?: number | [number, number];
  /** The same seed draws the same states as the command does. The default is a new one. */
  seed?: number;
  /** No state comes twice. */
  distinct?: boolean;
  /** Measures a cube with the best of `"white"`, `"white,yellow"` or `"all"` down. */
  colour?: string;
}

/** A number of states, which may be too large for a `number`. */
export interface Count {
  /** For `BigInt`. */
  digits: string;
  /** False where it is only a bound above them. */
  isExact: boolean;
}

export interface Drawn {
  /** A cube's facelets, a KPuzzle pattern as JSON, or a CommonCode. */
  state: string;
  distance: number;
  exact: boolean;
  /** The seed of the whole sample, which draws it again. */
  seed: number;
  /** If colours were asked for, the rotations that make the best hold, and the colour that is then down. */
  rotation?: string;
  colour?: string;
}

function areNumbers(states: States): states is CommonCodes {
  if (!Array.isArray(states)) return states instanceof Float64Array;
  return states.length > 0 && states.every((state) => typeof state === "number" || typeof state === "bigint");
}

function asCodes(numbers: CommonCodes, { form = "common" }: Written): BigUint64Array {
  if (form !== "common")
    throw new PuzzlebaseError("InvalidInput", "a number is read as a CommonCode; give any other form as text");
  return BigUint64Array.from([...numbers], (number, place) => {
    // A typed array would wrap these round.
    if (!Number.isSafeInteger(Number(number)) || number < 0) {
      throw new PuzzlebaseError(
        "InvalidInput",
        `state ${place}: ${number} is no CommonCode; give a whole number of 36 bits`,
      );
    }
    return BigInt(number);
  });
}

/** A table in memory. It comes from `build` or `open`. */
export class Table {
  declare readonly name: string;
  /** Identifies the content: the same wherever the table was built, and however it is packed. */
  declare readonly digest: string;
  /** Its recipe, as TOML. */
  declare readonly recipe: string;
  /** The size of its file. */
  declare readonly bytes: number;
  /** How many states there are at each distance. */
  declare readonly histogram: readonly number[];
  /** In a table of bounds, how many states lie beyond the histogram; `null` if none do. */
  declare readonly deeper: Count | null;
  /** The moves that a permutation puzzle's distances are measured in. */
  declare readonly moves: readonly string[];
  #table: native.Table | undefined;

  /** @internal */
  constructor(table: native.Table) {
    this.#table = table;
    Object.assign(this, JSON.parse(table.describe()));
  }

  get #open(): native.Table {
    if (this.#table) return this.#table;
    throw new PuzzlebaseError("InvalidInput", `${this.name} has been freed; build or open it again`);
  }

  /** The distance from the goal, or `null` if there is no way. It throws where the table has only a lower bound. */
  query(state: State, options: Pick<Question, "form" | "neutral"> = {}): number | null {
    return (JSON.parse(this.#open.answer(asJson(state, options), false)) as Answer).distance;
  }

  /** `query` for each state. The quickest are a `Uint32Array` of six packed faces a cube, and CommonCodes as numbers. */
  queryMany(states: States, options: Written = {}): (number | null)[] {
    return this.#measure(states, options, false);
  }

  /** As `query`, but with a lower bound where the table has no more. */
  lowerBound(state: State, options: Pick<Question, "form" | "neutral"> = {}): number | null {
    return this.answer(state, options).distance;
  }

  /** `lowerBound` for each state. */
  lowerBounds(states: States, options: Written = {}): (number | null)[] {
    return this.#measure(states, options, true);
  }

  #measure(states: States, options: Written, takesBounds: boolean): (number | null)[] {
    let found: Int32Array;
    if (states instanceof Uint32Array) found = this.#open.queryFaces(states, takesBounds);
    else if (states instanceof BigUint64Array) found = this.#open.queryCodes(states);
    else if (areNumbers(states)) found = this.#open.queryCodes(asCodes(states, options));
    else found = this.#open.queryMany(asJson(states, options), takesBounds);
    const distances = new Array<number | null>(found.length);
    found.forEach((distance, place) => (distances[place] = distance < 0 ? null : distance));
    return distances;
  }

  /** The distance or its bound, which of the two it is, and whatever else the question asks. */
  answer(state: State, question: Question = {}): Answer {
    return JSON.parse(this.#open.answer(asJson(state, question), true)) as Answer;
  }

  /** States, each uniform among those that are asked for. */
  sample(options: SampleOptions = {}): Drawn[] {
    return JSON.parse(this.#open.sample(asJson(options))) as Drawn[];
  }

  /** The fewest moves that make a state which the table cannot tell from this one; `null` if that is unsolvable. */
  scramble(state: State, options: Written = {}): string | null {
    return this.#open.scramble(asJson(state, options)) ?? null;
  }

  /** The content of its file, which `open` and the command read. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.#open.bytes() as Uint8Array<ArrayBuffer>;
  }

  /** Makes its memory available to other tables now, and not when it is collected. */
  free(): void {
    this.#table?.free();
    this.#table = undefined;
  }
}
