// Puts cards on the page: in the feed, and in the verdict slot by the thumb.
"use strict";

(() => {
  const { all, element, morph, on } = Starledger;
  const verdict = () => document.getElementById("verdict");

  function land(card, place) {
    place(card);
    card.classList.add("fresh");
    setTimeout(() => card.classList.remove("fresh"), 700);
    htmx.process(card);
  }

  function isInView(node) {
    const box = node.getBoundingClientRect();
    return box.height > 0 && box.top < innerHeight - 120 && box.bottom > 0;
  }

  // On a phone the feed is out of sight, so other people's rolls pass by in one line.
  function mention(card) {
    const line = Object.assign(document.createElement("p"), { className: "ticker" });
    line.setAttribute("aria-hidden", "true");
    line.dataset.of = card.dataset.entry;
    line.textContent = all("[data-gist]", card).slice(0, 4).map((part) => part.textContent.trim()).join(" · ");
    document.querySelector(".ticker")?.remove();
    document.body.append(line);
    setTimeout(() => line.remove(), 5000);
  }

  // The card waits by the thumb until it is dismissed.
  const deliver = (card) => land(card, (node) => document.querySelector("#direct-messages").prepend(node));

  const { seat, campaignPath } = document.body.dataset;
  const GLANCE_MS = 2000;
  const read = () => JSON.parse(localStorage.getItem(`read-${seat}`)) ?? [];
  const isGone = (card) => card.matches(".struck") || Boolean(card.querySelector("[data-gone]"));
  const isRead = (card) => read().includes(card.dataset.entry);
  const markRead = (card) => localStorage.setItem(`read-${seat}`, JSON.stringify([...read(), card.dataset.entry].slice(-100)));

  // A whisper or a handout is shown on every live page until it is dismissed, or has stayed in sight in the feed.
  function showDirectMessage(card, hasWaited = false) {
    const selector = `[data-entry="${card.dataset.entry}"]`;
    const inFeed = document.querySelector(`#feed > ${selector}`);
    if (isRead(card) || isGone(inFeed ?? card) || document.querySelector(`#direct-messages > ${selector}`)) return;
    if (!inFeed || document.hidden || !isInView(inFeed)) deliver(card);
    else if (hasWaited) markRead(card);
    else setTimeout(showDirectMessage, GLANCE_MS, card, true);
  }

  // The stream brings the direct messages that follow the one in the cookie, oldest first. The cookie spares it those already read.
  Starledger.showUnread = (cards) => {
    const messages = cards.map(element);
    const firstUnread = messages.findIndex((card) => !isRead(card));
    const readUpTo = (firstUnread < 0 ? messages : messages.slice(0, firstUnread)).at(-1);
    if (readUpTo) document.cookie = `read_${seat}=${readUpTo.dataset.entry}; path=${campaignPath}; max-age=31536000; samesite=lax`;
    for (const card of messages) showDirectMessage(card);
  };

  const nudge = () => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(120);

  Starledger.showVerdict = (html, { scroll = false } = {}) => {
    const slot = verdict();
    const card = element(html);
    // The stream can bring one's own roll before the answer does.
    document.querySelector(`.ticker[data-of="${card.dataset.entry}"]`)?.remove();
    if (!slot || card.dataset.kind === "message") return;
    if (slot.firstElementChild?.dataset.entry !== card.dataset.entry) land(card, (node) => slot.replaceChildren(node));
    if (!scroll) return;
    // Scrolling back up to the slot would lose the player's place in a long list.
    const isFarAbove = !slot.closest(".floating") && slot.getBoundingClientRect().bottom < 0;
    document.querySelector("#notifications [data-kind=roll]")?.remove();
    isFarAbove ? deliver(element(html)) : slot.scrollIntoView({ block: "nearest" });
  };

  Starledger.addCard = (html) => {
    const card = element(html);
    const { entry, kind, figure } = card.dataset;
    const feed = document.getElementById("feed");
    if (kind === "roll" && figure) {
      for (const choice of all(`[data-figure="${figure}"]:not([data-entry="${entry}"]) [data-until-next-roll]`)) {
        choice.remove();
      }
      if (verdict()?.dataset.follows === figure) Starledger.showVerdict(html);
    }
    if (feed?.querySelector(`[data-entry="${entry}"]`)) return;
    if (feed) land(card, (node) => feed.prepend(node));
    const isOwn = figure && document.querySelector(`#verdict[data-follows="${figure}"], #verdict [data-entry="${entry}"]`);
    if ("addressed" in card.dataset) {
      showDirectMessage(element(html));
      nudge();
    } else if (!isOwn && kind !== "request" && !(feed && isInView(feed))) mention(card);
  };

  Starledger.reviseCard = (html) => {
    for (const card of all(`[data-entry="${element(html).dataset.entry}"]`)) morph(card, element(html));
    for (const takenBack of all("#notifications .struck[data-addressed]")) takenBack.remove();
  };

  // A request or a turn that has just arrived nudges a phone lying on the table.
  const promptIds = () => all("#prompts .prompt").map((prompt) => prompt.id);
  let known = promptIds();
  document.addEventListener("starledger:updated", () => {
    if (promptIds().some((id) => !known.includes(id))) nudge();
    known = promptIds();
  });

  on("click", "[data-dismiss]", ({ previousElementSibling: cards }) => {
    all("[data-addressed]", cards).forEach(markRead);
    cards.replaceChildren();
  });
})();
