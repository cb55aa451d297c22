// The address holds the open tab and what each tab shows, so that a reload or a link brings it all back.
// It is all after the `#`, which no server hears of.

/** Browsers limit an address, and how often it may change. */
const LONGEST_VALUE = 8000;
const PAUSE_MS = 350;

function parsed(): { name: string; query: URLSearchParams } {
  const [name = "", ...query] = location.hash.slice(1).split("?");
  return { name, query: new URLSearchParams(query.join("?")) };
}

const values = parsed().query;
let pause: number | undefined;

function hashOf(tab: string): string {
  return values.size > 0 ? `#${tab}?${values}` : `#${tab}`;
}

export function tabInAddress(): string {
  return parsed().name;
}

/** Takes these keys from a new address. The others stay, so that Back to one tab undoes nothing in another. */
export function readAddress(keys: readonly string[]): void {
  const { query } = parsed();
  remember(Object.fromEntries(keys.map((key) => [key, query.get(key)])));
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
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) link.hash = hashOf(link.dataset.tab ?? "");
  clearTimeout(pause);
  pause = setTimeout(() => history.replaceState(null, "", hashOf(tabInAddress())), PAUSE_MS);
}
