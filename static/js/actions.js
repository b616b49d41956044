// What happens around each htmx request: one act per tap, dialogs, and refusals in plain words.
"use strict";

(() => {
  const { all, on, announce } = Starledger;
  const dialog = document.getElementById("dialog");
  const DOUBLE_TAP_MS = 400;
  const RETRY_MS = 120000;
  // The token of a tap that got no answer is kept, so that the same tap again is a retry and not a second act.
  const unanswered = new Map();
  let toastTimer;

  // crypto.randomUUID does not exist on plain http.
  const newToken = () => [...crypto.getRandomValues(new Uint32Array(4))].join("-");
  const tapOf = ({ path, formData }) => `${path}?${new URLSearchParams(formData)}`;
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

  document.addEventListener("htmx:confirm", (event) => {
    const { elt, verb, triggeringEvent } = event.detail;
    if (verb !== "post" || elt.matches("[data-repeats]")) return;
    // The second tap of a double tap may land on whatever button has just taken the first one's place.
    if (buttonOf(elt, triggeringEvent).hasAttribute("aria-disabled") || triggeringEvent?.detail > 1) {
      event.preventDefault();
    }
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb !== "post") return;
    // A card can sit inside a roller. Its buttons must not send that roller's faces or Difficulty.
    if (detail.elt.closest(".card")) for (const name of ["faces", "difficulty", "mode"]) delete detail.parameters[name];
    detail.parameters.audience = Starledger.audience();
    const lost = unanswered.get(tapOf(detail));
    unanswered.delete(tapOf(detail));
    detail.headers["X-Tap"] = lost && Date.now() - lost.since < RETRY_MS ? lost.token : newToken();
    detail.headers["X-CSRFToken"] = document.body.dataset.csrf;
  });

  document.addEventListener("htmx:beforeRequest", ({ detail }) => {
    const { elt, verb, triggeringEvent, headers, parameters } = detail.requestConfig;
    if (verb !== "post") return;
    for (const slot of all("[data-error]")) slot.textContent = "";
    const button = buttonOf(elt, triggeringEvent);
    const [form, inDialog] = [elt.closest("form"), dialog.contains(elt)];
    const guarded = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
    if (!elt.matches("[data-repeats]")) button.setAttribute("aria-disabled", "true");

    // On the request itself, as a live update may take the element away before the answer comes.
    const { xhr } = detail;
    xhr.addEventListener("loadend", () => {
      if (xhr.status === 0 || xhr.status >= 500) {
        unanswered.set(tapOf(detail.requestConfig), { token: headers["X-Tap"], since: Date.now() });
      }
      guarded.then(() => button.removeAttribute("aria-disabled"));
      if (xhr.status === 0) {
        showRefusal(elt, "The server did not answer. Tap again: it will count only once.");
      } else if (xhr.status === 204 || xhr.getResponseHeader("X-Card")) {
        if (inDialog) dialog.close();
        if (xhr.status === 200) Starledger.showVerdict(xhr.responseText, { scroll: true });
        if (xhr.status === 204 || elt.closest(".prompt")) Starledger.refresh();
        announce("acted", { element: elt, form, sent: parameters, rolled: xhr.status === 200 });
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

  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    if (detail.target === dialog) {
      if (!dialog.open) dialog.showModal();
      const first = dialog.querySelector("[aria-invalid]") ?? dialog.querySelector("form input[type=text]:not([value])[required]");
      (first ?? dialog.querySelector("[data-close]")).focus();
    }
    announce("updated");
  });

  document.addEventListener("htmx:sendError", ({ detail }) => {
    if (detail.requestConfig.verb === "get" && detail.requestConfig.triggeringEvent?.type === "click") {
      Starledger.toast("The server did not answer. Check the Wi-Fi, and try again.");
    }
  });

  on("click", "[data-close]", () => dialog.close());
  on("click", "#toast", (toast) => (toast.textContent = ""));
  // A stray tap beside a dialog closes it only if that loses nothing.
  const isUntouched = () => all("input, textarea", dialog).every((box) => box.value === box.defaultValue || box.type === "checkbox");
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && isUntouched() && dialog.close());
  dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());
})();
