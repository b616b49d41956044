// Remembers each request until it is answered, so that a retry sends the same idempotency key and counts once.
// They are stored, as a reload or a closed tab says nothing about whether the server got them.

import { on, page } from "./dom.js";
import { showToast } from "./errors.js";

const STORAGE_KEY = `unanswered-${page.seat}`;
const GIVEN_UP_MS = 120000;
// The keys of requests that this page is still waiting for. They are not lost.
const inFlight = new Set();

const stored = () => JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? [];
const store = (attempts) => localStorage.setItem(STORAGE_KEY, JSON.stringify(attempts.slice(-20)));
const storedExcept = (attempt) => stored().filter((each) => each.token !== attempt.token);
// crypto.randomUUID does not exist on plain http.
const newToken = () => [...crypto.getRandomValues(new Uint32Array(4))].join("-");

// What a person can see of a request. After a reload, an edit form's hidden values are newer.
function visibleFields(body) {
  return JSON.stringify([...new URLSearchParams(body)].filter(([name]) => !name.startsWith("initial-")));
}

function isRetryOf(lost, attempt) {
  if (inFlight.has(lost.token) || lost.act !== attempt.act) return false;
  if (attempt.answers && attempt.answers !== lost.answers) return false;
  // A roller changes by itself: a target falls, a reload clears the Difficulty. Only a person's change makes a new act.
  return (attempt.inRoller && !lost.edited) || visibleFields(lost.body) === visibleFields(attempt.body);
}

/** Sets `request.attempt` and its header. A retry is sent exactly as it was the first time. */
export function addIdempotencyKey(request, button) {
  const { elt, path, formData, headers } = request;
  const fresh = {
    token: newToken(),
    // With the audience in it, a retry never goes to more people than the page now says.
    act: [path, button.value, elt.getAttribute("hx-vals"), formData.get("audience")].join(),
    answers: headers["X-Answers"],
    body: new URLSearchParams(formData).toString(),
    inRoller: Boolean(elt.closest("[data-roller]")),
  };
  const lost = stored().find((each) => isRetryOf(each, fresh));
  request.attempt = { ...(lost ?? fresh), isRetry: Boolean(lost), since: Date.now() };
  request.parameters = new FormData();
  for (const [name, value] of new URLSearchParams(request.attempt.body)) request.parameters.append(name, value);
  headers["X-Tap"] = request.attempt.token;
}

export function rememberUntilAnswered(attempt, xhr) {
  store([...storedExcept(attempt), attempt]);
  inFlight.add(attempt.token);
  xhr.addEventListener("loadend", () => {
    inFlight.delete(attempt.token);
    if (xhr.status === 0 || xhr.status >= 500) return;
    // Someone who plays on has given up their older attempts. Time alone ends none, and nor does another retry.
    store(storedExcept(attempt).filter((each) => attempt.isRetry || Date.now() - each.since < GIVEN_UP_MS));
    if (attempt.isRetry && xhr.status < 300) showToast("That was the tap that got no answer. It has counted once.");
  });
}

on("input", "form[data-roller]", (form, { target }) => {
  if (target !== form) store(stored().map((each) => ({ ...each, edited: true })));
});
