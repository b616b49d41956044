// The table screen. Its stream only says when to look: the page is fetched again, and what differs is replaced.

import "../text_direction.js";

const SILENCE_MS = 40000;
const RETRY_MS = 2000;
const { showing, screenStream } = document.body.dataset;
// As the server sent them, since scripts add to what is on the page.
const sent = new Map();
let source, timer, fetching, again;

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
  after(RETRY_MS, screenStream ? listen : retry);
}

function listen() {
  source = new EventSource(screenStream);
  source.addEventListener("entry", look);
  source.addEventListener("beat", () => {
    after(SILENCE_MS, retry);
    look();
  });
  source.onerror = retry;
  after(SILENCE_MS / 4, retry);
}

// Browsers offer this on https and on the server's own computer only, and let go when the page is hidden.
function stayAwake() {
  navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
if (screenStream) listen();
else retry();
