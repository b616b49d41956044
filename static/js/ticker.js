// On a phone the feed is out of sight, so other people's entries pass by in one line.

import { all } from "./dom.js";

const SHOWN_MS = 5000;

export function showTicker(card) {
  const parts = all("[data-gist]", card).map((part) => part.textContent.trim());
  const line = document.createElement("p");
  line.className = "ticker";
  line.setAttribute("aria-hidden", "true");
  line.dataset.of = card.dataset.entry;
  line.textContent = parts.slice(0, 4).join(" · ");
  document.querySelector(".ticker")?.remove();
  document.body.append(line);
  setTimeout(() => line.remove(), SHOWN_MS);
}

export const removeTicker = (key) => document.querySelector(`.ticker[data-of="${key}"]`)?.remove();
