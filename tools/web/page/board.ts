// Draws a Klotski position, and turns drags and arrow keys into its moves.

import type { klotski } from "puzzlebase";

import { byId, make } from "./dom.js";

type Direction = klotski.Move["route"][number];

const OFFSETS: Record<Direction, [number, number]> = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };
const MS_A_CELL = 130;

function place(element: HTMLElement, box: Partial<Omit<klotski.Block, "id">>): void {
  for (const [name, value] of Object.entries(box)) element.style.setProperty(`--${name}`, String(value));
}

export class Board {
  readonly #element = byId<HTMLDivElement>("board");
  readonly #target = make("div", { className: "target", hidden: true });
  #blocks = new Map<klotski.Id, HTMLButtonElement>();
  /** The legal moves of the position that is shown. */
  moves: klotski.Move[] = [];

  /** `onMove` is given a way to find the move, since the legal moves may still be on their way. */
  constructor(
    private readonly onMove: (choose: () => klotski.Move | undefined) => void,
    onTouch: () => void,
  ) {
    this.#element.onpointerdown = onTouch;
  }

  /** Makes the blocks of a new game. */
  setUp({ blocks, goalCells }: klotski.Position): void {
    this.#blocks = new Map(blocks.map((block) => [block.id, this.#button(block)]));
    const goals = goalCells.map((cell) => {
      const goal = make("div", { className: "goal" });
      place(goal, { ...cell, height: 2, width: 2 });
      return goal;
    });
    this.#element.replaceChildren(...this.#blocks.values(), ...goals, this.#target);
  }

  show({ blocks }: klotski.Position, hint?: klotski.Move | null): void {
    this.#target.hidden = !hint;
    for (const { id, ...box } of blocks) {
      const button = this.#blocks.get(id);
      if (!button) continue;
      place(button, box);
      const [height, width, row, column] = [box.height, box.width, box.row + 1, box.column + 1];
      button.ariaLabel = `${id}, ${height} high and ${width} wide, at row ${row}, column ${column}`;
      if (button.classList.toggle("hinted", id === hint?.id)) place(this.#target, { ...box, ...hint?.to });
    }
  }

  /** Takes a block along its route. */
  async animate({ id, from, route }: klotski.Move): Promise<void> {
    const [button, at] = [this.#blocks.get(id), { ...from }];
    for (const direction of route) {
      at.row += OFFSETS[direction][0];
      at.column += OFFSETS[direction][1];
      if (button) place(button, at);
      await new Promise((resolve) => setTimeout(resolve, MS_A_CELL));
    }
  }

  #button({ id, height, width }: klotski.Block): HTMLButtonElement {
    const button = make("button", { type: "button" }, String(id));
    button.dataset.shape = `${height}x${width}`;
    button.onkeydown = (event) => {
      if (!event.key.startsWith("Arrow") || event.altKey) return;
      event.preventDefault();
      const direction = event.key.slice("Arrow".length).toLowerCase();
      this.onMove(() => this.moves.find((move) => move.id === id && move.route.join() === direction));
    };
    button.onpointerdown = (start) => this.#drag(button, id, start);
    return button;
  }

  /** The block snaps to whichever of its places is nearest to the pointer. */
  #drag(button: HTMLButtonElement, id: klotski.Id, start: PointerEvent): void {
    const side = this.#element.clientWidth / 4;
    const nearest = ({ clientX, clientY }: PointerEvent) => {
      const [down, across] = [(clientY - start.clientY) / side, (clientX - start.clientX) / side];
      const miss = ({ from, to }: klotski.Move) =>
        Math.hypot(to.row - from.row - down, to.column - from.column - across);
      const nearer = this.moves.filter((move) => move.id === id && miss(move) < Math.hypot(down, across));
      return nearer.sort((one, other) => miss(one) - miss(other))[0];
    };
    button.setPointerCapture(start.pointerId);
    button.onpointermove = (event) => {
      const cell = nearest(event)?.to ?? this.moves.find((move) => move.id === id)?.from;
      if (cell) place(button, cell);
    };
    button.onpointerup = button.onpointercancel = (event) => {
      button.onpointermove = button.onpointerup = button.onpointercancel = null;
      this.onMove(() => (event.type === "pointerup" ? nearest(event) : undefined));
    };
  }
}
