// Small helpers that every module uses.

/** What the server says about the page, in the `data-` attributes of its body. */
export const page = document.body.dataset;

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Listens on the document, so that it also covers elements that are added later. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export function parseElements(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.children].map((element) => document.adoptNode(element));
}

export const parseElement = (html) => parseElements(html)[0];

/** Writing even the same text again would make the browser lay the page out. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function isInView(element) {
  const box = element.getBoundingClientRect();
  return box.height > 0 && box.top < innerHeight - 120 && box.bottom > 0;
}

export const afterNextPaint = (work) => requestAnimationFrame(() => setTimeout(work));

/** "updated": new HTML or values are on the page. "acted": the server has accepted an action. */
export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`starledger:${name}`, { detail }));
