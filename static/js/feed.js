// Puts a new entry's card in the feed, and wherever else this viewer should notice it.

import { activate, cardSelector, expireChoices } from "./cards.js";
import { showDirectMessage } from "./direct_messages.js";
import { all, isInView, parseElement } from "./dom.js";
import { morph } from "./morph.js";
import { nudge } from "./nudge.js";
import { showTicker } from "./ticker.js";
import { followRoll, isInVerdict } from "./verdict.js";

const feed = document.getElementById("feed");

export function addCard(html) {
  const card = parseElement(html);
  const { entry, kind } = card.dataset;
  if (feed?.querySelector(cardSelector(entry))) return;
  if (feed) {
    expireChoices(card, feed);
    feed.prepend(card);
    activate(card);
  }
  if ("addressed" in card.dataset) {
    showDirectMessage(parseElement(html));
    nudge();
  } else if (!isInVerdict(card) && kind !== "request" && !(feed && isInView(feed))) {
    showTicker(card);
  }
}

/** Starts again from the cards of a page that has just been fetched. */
export function resetCards(freshPage) {
  all("#verdict > [data-entry]", freshPage).forEach(followRoll);
  if (!feed) return;
  // Cards that such a button is still fetching belong to the old feed, and would leave a gap in the new one.
  for (const button of all(".older", feed)) button.remove();
  morph(feed, freshPage.getElementById("feed"));
}
