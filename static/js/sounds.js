// Dice and fanfares, made in the browser. Each device is silent until someone turns them on there.

import { all, on, setText } from "./dom.js";

const KEY = "starledger:sounds";
// A wave form, then each note's pitch in hertz, the pitch that it slides to, its start and its length in seconds.
const TUNES = {
  dice: ["triangle", ...[0, 0.07, 0.12, 0.21, 0.27, 0.31].map((start, n) => [2100 - n * 170, 500, start, 0.035])],
  critical: ["triangle", [523, 523, 0.3, 0.2], [659, 659, 0.38, 0.2], [784, 784, 0.46, 0.2], [1047, 1047, 0.54, 0.8]],
  fumble: ["sawtooth", [233, 220, 0.3, 0.3], [208, 196, 0.55, 0.3], [185, 110, 0.8, 0.7]],
  kill: ["square", [900, 120, 0, 0.12], [160, 45, 0.1, 0.6]],
  level: ["triangle", [392, 392, 0, 0.2], [523, 523, 0.15, 0.2], [659, 659, 0.3, 0.2], [784, 784, 0.45, 1.1]],
};
let audio;
let isOn = false;
try {
  isOn = localStorage.getItem(KEY) === "on";
} catch {
  // A browser may refuse storage. The choice then lasts as long as the page.
}

/** A browser lets sound start only during a tap or a key press. */
function wake() {
  if (!isOn) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

function schedule(name) {
  const [type, ...notes] = TUNES[name];
  // No two throws sound quite alike.
  const pitch = name === "dice" ? 0.8 + Math.random() * 0.4 : 1;
  for (const [from, to, delay, length] of notes) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type });
    const volume = new GainNode(audio);
    tone.frequency.setValueAtTime(from * pitch, start).exponentialRampToValueAtTime(to * pitch, start + length);
    volume.gain.setValueAtTime(type === "triangle" ? 0.3 : 0.1, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

export function playSound(name) {
  // What is scheduled while the browser holds sound back would all play at the next tap.
  if (isOn && audio?.state === "running") schedule(name);
}

function showChoice() {
  for (const label of all("[data-sounds-state]")) setText(label, isOn ? "on" : "off");
}

function toggle() {
  isOn = !isOn;
  try {
    localStorage.setItem(KEY, isOn ? "on" : "off");
  } catch {
    // As above.
  }
  showChoice();
  wake();
  if (isOn) schedule("dice");
}

/** For a page without controls: a tap anywhere, or OK on a TV's remote, turns sounds on or off. */
export function toggleSoundsAnywhere() {
  // After a reload the first press may only be what the browser was waiting for.
  const press = () => (isOn && audio?.state !== "running" ? wake() : toggle());
  addEventListener("click", press);
  addEventListener("keydown", ({ key, repeat }) => !repeat && ["Enter", " "].includes(key) && press());
  wake();
}

on("click", "[data-sounds]", toggle);
for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, wake);
document.addEventListener("starledger:updated", showChoice);
showChoice();
