import { startCube } from "./cube.js";
import { startKlotski } from "./klotski.js";
import { startRecipe } from "./recipe.js";

/** A tab does no work until it is first shown. */
const waiting = new Map([
  ["klotski", startKlotski],
  ["cube", startCube],
  ["recipe", startRecipe],
]);
const tabs = [...waiting.keys()];

function showTab(): void {
  const tab = tabs.find((name) => location.hash === `#${name}`) ?? "klotski";
  for (const section of document.querySelectorAll("section")) section.hidden = section.dataset.tab !== tab;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === `#${tab}` ? "page" : null;
  }
  waiting.get(tab)?.();
  waiting.delete(tab);
}

addEventListener("hashchange", showTab);
showTab();
