// The slot that shows the newest own roll, close to the buttons that made it.

import { activate, expireChoices } from "./cards.js";
import { pinCard } from "./direct_messages.js";
import { parseElement } from "./dom.js";
import { coveredHeight } from "./sticky.js";
import { removeTicker } from "./ticker.js";

const findSlot = () => document.getElementById("verdict");
const holds = (slot, key) => slot.firstElementChild?.dataset.entry === key;

function fill(slot, card) {
  slot.replaceChildren(card);
  activate(card);
}

export function isInVerdict({ dataset: { entry, figure } }) {
  const slot = findSlot();
  return Boolean(slot && (slot.dataset.follows === figure || holds(slot, entry)));
}

/** A sheet's slot shows every roll of its character, whoever made it. Returns whether this card is there now. */
export function followRoll(card) {
  const slot = findSlot();
  expireChoices(card, document);
  if (card.dataset.kind !== "roll" || !isInVerdict(card)) return false;
  if (!holds(slot, card.dataset.entry)) fill(slot, card);
  return true;
}

/** Shows the server's answer to a roll. The stream may have brought the same card first. */
export function showOwnRoll(key, html) {
  const slot = findSlot();
  removeTicker(key);
  if (!slot) return;
  if (!holds(slot, key)) {
    const card = parseElement(html);
    if (card.dataset.kind === "message") return;
    fill(slot, card);
  }
  document.querySelector("#notifications [data-kind=roll]")?.remove();
  // Scrolling back up to the slot would lose the player's place in a long list.
  const isFarAbove = !slot.closest(".floating") && slot.getBoundingClientRect().bottom < coveredHeight();
  if (isFarAbove) pinCard(parseElement(html));
  else slot.scrollIntoView({ block: "nearest" });
}
