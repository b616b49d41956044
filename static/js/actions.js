// What happens around each htmx request: one act per tap, and refusals in plain words.
"use strict";

(() => {
  const { all, on, announce } = Starledger;
  const dialog = document.getElementById("dialog");
  const DOUBLE_TAP_MS = 400;
  let toastTimer;

  const buttonOf = (element, event) => event?.submitter ?? element;

  Starledger.toast = (message) => {
    const toast = document.getElementById("toast");
    toast.textContent = message;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (toast.textContent = ""), 7000);
  };

  function showRefusal(element, message) {
    const slot = (element.closest("dialog") ?? element.closest("form"))?.querySelector("[data-error]");
    if (!slot) return Starledger.toast(message);
    slot.textContent = message;
    slot.scrollIntoView({ block: "nearest" });
  }

  // A pressed button ignores a second press. Only the latest press may release it.
  const heldBy = new WeakMap();
  function hold(button, press) {
    heldBy.set(button, press);
    button.setAttribute("aria-disabled", "true");
  }
  const release = (button, press) => heldBy.get(button) === press && button.removeAttribute("aria-disabled");

  // After a person's change, the same button does something else. A dialog does one thing, so it waits for its answer.
  on("input", "form", (form, { target }) => {
    if (target === form || dialog.contains(form)) return;
    for (const button of all("[aria-disabled]", form)) release(button, heldBy.get(button));
  });

  // htmx reads a form when its turn comes. One that has to wait must send what it held when it was submitted.
  const queued = new WeakMap();

  document.addEventListener("htmx:confirm", (event) => {
    const { elt, verb, triggeringEvent } = event.detail;
    if (verb !== "post" || elt.matches("[data-repeats]") || queued.has(triggeringEvent)) return;
    const button = buttonOf(elt, triggeringEvent);
    // The second tap of a double tap may land on whatever button has just taken the first one's place.
    if (button.hasAttribute("aria-disabled") || triggeringEvent?.detail > 1) {
      event.preventDefault();
    } else if (elt.matches("form.htmx-request[hx-sync]")) {
      queued.set(triggeringEvent, new FormData(elt));
      hold(button, triggeringEvent);
    }
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb !== "post") return;
    // A card can sit inside a roller. Its buttons must not send that roller's faces or Difficulty.
    if (detail.elt.closest(".card")) for (const name of ["faces", "difficulty", "mode"]) delete detail.parameters[name];
    detail.parameters.audience = Starledger.audience();
    for (const [name, value] of queued.get(detail.triggeringEvent) ?? []) detail.parameters[name] = value;
    Starledger.addAnswer(detail);
    detail.headers["X-CSRFToken"] = document.body.dataset.csrf;
    Starledger.identifyTap(detail, buttonOf(detail.elt, detail.triggeringEvent));
  });

  // The pressed button often goes with what it did. The keyboard carries on from the card that came of it.
  function keepFocusNear(key) {
    if (document.activeElement !== document.body) return;
    const card = all(`[data-entry="${key}"]`).find((each) => each.offsetParent);
    (card?.querySelector(".actions button") ?? card?.querySelector("a"))?.focus({ preventScroll: true });
  }

  document.addEventListener("htmx:beforeRequest", ({ detail }) => {
    const { elt, verb, triggeringEvent, tap, parameters } = detail.requestConfig;
    if (verb !== "post") return;
    for (const slot of all("[data-error]")) slot.textContent = "";
    const button = buttonOf(elt, triggeringEvent);
    const [form, inDialog] = [elt.closest("form"), dialog.contains(elt)];
    const cardKey = elt.closest("[data-entry]")?.dataset.entry;
    const guarded = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
    if (!elt.matches("[data-repeats]") && !queued.has(triggeringEvent)) hold(button, triggeringEvent);

    // On the request itself, as a live update may take the element away before the answer comes.
    const { xhr } = detail;
    const sentAt = performance.now();
    Starledger.trackTap(tap, xhr);
    xhr.addEventListener("loadend", () => {
      guarded.then(() => release(button, triggeringEvent));
      const isDone = xhr.status === 204 || xhr.getResponseHeader("X-Card");
      if (inDialog && (isDone || xhr.getResponseHeader("HX-Redirect"))) {
        if (form) Starledger.dropEdits(form);
        dialog.close();
      }
      if (xhr.status === 0) {
        showRefusal(elt, "The server did not answer. Tap again: it will count only once.");
      } else if (isDone) {
        if (xhr.status === 200) Starledger.showVerdict(xhr.responseText, { scroll: true });
        if (xhr.status === 204 || elt.closest(".prompt")) Starledger.expectNews(sentAt);
        if (!triggeringEvent?.detail) guarded.then(() => keepFocusNear(xhr.getResponseHeader("X-Card") ?? cardKey));
        announce("acted", { element: elt, form, text: parameters.get("text"), rolled: xhr.status === 200 });
      }
    });
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { xhr, requestConfig } = detail;
    const isHtml = xhr.getResponseHeader("Content-Type")?.startsWith("text/html");
    if (xhr.status >= 400 && !(isHtml && xhr.status < 500)) {
      const isOurs = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
      showRefusal(requestConfig.elt, isOurs ? xhr.responseText : "The server is not answering. Try again in a moment.");
    }
    // A form with errors comes back as HTML, and is shown.
    detail.shouldSwap = Boolean(isHtml) && xhr.status < 500 && xhr.status !== 204 && !xhr.getResponseHeader("X-Card");
    detail.isError = false;
  });

  document.addEventListener("htmx:afterSwap", () => announce("updated"));

  document.addEventListener("htmx:sendError", ({ detail }) => {
    if (detail.requestConfig.verb === "get" && detail.requestConfig.triggeringEvent?.type === "click") {
      Starledger.toast("The server did not answer. Check the Wi-Fi, and try again.");
    }
  });

  on("click", "#toast", (toast) => (toast.textContent = ""));
})();
