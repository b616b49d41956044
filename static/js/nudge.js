// A request, a turn or a whisper that has just arrived lights the edges of the screen.
// A phone that can vibrate does that too; an iPhone cannot.

import { all } from "./dom.js";

const LIT_MS = 6000;
let timer;

export function nudge() {
  document.body.classList.add("nudged");
  clearTimeout(timer);
  timer = setTimeout(() => document.body.classList.remove("nudged"), LIT_MS);
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

const promptIds = () => all("#prompts .prompt").map((prompt) => prompt.id);
let knownPrompts = promptIds();

document.addEventListener("starledger:updated", () => {
  if (promptIds().some((id) => !knownPrompts.includes(id))) nudge();
  knownPrompts = promptIds();
});
