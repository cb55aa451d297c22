// What the tabs share.

import type { Control } from "puzzlebase";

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

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Writes a tab's line of status, or an error in its place. */
export function say(tab: string, news: unknown): void {
  const status = byId(`${tab}-status`);
  status.classList.toggle("fault", news instanceof Error);
  status.textContent = news instanceof Error ? news.message : String(news);
}

/** Runs a tab's long work in the worker, with its progress bar and its Stop button. New work stops the old. */
export function runner(tab: string): (work: (control: Control) => Promise<void>) => Promise<void> {
  const [bar, stop] = [byId<HTMLProgressElement>(`${tab}-progress`), byId(`${tab}-stop`)];
  let latest: AbortController | undefined;
  stop.onclick = () => latest?.abort();
  const onProgress: Control["onProgress"] = ({ done, total }) => {
    bar.hidden = false;
    if (total > 0) bar.value = done / total;
    else bar.removeAttribute("value");
  };
  return async (work) => {
    latest?.abort();
    const own = (latest = new AbortController());
    stop.disabled = false;
    try {
      await work({ signal: own.signal, onProgress });
    } catch (error) {
      if (own === latest) say(tab, own.signal.aborted ? "Stopped." : error);
    }
    if (own === latest) [bar.hidden, stop.disabled] = [true, true];
  };
}
