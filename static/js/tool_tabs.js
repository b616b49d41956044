// The game master's tab stays chosen through reloads, and a fight that starts brings its own forward.

import { all, on, page } from "./dom.js";

const TAB_KEY = `tool-${page.seat}`;
const hasFight = () => Boolean(document.getElementById("fight"));
let hadFight = hasFight();

function choose(name) {
  const tab = all("#tool-tabs input").find((each) => each.value === name);
  if (!tab) return;
  tab.checked = true;
  sessionStorage.setItem(TAB_KEY, name);
  // On a phone the tabs are in one row with Party and Feed.
  const folds = all(".folds [data-tool]");
  if (folds.some((fold) => fold.checked)) folds.find((fold) => fold.dataset.tool === name).checked = true;
}

on("change", "#tool-tabs input", (tab) => choose(tab.value));
on("change", ".folds [data-tool]", (fold) => choose(fold.dataset.tool));
document.addEventListener("starledger:updated", () => {
  if (hasFight() && !hadFight) choose("fight");
  hadFight = hasFight();
});
choose(sessionStorage.getItem(TAB_KEY));
