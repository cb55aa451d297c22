import { readAddress, tabInAddress } from "./address.js";
import { cubeTab } from "./cube.js";
import { byId, type Tab } from "./dom.js";
import { klotskiTab } from "./klotski.js";
import { recipeTab } from "./recipe.js";
import { tilesTab } from "./tiles.js";

const tabs = new Map<string, Tab>(
  Object.entries({ klotski: klotskiTab, tiles: tilesTab, cube: cubeTab, recipe: recipeTab }),
);

function showTab(): void {
  const name = tabs.has(tabInAddress()) ? tabInAddress() : "klotski";
  readAddress(tabs.get(name)?.keys ?? []);
  for (const section of document.querySelectorAll("section")) section.hidden = section.dataset.tab !== name;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.dataset.tab === name ? "page" : null;
  }
  for (const tab of tabs.values()) tab.pause?.();
  tabs.get(name)?.open();
}

addEventListener("hashchange", showTab);
document.addEventListener("visibilitychange", () => tabs.forEach((tab) => tab.pause?.()));
byId("loading").remove();
showTab();
