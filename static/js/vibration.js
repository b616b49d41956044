// A request, a turn or a whisper that has just arrived makes a phone lying on the table vibrate.

import { all } from "./dom.js";

export function vibrate() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

const promptIds = () => all("#prompts .prompt").map((prompt) => prompt.id);
let knownPrompts = promptIds();

document.addEventListener("starledger:updated", () => {
  if (promptIds().some((id) => !knownPrompts.includes(id))) vibrate();
  knownPrompts = promptIds();
});
