// What is added to each htmx request, and what is done with its answer.

import { currentAudience } from "./audience.js";
import { announce, page } from "./dom.js";
import { clickedButton, disableDuring, queuedValues } from "./double_clicks.js";
import { clearErrors, showError, showToast } from "./errors.js";
import { keepFocusNear } from "./focus.js";
import { addIdempotencyKey, rememberUntilAnswered } from "./idempotency.js";
import { expectEntry } from "./live.js";
import { addRequestAnswer } from "./roller.js";
import { dropEdits } from "./unsaved_edits.js";
import { showOwnRoll } from "./verdict.js";

const dialog = document.getElementById("dialog");

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  // A card can sit inside a roller. Its buttons must not send that roller's faces or Difficulty.
  if (detail.elt.closest(".card")) {
    for (const name of ["faces", "difficulty", "mode"]) delete detail.parameters[name];
  }
  detail.parameters.audience = currentAudience();
  for (const [name, value] of queuedValues(detail.triggeringEvent)) detail.parameters[name] = value;
  addRequestAnswer(detail);
  detail.headers["X-CSRFToken"] = page.csrf;
  addIdempotencyKey(detail, clickedButton(detail.elt, detail.triggeringEvent));
});

document.addEventListener("htmx:beforeRequest", ({ detail: { xhr, requestConfig } }) => {
  const { elt, verb, triggeringEvent, attempt, parameters } = requestConfig;
  if (verb !== "post") return;
  const form = elt.closest("form");
  const inDialog = dialog.contains(elt);
  const cardKey = elt.closest("[data-entry]")?.dataset.entry;
  const sentAt = performance.now();
  const enabledAgain = disableDuring(xhr, elt, triggeringEvent);
  clearErrors();
  rememberUntilAnswered(attempt, xhr);

  // On the request itself, as a live update may take the element away before the answer comes.
  xhr.addEventListener("loadend", () => {
    const newCardKey = xhr.getResponseHeader("X-Card");
    const isDone = xhr.status === 204 || newCardKey;
    if (inDialog && (isDone || xhr.getResponseHeader("HX-Redirect"))) {
      if (form) dropEdits(form);
      dialog.close();
    }
    if (xhr.status === 0) showError(elt, "The server did not answer. Tap again: it will count only once.");
    if (!isDone) return;
    if (newCardKey) showOwnRoll(newCardKey, xhr.responseText);
    if (!newCardKey || elt.closest(".prompt")) expectEntry(sentAt);
    if (!triggeringEvent?.detail) enabledAgain.then(() => keepFocusNear(newCardKey ?? cardKey));
    announce("acted", { element: elt, form, text: parameters.get("text"), rolled: Boolean(newCardKey) });
  });
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  const type = xhr.getResponseHeader("Content-Type") ?? "";
  // A form with errors comes back as HTML, and is shown.
  const isShown = type.startsWith("text/html") && xhr.status < 500;
  if (xhr.status >= 400 && !isShown) {
    const isOurs = type.startsWith("text/plain");
    showError(requestConfig.elt, isOurs ? xhr.responseText : "The server is not answering. Try again in a moment.");
  }
  detail.shouldSwap = isShown && xhr.status !== 204 && !xhr.getResponseHeader("X-Card");
  detail.isError = false;
});

document.addEventListener("htmx:afterSwap", () => announce("updated"));

document.addEventListener("htmx:sendError", ({ detail: { requestConfig } }) => {
  if (requestConfig.verb === "get" && requestConfig.triggeringEvent?.type === "click") {
    showToast("The server did not answer. Check the Wi-Fi, and try again.");
  }
});
