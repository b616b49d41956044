// Number boxes are text boxes with a number pad (see `NumberBox`). These are their steppers and sign keys.

import { on } from "./dom.js";

const BOX = "input[inputmode=numeric]";
const ARROWS = { ArrowUp: 1, ArrowDown: -1 };

function fill(box, value) {
  box.value = value;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function step(box, by) {
  const [lowest, highest] = ["aria-valuemin", "aria-valuemax"].map((name) => Number(box.getAttribute(name)));
  fill(box, Math.min(highest, Math.max(lowest, (parseInt(box.value, 10) || 0) + by)));
}

// What is typed replaces the number. WebKit places the caret after the focus, so a click has to select it again.
on("focusin", BOX, (box) => box.select());
on("click", BOX, (box) => box.selectionStart === box.selectionEnd && box.select());
// Or a click on a number that is selected already would unselect it.
on("mouseup", BOX, (_box, event) => event.preventDefault());

on("click", "[data-step]", (key) => step(key.parentElement.querySelector("input"), Number(key.dataset.step)));
on("keydown", ".stepper input", (box, event) => {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  step(box, ARROWS[event.key]);
});

// The box keeps the focus, and so the phone keeps its number pad open.
on("mousedown", "[data-sign]", (_key, event) => event.preventDefault());
on("click", "[data-sign]", (key) => {
  const [frame, sign] = [key.closest(".signed"), key.dataset.sign];
  const box = frame.querySelector("input");
  // The number that the page came with is not the size of a change, so a sign starts afresh.
  const startsChange = "takesChanges" in frame.dataset && box.value === box.defaultValue;
  const typed = startsChange ? "" : box.value.trim();
  fill(box, typed.startsWith(sign) ? typed.slice(1) : sign + typed.replace(/^[+-]/, ""));
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
});
