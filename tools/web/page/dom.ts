// What the tabs share.

import { type Control, PuzzlebaseError, type Remedy } from "puzzlebase";

export interface Tab {
  /** Those of the address that are its own. */
  keys: readonly string[];
  /** Shows what the address holds, unless that is there already. A tab does no work before. */
  open(): void;
  /** It may have gone out of sight. */
  pause?(): void;
}

const TRY_ANOTHER_BROWSER = "reload the page, or try a newer browser";
/** What a visitor can do, where the package has advice for a programmer. */
const ADVICE: Partial<Record<Remedy, string>> = {
  Search: "the Cube tab needs no table",
  SolveTiles: "the 15-puzzle tab needs no table",
  ListPresets: "the list of presets is below the box",
  ListLayouts: "the list of levels has them all",
  ServeModule: TRY_ANOTHER_BROWSER,
  AllowWorker: TRY_ANOTHER_BROWSER,
};

export function byId<T extends HTMLElement = HTMLButtonElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** A new element. Text among its children stays text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function counted(count: number | bigint, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

function wordsOf(news: unknown): string {
  if (!(news instanceof PuzzlebaseError)) return news instanceof Error ? news.message : String(news);
  const advice = news.remedy && ADVICE[news.remedy];
  return advice ? `${news.problem} (${advice})` : news.problem;
}

/** Writes a line of status, or an error in its place. */
export function say(name: string, news: unknown): void {
  const status = byId(`${name}-status`);
  status.classList.toggle("fault", news instanceof Error);
  status.textContent = wordsOf(news);
}

/** Scrolls as little as brings the answer to a button into view. */
export function reveal(element: HTMLElement): void {
  element.scrollIntoView({ block: "nearest" });
}

/** Runs the work of one line of status, with any progress bar and Stop button. It has its own worker, so no other waits for it. */
export class Runner {
  readonly #bar: HTMLProgressElement | null;
  readonly #stop: HTMLButtonElement | null;
  #latest: AbortController | undefined;

  constructor(private readonly name: string) {
    this.#bar = document.querySelector(`#${name}-progress`);
    this.#stop = document.querySelector(`#${name}-stop`);
    this.#stop?.addEventListener("click", () => this.#latest?.abort());
  }

  /** New work stops the old. */
  async run(work: (control: Control) => Promise<void> | void): Promise<void> {
    this.#latest?.abort();
    const own = (this.#latest = new AbortController());
    if (this.#stop) this.#stop.disabled = false;
    try {
      await work({
        worker: this.name,
        signal: own.signal,
        onProgress: ({ done, total }) => this.#advance(done, total),
      });
    } catch (error) {
      if (own === this.#latest) say(this.name, own.signal.aborted ? "Stopped." : error);
    }
    if (own !== this.#latest) return;
    if (this.#bar) this.#bar.hidden = true;
    if (this.#stop) this.#stop.disabled = true;
  }

  #advance(done: number, total: number): void {
    if (!this.#bar) return;
    this.#bar.hidden = false;
    if (total > 0) this.#bar.value = done / total;
    else this.#bar.removeAttribute("value");
  }
}
