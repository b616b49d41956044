// Brings an element into line with fresh HTML while keeping its nodes, and so focus, caret and typed text.
// htmx 2 has no morphing of its own, and this project has no Node build to bring one in.
"use strict";

const Starledger = {};

(() => {
  // What the browser or our scripts own, and the server knows nothing about.
  const OURS = new Set(["open", "aria-disabled", "aria-expanded", "data-online"]);

  const identity = (node) =>
    node.nodeType === Node.ELEMENT_NODE
      ? [node.tagName, node.id || [node.dataset.entry, node.getAttribute("name"), node.getAttribute("hx-post")]].join()
      : node.nodeName;

  function syncAttributes(node, fresh) {
    const isOurs = (name) => OURS.has(name) || (name === "hidden" && "toggled" in node.dataset);
    for (const { name } of [...node.attributes]) {
      if (!fresh.hasAttribute(name) && !isOurs(name)) node.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (node.getAttribute(name) !== value && !isOurs(name)) node.setAttribute(name, value);
    }
  }

  function syncChildren(node, fresh) {
    const unused = new Map();
    for (const child of node.childNodes) {
      const key = identity(child);
      unused.has(key) ? unused.get(key).push(child) : unused.set(key, [child]);
    }
    const wanted = [...fresh.childNodes].map((child) => {
      const match = unused.get(identity(child))?.shift();
      return match ? morph(match, child) : child;
    });
    for (const child of [...unused.values()].flat()) child.remove();
    // Moving a node drops its focus, so text is moved around elements and never the other way.
    let place = node.firstChild;
    for (const child of wanted) {
      while (place && place !== child && place.nodeType !== Node.ELEMENT_NODE) {
        const text = place;
        place = place.nextSibling;
        text.remove();
      }
      if (place === child) place = place.nextSibling;
      else node.insertBefore(child, place);
    }
  }

  // A list that has been paged back keeps its older cards.
  function addNewCards(node, fresh) {
    for (const card of [...fresh.querySelectorAll(":scope > [data-entry]")].reverse()) {
      const known = node.querySelector(`:scope > [data-entry="${card.dataset.entry}"]`);
      known ? morph(known, card) : node.prepend(card);
    }
  }

  function morph(node, fresh) {
    if (node.nodeType !== Node.ELEMENT_NODE) {
      if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    } else if (!node.matches("[data-error]") && !node.isEqualNode(fresh)) {
      syncAttributes(node, fresh);
      "paged" in node.dataset ? addNewCards(node, fresh) : syncChildren(node, fresh);
    }
    return node;
  }

  Starledger.morph = (node, fresh) => {
    morph(node, fresh);
    htmx.process(node);
  };

  Starledger.element = (html) => {
    const template = document.createElement("template");
    template.innerHTML = html;
    return document.adoptNode(template.content.firstElementChild);
  };

  Starledger.all = (selector, within = document) => [...within.querySelectorAll(selector)];

  Starledger.on = (type, selector, handle) =>
    document.addEventListener(type, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    });

  Starledger.announce = (name, detail) => document.dispatchEvent(new CustomEvent(`starledger:${name}`, { detail }));
})();
