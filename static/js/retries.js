// Remembers each tap until it is answered, so that tapping again sends the same token and counts once.
// They are stored, as a reload or a closed tab says nothing about whether the server got them.
"use strict";

(() => {
  const { on } = Starledger;
  const storageKey = `unanswered-${document.body.dataset.seat}`;
  const MOVED_ON_MS = 120000;
  // A tap that this page is still waiting for is not lost.
  const onTheirWay = new Set();

  const stored = () => JSON.parse(localStorage.getItem(storageKey)) ?? [];
  const store = (taps) => localStorage.setItem(storageKey, JSON.stringify(taps.slice(-20)));
  // crypto.randomUUID does not exist on plain http.
  const newToken = () => [...crypto.getRandomValues(new Uint32Array(4))].join("-");

  // What a person can see of a request. After a reload, an edit form's hidden values are newer.
  function entered(body) {
    return JSON.stringify([...new URLSearchParams(body)].filter(([name]) => !name.startsWith("initial-")));
  }

  function isRetryOf(lost, tap) {
    if (onTheirWay.has(lost.token) || lost.act !== tap.act || (tap.answers && tap.answers !== lost.answers)) return false;
    // A roller changes by itself: a target falls, a reload clears the Difficulty. Only a person's change makes a new act.
    return (tap.inRoller && !lost.edited) || entered(lost.body) === entered(tap.body);
  }

  // Gives an htmx request its token. A retry is sent exactly as it was the first time.
  Starledger.identifyTap = (request, button) => {
    const { elt, path, formData, headers } = request;
    const fresh = {
      token: newToken(),
      // With the audience in it, nothing is ever sent again to more people than the band shows.
      act: [path, button.value, elt.getAttribute("hx-vals"), formData.get("audience")].join(),
      answers: headers["X-Answers"],
      body: new URLSearchParams(formData).toString(),
      inRoller: Boolean(elt.closest("[data-roller]")),
    };
    const lost = stored().find((each) => isRetryOf(each, fresh));
    request.tap = { ...(lost ?? fresh), isRetry: Boolean(lost), since: Date.now() };
    request.parameters = new FormData();
    for (const [name, value] of new URLSearchParams(request.tap.body)) request.parameters.append(name, value);
    headers["X-Tap"] = request.tap.token;
  };

  const otherThan = (tap) => stored().filter((each) => each.token !== tap.token);

  Starledger.trackTap = (tap, xhr) => {
    store([...otherThan(tap), tap]);
    onTheirWay.add(tap.token);
    xhr.addEventListener("loadend", () => {
      onTheirWay.delete(tap.token);
      if (xhr.status === 0 || xhr.status >= 500) return;
      // Someone who plays on has given up their older taps. Time alone ends none, and nor does another retry.
      store(otherThan(tap).filter((each) => tap.isRetry || Date.now() - each.since < MOVED_ON_MS));
      if (tap.isRetry && xhr.status < 300) Starledger.toast("That was the tap that got no answer. It has counted once.");
    });
  };

  on("input", "form[data-roller]", (form, { target }) => {
    if (target !== form) store(stored().map((each) => ({ ...each, edited: true })));
  });
})();
