// A short flourish for a critical, a fumble, a kill and a new Level. moments.css draws it.

import { afterNextPaint } from "./dom.js";
import { playSound } from "./sounds.js";

const SHOWN_MS = 1800;
const WORDS = { critical: "Critical!", fumble: "Fumble!", kill: "Down!", level: "Level up!" };
let timer;

function momentOf(card) {
  const { kind } = card.dataset;
  if (kind === "fall") return "kill";
  if (kind === "level_up") return "level";
  return ["critical", "fumble"].find((outcome) => card.querySelector(`:scope > .body > .roll.${outcome}`));
}

function show(moment) {
  const banner = document.createElement("div");
  banner.id = "moment";
  banner.dataset.moment = moment;
  // The card has told a screen reader already.
  banner.setAttribute("aria-hidden", "true");
  banner.appendChild(document.createElement("b")).textContent = WORDS[moment];
  document.getElementById("moment")?.remove();
  document.body.append(banner);
  clearTimeout(timer);
  timer = setTimeout(() => banner.remove(), SHOWN_MS);
}

/** For the card of an entry that has happened just now: never one that a page is catching up on. */
export function celebrate(card) {
  // The room would hear or see it, even from the laptop of someone who may know the result.
  if (card.matches(".secret, .struck") || document.hidden) return;
  const moment = momentOf(card);
  const isRoll = card.dataset.kind === "roll";
  if (!moment && !isRoll) return;
  afterNextPaint(() => {
    if (isRoll) playSound("dice");
    if (!moment) return;
    show(moment);
    playSound(moment);
  });
}
