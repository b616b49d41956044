// Keeps the page's stream of events open.
// EventSource alone gives up after a 502, and iOS drops hidden streams without an error. So this module keeps
// the cursor, watches the heartbeat and does its own reconnecting.

import { showUnread } from "./direct_messages.js";
import { all, page, setText } from "./dom.js";
import { showToast } from "./errors.js";
import { listen } from "./event_source.js";
import { resetCards } from "./feed.js";
import { applyEntry } from "./live.js";
import { fetchPage, markStale, refresh, refreshIfStale, reload } from "./refresh.js";

const SILENCE_MS = 40000;
let cursor = page.cursor;
let source, watchdog, retry;
let failures = 0;
let onlineSeats = [];

function showState(state, text) {
  const light = document.getElementById("connection");
  light.dataset.state = state;
  setText(light, text);
}

function showPresence() {
  for (const name of all("[data-presence]")) {
    name.toggleAttribute("data-online", onlineSeats.includes(name.dataset.presence));
  }
}

const handlers = {
  entry(entry) {
    cursor = entry.key;
    applyEntry(entry);
  },
  beat() {
    failures = 0;
    showState("live", "Live");
    clearTimeout(watchdog);
    watchdog = setTimeout(reconnect, SILENCE_MS);
    refreshIfStale();
  },
  online(seats) {
    onlineSeats = seats;
    showPresence();
  },
  unread: showUnread,
  // Too far behind to replay, or the server no longer knows our cursor.
  async restart() {
    close();
    try {
      const fresh = await fetchPage();
      cursor = fresh.body.dataset.cursor;
      resetCards(fresh);
      refresh();
      open();
    } catch {
      reconnect();
    }
  },
};

function close() {
  source?.close();
  clearTimeout(watchdog);
  clearTimeout(retry);
}

function open() {
  close();
  if (document.hidden) return showState("off", "Paused");
  source = listen(() => `${page.stream}?after=${cursor}&version=${page.version}`, handlers, reconnect);
  watchdog = setTimeout(reconnect, SILENCE_MS / 4);
}

async function reconnect() {
  close();
  showState("off", navigator.onLine ? "Reconnecting" : "Offline");
  retry = setTimeout(open, Math.min(3000, 250 * 2 ** failures++) * (0.75 + Math.random() / 2));
  // EventSource never says why it failed, so ask.
  const answer = await fetch(`${page.stream}?check`, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (answer?.status === 404 || answer?.headers.has("HX-Redirect")) reload();
  else if (answer?.status === 429) showToast(await answer.text());
}

function wake() {
  markStale();
  open();
}

if (page.stream) {
  // A browser allows six connections to a host, so a hidden tab gives its stream up.
  document.addEventListener("visibilitychange", wake);
  document.addEventListener("starledger:updated", showPresence);
  addEventListener("online", wake);
  addEventListener("offline", reconnect);
  addEventListener("pagehide", close);
  open();
}
