// Applies an entry from the stream to the page. `PageChanges`, in campaign/feed/kinds.py, describes its fields.

import { removeCard, reviseCard } from "./cards.js";
import { unpinTakenBack } from "./direct_messages.js";
import { afterNextPaint, page, parseElement } from "./dom.js";
import { addCard } from "./feed.js";
import { celebrate } from "./moments.js";
import { refresh, showValues } from "./refresh.js";
import { removeTicker } from "./ticker.js";
import { followRoll } from "./verdict.js";

const PATIENCE_MS = 500;
const postponed = [];
let lastEntryAt = -1;

const has = (selector) => Boolean(document.querySelector(selector));

function showsFigure(key) {
  // A page that does not list its figures may show any.
  if (page.figures?.split(" ").includes(key) ?? true) return true;
  // Or it has a card there, which may have come since the page was opened.
  if (has(`[data-shows="${key}"]`)) return true;
  // A request, with its odds, may be for another of the player's characters.
  return has("form.prompt");
}

function isOutdatedBy({ stale, figures, histories }) {
  if (stale || figures.some(showsFigure) || histories.some((key) => has(`[data-history="${key}"]`))) return true;
  // The page of the running session counts every entry.
  return has("[data-counts-every-entry]");
}

function updateCards({ html, revised, withdrawn }) {
  if (html) addCard(html);
  revised.forEach(reviseCard);
  if (revised.length) unpinTakenBack();
  if (withdrawn) {
    removeCard(withdrawn);
    removeTicker(withdrawn);
  }
}

export function applyEntry(entry) {
  lastEntryAt = performance.now();
  const showsNumber = showValues(entry.values);
  const card = entry.html && parseElement(entry.html);
  const showsVerdict = card && followRoll(card);
  if (card && entry.live && (entry.own || showsVerdict)) celebrate(card);
  if (isOutdatedBy(entry)) refresh();
  // A player is waiting for the number or the verdict, so the feed follows a frame later. Entries keep their order.
  if (!showsNumber && !showsVerdict && !postponed.length) return updateCards(entry);
  if (!postponed.length) afterNextPaint(() => postponed.splice(0).forEach(updateCards));
  postponed.push(entry);
}

/** The stream says what an act has changed. If it stays silent it may have died unnoticed, so the page asks. */
export function expectEntry(sentAt) {
  if (!page.stream) return;
  const isConnected = has("#connection[data-state=live]");
  setTimeout(() => lastEntryAt < sentAt && refresh(), isConnected ? PATIENCE_MS : 0);
}
