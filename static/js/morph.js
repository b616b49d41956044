// Brings an element into line with fresh HTML while keeping its nodes, and so focus, caret and typed text.
// htmx 2 has no morphing of its own, and this project has no Node build to bring one in.

// What the browser or our scripts own, and the server knows nothing about.
const OURS = new Set(["open", "aria-disabled", "aria-expanded", "data-online", "dir"]);

function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const name = node.id || [node.dataset.entry, node.getAttribute("name"), node.getAttribute("hx-post")];
  return [node.tagName, name].join();
}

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
    if (unused.has(key)) unused.get(key).push(child);
    else unused.set(key, [child]);
  }
  const wanted = [...fresh.childNodes].map((child) => {
    const match = unused.get(identity(child))?.shift();
    return match ? sync(match, child) : child;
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

// A list that has been paged back keeps its older cards, unless so many are new that there would be a gap.
function addNewCards(node, fresh) {
  const find = (card) => node.querySelector(`:scope > [data-entry="${card.dataset.entry}"]`);
  const cards = [...fresh.querySelectorAll(":scope > [data-entry]")];
  if (!cards.some(find)) return syncChildren(node, fresh);
  for (const card of cards.reverse()) {
    const known = find(card);
    if (known) sync(known, card);
    else node.prepend(card);
  }
}

function sync(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
  } else if (!node.matches("[data-error], [data-fetched]") && !node.isEqualNode(fresh)) {
    syncAttributes(node, fresh);
    if ("paged" in node.dataset) addNewCards(node, fresh);
    else syncChildren(node, fresh);
  }
  return node;
}

export function morph(node, fresh) {
  sync(node, fresh);
  htmx.process(node);
}
