// The slot that shows the newest own roll, or every shot of its burst, close to the buttons that made it.

import { activate, cardSelector, expireChoices } from "./cards.js";
import { pinCard } from "./direct_messages.js";
import { all, parseElements } from "./dom.js";
import { coveredHeight } from "./sticky.js";
import { removeTicker } from "./ticker.js";

const findSlot = () => document.getElementById("verdict");
const held = (slot, key) => slot.querySelector(cardSelector(key));

/** A shot goes after the one before it, and a roll that it led to goes under it. */
function placeInBurst(slot, { shot, cause }) {
  const lastOf = (number) => all(`[data-shot="${number}"]`, slot).at(-1);
  return cause ? held(slot, cause) && lastOf(shot) : !lastOf(shot) && lastOf(shot - 1);
}

function fill(slot, card) {
  if (held(slot, card.dataset.entry)) return;
  const before = card.dataset.shot && placeInBurst(slot, card.dataset);
  if (before) before.after(card);
  else slot.replaceChildren(card);
  activate(card);
}

export function isInVerdict({ dataset: { entry, figure } }) {
  const slot = findSlot();
  return Boolean(slot && (slot.dataset.follows === figure || held(slot, entry)));
}

/** A sheet's slot shows every roll of its character, whoever made it. Returns whether this card is there now. */
export function followRoll(card) {
  const slot = findSlot();
  expireChoices(card, document);
  if (card.dataset.kind !== "roll" || !isInVerdict(card)) return false;
  fill(slot, card);
  return true;
}

/** Shows the server's answer to a roll. The stream may have brought the same card first. */
export function showOwnRoll(key, html) {
  const slot = findSlot();
  removeTicker(key);
  if (!slot) return;
  const cards = parseElements(html);
  if (cards[0].dataset.kind === "message") return;
  for (const card of cards) fill(slot, card);
  for (const pinned of all("#notifications [data-kind=roll]")) pinned.remove();
  // Scrolling back up to the slot would lose the player's place in a long list.
  const isFarAbove = !slot.closest(".floating") && slot.getBoundingClientRect().bottom < coveredHeight();
  if (isFarAbove) parseElements(html).reverse().forEach(pinCard);
  scrollToRoll(isFarAbove ? document.getElementById("direct-messages") : slot, key);
}

/** A new burst is read from its first shot, with as many more as fit. */
function scrollToRoll(list, key) {
  const card = held(list, key) ?? list.firstElementChild;
  const shown = card.dataset.cause ? [card] : [card, list.firstElementChild];
  for (const each of shown) each.scrollIntoView({ block: "nearest" });
}
