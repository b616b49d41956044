// A scene's text is fetched when it is opened beside the feed, and kept up to date while it is open.

import { all, parseElement } from "./dom.js";
import { morph } from "./morph.js";

async function load(scene) {
  const box = scene.querySelector("[data-fetched] > div");
  const turn = (scene.turn = (scene.turn ?? 0) + 1);
  const html = await fetch(scene.dataset.scene)
    .then((response) => response.ok && response.text())
    .catch(() => "");
  if (turn !== scene.turn) return;
  if (html) morph(box, parseElement(html));
  else if (!box.children.length) box.textContent = "This scene could not be fetched. Close it and open it again.";
}

document.addEventListener("toggle", ({ target }) => target.matches("[data-scene][open]") && load(target), true);
document.addEventListener("starledger:updated", () => all("[data-scene][open]").forEach(load));
