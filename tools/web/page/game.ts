// A game of Klotski: where it began, and the steps since.

import { klotski } from "puzzlebase";

export const IN_WORKER = { worker: "klotski" };

function cellNumber({ row, column }: klotski.Cell): number {
  return 4 * row + column;
}

/** By its block's cell before and after, as in `13-17`. */
function written({ from, to }: klotski.Move): string {
  return `${cellNumber(from)}-${cellNumber(to)}`;
}

export class Game {
  private constructor(
    /** As it was chosen or typed. */
    readonly layout: string,
    readonly start: klotski.Position,
    readonly steps: readonly klotski.Move[],
  ) {}

  /** `steps` are as `writtenSteps` gives them. They are made as far as they are legal. */
  static async load(layout: string, steps = ""): Promise<Game> {
    let game = new Game(layout, await klotski.parse(layout, IN_WORKER), []);
    for (const step of steps.split(".")) {
      const move = (await klotski.moves(game.position, IN_WORKER)).find((move) => written(move) === step);
      if (!move) break;
      game = game.after(move);
    }
    return game;
  }

  get position(): klotski.Position {
    return this.steps.at(-1)?.after ?? this.start;
  }

  get writtenSteps(): string {
    return this.steps.map(written).join(".");
  }

  /** The game after only so many steps. */
  first(count: number): Game {
    return new Game(this.layout, this.start, this.steps.slice(0, count));
  }

  /** Moves of one block in a row are one step, or none if they bring it back. */
  after(move: klotski.Move): Game {
    const last = this.steps.at(-1);
    if (last?.id !== move.id) return new Game(this.layout, this.start, [...this.steps, move]);
    const before = this.first(this.steps.length - 1);
    const isBack = cellNumber(last.from) === cellNumber(move.to);
    return isBack ? before : before.after({ ...move, from: last.from, route: [...last.route, ...move.route] });
  }
}
