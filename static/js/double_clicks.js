// A button ignores further clicks while its request is under way, and for the time of a double click.

import { all, on } from "./dom.js";

const DOUBLE_CLICK_MS = 400;
const RESUBMIT_MS = 5000;
// The event that disabled each button. Only the latest click may enable it again.
const disabledBy = new WeakMap();
// htmx reads a form when its turn comes. One that has to wait must send what it held when it was submitted.
const queuedForms = new WeakMap();
const submittedAt = new WeakMap();

export const clickedButton = (element, event) => event?.submitter ?? element;

export const queuedValues = (event) => queuedForms.get(event) ?? [];

function disable(button, event) {
  disabledBy.set(button, event);
  button.setAttribute("aria-disabled", "true");
}

function enable(button, event) {
  if (disabledBy.get(button) === event) button.removeAttribute("aria-disabled");
}

/** Resolves once the button takes clicks again. */
export async function disableDuring(xhr, element, event) {
  const button = clickedButton(element, event);
  if (!element.matches("[data-repeats]") && !queuedForms.has(event)) disable(button, event);
  await Promise.all([
    new Promise((resolve) => setTimeout(resolve, DOUBLE_CLICK_MS)),
    new Promise((resolve) => xhr.addEventListener("loadend", resolve)),
  ]);
  enable(button, event);
}

document.addEventListener("htmx:confirm", (event) => {
  const { elt, verb, triggeringEvent } = event.detail;
  if (verb !== "post" || elt.matches("[data-repeats]") || queuedForms.has(triggeringEvent)) return;
  const button = clickedButton(elt, triggeringEvent);
  // The second half of a double click may land on whatever button has just taken the first one's place.
  if (button.hasAttribute("aria-disabled") || triggeringEvent?.detail > 1) {
    event.preventDefault();
  } else if (elt.matches("form.htmx-request[hx-sync]")) {
    queuedForms.set(triggeringEvent, new FormData(elt));
    disable(button, triggeringEvent);
  }
});

// After a person's change, the same button does something else. A dialog does one thing, so it waits for its answer.
on("input", "form", (form, { target }) => {
  if (target === form || form.closest("#dialog")) return;
  for (const button of all("[aria-disabled]", form)) enable(button, disabledBy.get(button));
});

// Without htmx, a second submit would abandon the first one's answer, and the cookie of a join or a one-use link.
on("submit", "form[method=post]:not([hx-post])", (form, event) => {
  if (Date.now() - submittedAt.get(form) < RESUBMIT_MS) event.preventDefault();
  else submittedAt.set(form, Date.now());
});
