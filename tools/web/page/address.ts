// The address holds the open tab and what each tab shows, so that a reload or a link brings it all back.
// It is all after the `#`, which no server hears of.

/** Browsers limit an address, and how often it may change. */
const LONGEST_VALUE = 8000;
const PAUSE_MS = 100;

let tab = "";
let values = new URLSearchParams();
let pause: number | undefined;

function hashOf(name: string): string {
  return values.size > 0 ? `#${name}?${values}` : `#${name}`;
}

function writeLinks(): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) link.hash = hashOf(link.dataset.tab ?? "");
}

/** Reads the address, and gives the name of its tab. */
export function readAddress(): string {
  clearTimeout(pause);
  const [name = "", ...query] = location.hash.slice(1).split("?");
  tab = name;
  values = new URLSearchParams(query.join("?"));
  writeLinks();
  return tab;
}

export function recall(key: string): string | null {
  return values.get(key);
}

/** A value that is `null`, or too long, is left out. */
export function remember(changes: Record<string, string | null>): void {
  for (const [key, value] of Object.entries(changes)) {
    if (value === null || value.length > LONGEST_VALUE) values.delete(key);
    else values.set(key, value);
  }
  writeLinks();
  clearTimeout(pause);
  pause = setTimeout(() => history.replaceState(null, "", hashOf(tab)), PAUSE_MS);
}
