// Shows a refusal beside the form that caused it, or else in a toast.

import { all, on } from "./dom.js";

const TOAST_MS = 7000;
let toastTimer;

export function showToast(message) {
  const toast = document.getElementById("toast");
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), TOAST_MS);
}

export function showError(element, message) {
  const slot = (element.closest("dialog") ?? element.closest("form"))?.querySelector("[data-error]");
  if (!slot) return showToast(message);
  slot.textContent = message;
  slot.scrollIntoView({ block: "nearest" });
}

export function clearErrors() {
  for (const slot of all("[data-error]:not(:empty)")) slot.textContent = "";
}

on("click", "#toast", (toast) => (toast.textContent = ""));
