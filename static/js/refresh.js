// Brings the page's `data-live` parts up to date: by fetching it again, or by putting new numbers in place.

import { all, announce, page, setText } from "./dom.js";
import { showToast } from "./errors.js";
import { morph } from "./morph.js";

const TIMEOUT_MS = 15000;
let isStale = false;
let isFetching = false;
let isLeaving = false;
// A page that is on its way may hold the numbers from before these.
let valuesSinceFetch = {};

// An act that removes this page sends it elsewhere, and a reload must not overtake that.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (xhr.getResponseHeader("HX-Redirect")) isLeaving = true;
});

export function reload() {
  if (isLeaving || document.querySelector(".htmx-request")) return;
  // A page that is not live is often one long form, so its short fields count too.
  const boxes = all(page.frame ? "textarea, main input[type=text]" : "textarea");
  if (!boxes.some((box) => box.value !== box.defaultValue)) return location.reload();
  showToast("This page is out of date. Copy what you have written, then reload it.");
}

export async function fetchPage(headers = {}) {
  // On a page that is not live, only the frame around it can change.
  const response = await fetch(page.frame ?? location.href, { headers, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
  if (response.status >= 500) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  // Signed out, removed, given another role or page, or upgraded: only a real load can show that.
  if (response.status !== 200 || response.redirected || fresh.body.dataset.version !== page.version) {
    reload();
    throw new Error("The page has changed");
  }
  return fresh;
}

/** Returns whether the page shows any of them. */
export function showValues(values) {
  Object.assign(valuesSinceFetch, values);
  const elements = Object.keys(values).flatMap((name) => all(`[data-value="${name}"]`));
  for (const element of elements) {
    const value = values[element.dataset.value];
    if (element.matches("meter")) element.value = value;
    else setText(element, String(value));
  }
  return elements.length > 0;
}

function updateLiveParts(fresh) {
  for (const part of all("[data-live]")) {
    const replacement = fresh.getElementById(part.id);
    if (replacement) morph(part, replacement);
  }
  showValues(valuesSinceFetch);
  announce("updated");
}

export function markStale() {
  isStale = true;
}

/** One fetch at a time, so that an older answer never overwrites a newer one. */
export async function refreshIfStale() {
  if (isFetching) return;
  isFetching = true;
  try {
    while (isStale) {
      isStale = false;
      valuesSinceFetch = {};
      updateLiveParts(await fetchPage({ "X-Refresh": "1" }));
    }
  } catch {
    isStale = true; // The next heartbeat tries again.
  } finally {
    isFetching = false;
  }
}

export function refresh() {
  markStale();
  refreshIfStale();
}
