// The pressed button often goes with what it did. The keyboard carries on from the card that came of it.

import { all } from "./dom.js";

const PATIENCE_MS = 5000;
let awaited;
// On a slow network the stream takes the button away, and brings the card, well after the answer.
const observer = new MutationObserver(focusIfLost);

function focusIfLost() {
  if (performance.now() > awaited.until) return observer.disconnect();
  if (document.activeElement !== document.body) return;
  const card = all(`[data-entry="${awaited.key}"]`).find((each) => each.offsetParent);
  if (!card) return;
  observer.disconnect();
  (card.querySelector(".actions button") ?? card.querySelector("a"))?.focus({ preventScroll: true });
}

export function keepFocusNear(key) {
  if (!key) return;
  awaited = { key, until: performance.now() + PATIENCE_MS };
  observer.observe(document.body, { childList: true, subtree: true });
  focusIfLost();
}
