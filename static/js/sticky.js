// Measures what sticks to the top of the screen, so that each part sits under the last, and nothing scrolls to beneath them.

import { all } from "./dom.js";

const parts = () => all(".top, #prompts, [data-sticks]");
const heightOf = (part) => (part && getComputedStyle(part).position === "sticky" ? part.offsetHeight : 0);

export const coveredHeight = () => parts().reduce((sum, part) => sum + heightOf(part), 0);

function measure() {
  const [header, prompts] = [".top", "#prompts"].map((each) => heightOf(document.querySelector(each)));
  const covered = coveredHeight();
  for (const [name, height] of Object.entries({ header, prompts, covered })) {
    document.documentElement.style.setProperty(`--${name}`, `${height}px`);
  }
  // A prompt may have come down on a verdict that was being read.
  const verdict = document.getElementById("verdict")?.getBoundingClientRect();
  if (prompts && verdict?.top < covered && verdict.bottom > header) scrollBy(0, verdict.top - covered - 8);
}

const observer = new ResizeObserver(measure);
for (const part of parts()) observer.observe(part);
