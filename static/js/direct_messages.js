// A whisper or a handout is shown on every page until it is dismissed, or has stayed in sight in the feed.

import { activate, cardSelector } from "./cards.js";
import { all, isInView, on, page, parseElement } from "./dom.js";

const STORAGE_KEY = `read-${page.seat}`;
const READING_MS = 2000;
const YEAR_SECONDS = 365 * 24 * 3600;

const readKeys = () => JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? [];
const isRead = (card) => readKeys().includes(card.dataset.entry);
const isTakenBack = (card) => card.matches(".struck") || Boolean(card.querySelector("[data-gone]"));

function markRead(card) {
  localStorage.setItem(STORAGE_KEY, JSON.stringify([...readKeys(), card.dataset.entry].slice(-100)));
}

/** The card stays on screen until it is dismissed. */
export function pinCard(card) {
  document.getElementById("direct-messages").prepend(card);
  activate(card);
}

export function showDirectMessage(card, hasWaited = false) {
  const selector = cardSelector(card.dataset.entry);
  const inFeed = document.querySelector(`#feed > ${selector}`);
  if (isRead(card) || isTakenBack(inFeed ?? card) || document.querySelector(`#direct-messages > ${selector}`)) return;
  if (!inFeed || document.hidden || !isInView(inFeed)) pinCard(card);
  else if (hasWaited) markRead(card);
  else setTimeout(showDirectMessage, READING_MS, card, true);
}

/** A new stream brings the messages after the one in the cookie, oldest first. The cookie moves past those read. */
export function showUnread(htmls) {
  const cards = htmls.map(parseElement);
  const firstUnread = cards.findIndex((card) => !isRead(card));
  const lastRead = (firstUnread < 0 ? cards : cards.slice(0, firstUnread)).at(-1);
  if (lastRead) {
    const attributes = `path=${page.campaignPath}; max-age=${YEAR_SECONDS}; samesite=lax`;
    const secure = location.protocol === "https:" ? "; secure" : "";
    document.cookie = `read_${page.seat}=${lastRead.dataset.entry}; ${attributes}${secure}`;
  }
  for (const card of cards) showDirectMessage(card);
}

export function unpinTakenBack() {
  for (const card of all("#notifications .struck[data-addressed]")) card.remove();
}

on("click", "[data-dismiss]", ({ previousElementSibling: cards }) => {
  all("[data-addressed]", cards).forEach(markRead);
  cards.replaceChildren();
});
