// The live stream, and fetching the page's `data-live` parts again.
// EventSource alone gives up after a 502, and iOS drops hidden streams without an error. So this script keeps
// the cursor, watches the heartbeat and does its own reconnecting.
"use strict";

(() => {
  const { all, morph, announce } = Starledger;
  const page = document.body.dataset;
  const SILENCE_MS = 40000;
  const PATIENCE_MS = 500;
  let cursor = page.cursor;
  let source, watchdog, retry, refreshing, staleAgain;
  let failures = 0;
  let lastEntryAt = 0;
  let online = [];

  function showState(state, text) {
    const light = document.getElementById("connection");
    light.dataset.state = state;
    if (light.textContent !== text) light.textContent = text;
  }

  function showPresence() {
    for (const name of all("[data-presence]")) name.toggleAttribute("data-online", online.includes(name.dataset.presence));
  }

  // An act that removes this page sends it elsewhere, and a reload must not overtake that.
  let isLeaving = false;
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => (isLeaving ||= Boolean(detail.xhr.getResponseHeader("HX-Redirect"))));

  function reload() {
    if (isLeaving || document.querySelector(".htmx-request")) return;
    if (!all("textarea").some((box) => box.value !== box.defaultValue)) return location.reload();
    Starledger.toast("This page is out of date. Copy what you have written, then reload it.");
  }

  async function fetchPage(headers) {
    const response = await fetch(location.href, { headers, signal: AbortSignal.timeout?.(15000) });
    if (response.status >= 500) throw new Error(response.statusText);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    // Signed out, removed, given another role or another page: only a real load can show that.
    if (response.status !== 200 || response.redirected || fresh.body.dataset.master !== page.master) {
      reload();
      throw new Error("The page has changed");
    }
    return fresh;
  }

  function update(fresh) {
    for (const part of all("[data-live]")) {
      const replacement = fresh.getElementById(part.id);
      if (replacement) morph(part, replacement);
    }
    showPresence();
    announce("updated");
  }

  Starledger.refresh = async () => {
    if (!page.stream) return;
    staleAgain = true;
    if (refreshing) return;
    refreshing = true;
    try {
      while (staleAgain) {
        staleAgain = false;
        update(await fetchPage({ "X-Refresh": "1" }));
      }
    } catch {
      staleAgain = true; // The next heartbeat tries again.
    } finally {
      refreshing = false;
    }
  };

  // Too far behind to replay, or the server no longer knows our cursor.
  async function restart() {
    close();
    try {
      const fresh = await fetchPage({});
      const feed = document.getElementById("feed");
      cursor = fresh.body.dataset.cursor;
      if (feed) morph(feed, fresh.getElementById("feed"));
      update(fresh);
      open();
    } catch {
      reconnect();
    }
  }

  function receive(event) {
    const entry = JSON.parse(event.data);
    cursor = entry.key;
    if (entry.html) Starledger.addCard(entry.html);
    entry.revised.forEach(Starledger.reviseCard);
    if (entry.withdrawn) all(`[data-entry="${entry.withdrawn}"], [data-of="${entry.withdrawn}"]`).forEach((card) => card.remove());
    for (const [name, value] of Object.entries(entry.values)) showValue(name, value);
    lastEntryAt = performance.now();
    if (isOutdatedBy(entry)) Starledger.refresh();
  }

  function showValue(name, value) {
    for (const each of all(`[data-value="${name}"]`)) each[each.matches("meter") ? "value" : "textContent"] = value;
    // A page that is on its way may hold the number from before.
    if (refreshing) staleAgain = true;
  }

  // A page that does not say which figures it shows may show any. That of the running session counts every entry.
  function isOutdatedBy({ stale, figures, histories }) {
    return (
      stale ||
      figures.some((key) => page.figures?.includes(key) ?? true) ||
      histories.some((key) => document.querySelector(`[data-history="${key}"]`)) ||
      document.querySelector("#recap[data-running]")
    );
  }

  // The stream says what an act has changed. If it stays silent, it may have died unnoticed.
  Starledger.expectNews = (since) => setTimeout(() => lastEntryAt < since && Starledger.refresh(), PATIENCE_MS);

  function heard() {
    failures = 0;
    showState("live", "Live");
    clearTimeout(watchdog);
    watchdog = setTimeout(reconnect, SILENCE_MS);
    if (staleAgain) Starledger.refresh();
  }

  function close() {
    source?.close();
    source = null;
    clearTimeout(watchdog);
    clearTimeout(retry);
  }

  function open() {
    close();
    if (document.hidden) return showState("off", "Paused");
    source = new EventSource(`${page.stream}?after=${cursor}`);
    source.addEventListener("entry", receive);
    source.addEventListener("beat", heard);
    source.addEventListener("unread", (event) => Starledger.showUnread(JSON.parse(event.data)));
    source.addEventListener("restart", restart);
    source.addEventListener("online", (event) => {
      online = JSON.parse(event.data);
      showPresence();
    });
    source.onerror = reconnect;
    watchdog = setTimeout(reconnect, SILENCE_MS / 4);
  }

  // EventSource never says why it failed, so ask.
  async function reconnect() {
    close();
    showState("off", navigator.onLine ? "Reconnecting" : "Offline");
    retry = setTimeout(open, Math.min(3000, 250 * 2 ** failures++) * (0.75 + Math.random() / 2));
    const answer = await fetch(`${page.stream}?check`, { headers: { "HX-Request": "true" } }).catch(() => null);
    if (answer?.status === 404 || answer?.headers.has("HX-Redirect")) reload();
    else if (answer?.status === 429) Starledger.toast(await answer.text());
  }

  function wake() {
    staleAgain = true;
    open();
  }

  if (page.stream) {
    // A browser allows six connections to a host, so a hidden tab gives its stream up.
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("offline", reconnect);
    addEventListener("pagehide", close);
    addEventListener("pageshow", (event) => {
      isLeaving = false;
      if (event.persisted) wake();
    });
    open();
  }
})();
