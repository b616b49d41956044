// Makes, revises and removes the cards of entries, wherever on the page they are.

import { all, parseElement } from "./dom.js";
import { morph } from "./morph.js";

const ANIMATION_MS = 700;
// For each list of cards that is being fetched, the corrections that its HTML may be too old to hold.
const missedCorrections = new Map();

export const cardSelector = (key) => `[data-entry="${key}"]`;

/** Call it once the card is on the page. */
export function activate(card) {
  card.classList.add("fresh");
  setTimeout(() => card.classList.remove("fresh"), ANIMATION_MS);
  htmx.process(card);
}

function correct(change) {
  change();
  for (const missed of missedCorrections.values()) missed.push(change);
}

export function reviseCard(html) {
  const { entry } = parseElement(html).dataset;
  correct(() => all(cardSelector(entry)).forEach((card) => morph(card, parseElement(html))));
}

export function removeCard(key) {
  correct(() => all(cardSelector(key)).forEach((card) => card.remove()));
}

/** Some choices on a roll's card last only until that figure rolls again. */
export function expireChoices({ dataset: { entry, kind, figure } }, within) {
  if (kind !== "roll" || !figure) return;
  const expired = `[data-figure="${figure}"]:not(${cardSelector(entry)}) [data-until-next-roll]`;
  for (const choice of all(expired, within)) choice.remove();
}

document.addEventListener("htmx:beforeRequest", ({ detail: { elt, xhr } }) => {
  if (!elt.matches(".older")) return;
  missedCorrections.set(xhr, []);
  xhr.addEventListener("loadend", () => {
    for (const change of missedCorrections.get(xhr)) change();
    missedCorrections.delete(xhr);
  });
});
