// The table screen. Its stream only says when to look: the page is fetched again, and what differs is replaced.

import { listen } from "../event_source.js";
import { celebrate } from "../moments.js";
import { toggleSoundsAnywhere } from "../sounds.js";
import "../text_direction.js";

const SILENCE_MS = 40000;
const PAGE_MS = 30000;
const CAPTION_LENGTH = 140;
const RETRY_MS = 2000;
const { showing, screenStream } = document.body.dataset;
// As the server sent them, since scripts add to what is on the page.
const sent = new Map();
let source, timer, fetching, again;
let cursor = "";

// Nobody can scroll a TV, so a long handout is set smaller, and its pages turn by themselves.
function fitHandout() {
  const handout = document.querySelector("#on-show > section");
  // A few words leave the stage to their picture.
  handout?.classList.toggle("caption", handout.textContent.length < CAPTION_LENGTH);
  for (const size of [1.4, 1.2, 1, 0.85]) {
    handout?.style.setProperty("--fitted", `${size}rem`);
    if (!handout || handout.scrollHeight <= handout.clientHeight) return;
  }
}

function turnPage() {
  const handout = document.querySelector("#on-show > section");
  if (!handout) return;
  const atEnd = handout.scrollTop + handout.clientHeight >= handout.scrollHeight - 1;
  handout.scrollTop = atEnd ? 0 : handout.scrollTop + 0.8 * handout.clientHeight;
}

function show(fresh) {
  for (const part of fresh.querySelectorAll("[data-part]")) {
    if (sent.get(part.id) === part.innerHTML) continue;
    sent.set(part.id, part.innerHTML);
    const place = document.getElementById(part.id);
    const before = place.firstElementChild?.dataset.entry;
    place.replaceChildren(...part.childNodes);
    const card = place.firstElementChild;
    if (part.id === "latest" && card && card.dataset.entry !== before) card.classList.add("fresh");
  }
  fitHandout();
}

async function look() {
  if (fetching) return void (again = true);
  fetching = new AbortController();
  const patience = setTimeout(() => fetching.abort(), SILENCE_MS / 4);
  let reached = false;
  try {
    const answer = await fetch(location.pathname, { signal: fetching.signal });
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
    reached = answer.ok && "showing" in fresh.body.dataset;
    // It was paired or cut off, its code ran out, or the server was upgraded.
    if (reached && fresh.body.dataset.showing !== showing) location.reload();
    else if (reached) show(fresh);
  } catch {
    // The next beat or retry looks again.
  }
  clearTimeout(patience);
  document.getElementById("lost").hidden = reached;
  fetching = null;
  if (again) {
    again = false;
    look();
  }
}

function after(delay, work) {
  clearTimeout(timer);
  timer = setTimeout(work, delay);
}

function retry() {
  source?.close();
  look();
  after(RETRY_MS, screenStream ? open : retry);
}

const handlers = {
  entry({ key, html }) {
    cursor = key;
    look();
    const parsed = document.createElement("template");
    parsed.innerHTML = html;
    const card = parsed.content.querySelector("article");
    if (card) celebrate(card);
  },
  beat() {
    after(SILENCE_MS, retry);
    look();
  },
};

function open() {
  source = listen(() => `${screenStream}?after=${cursor}`, handlers, retry);
  after(SILENCE_MS / 4, retry);
}

// Browsers offer this on https and on the server's own computer only, and let go when the page is hidden.
function stayAwake() {
  navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
if (screenStream) {
  toggleSoundsAnywhere();
  setInterval(turnPage, PAGE_MS);
  open();
} else {
  retry();
}
