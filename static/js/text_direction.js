// Keeps Arabic and Hebrew in reading order, wherever on the page they appear and whenever they arrive.
// A stored sentence does not say which of its words a person typed, so this goes by the words themselves.

import { all } from "./dom.js";

const LETTER = String.raw`[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]`;
const RIGHT_TO_LEFT = new RegExp(LETTER, "u");
const REST = String.raw`[\p{L}\p{M}\p{N}\u200c'’ـ-]*`;
const [WORD, NAME] = [LETTER + REST, String.raw`\p{Lu}${REST}`];
// Right-to-left words, with the names and numbers among them. A small English word or a comma ends the phrase.
const PHRASE = new RegExp(String.raw`(${WORD}(?: (?:\d+ )?${WORD}| ${NAME})*)`, "u");

// Here a person wrote every word. base.css turns each line the way of its first letter.
const WRITING = ".bubble, .notes, .prose";
const PARAGRAPHS = ".bubble, .notes, .prose :is(p, ul, ol, h1, h2, h3, h4, h5, h6, th, td)";
const LEFT_ALONE = `${WRITING}, bdi, textarea, select, svg, script`;

function countWords(text) {
  const words = text.match(/\p{L}[\p{L}\p{M}'’]*/gu) ?? [];
  const others = words.filter((word) => !RIGHT_TO_LEFT.test(word));
  return {
    own: words.length - others.length,
    others: others.length,
    english: others.filter((word) => /^\p{Ll}/u.test(word)).length,
    startsOwn: RIGHT_TO_LEFT.test(words[0] ?? ""),
  };
}

/** Its first letter misleads if a paragraph starts with a Latin name. */
function turnParagraph(paragraph) {
  const lines = paragraph.textContent.split("\n").map(countWords).filter(({ own, others }) => own + others);
  if (lines.length && lines.every(({ own, others }) => own > others)) paragraph.dir = "rtl";
  else paragraph.removeAttribute("dir");
}

function isolated(dir, ...children) {
  const element = document.createElement("bdi");
  element.dir = dir;
  element.append(...children);
  return element;
}

/** A reason or a label runs from a colon to the end. Before that there are only names inside English. */
function isolateParts(text, followsColon = false) {
  const { own, others, english, startsOwn } = countWords(text);
  if (startsOwn ? own > english : followsColon && !english && own > others) return [isolated("rtl", text)];
  const [, clause, rest] = text.match(/^(.*?: )(.+)$/) ?? [text, text];
  const parts = clause.split(PHRASE).map((part, place) => (place % 2 ? isolated("rtl", part) : part));
  return rest ? [...parts, ...isolateParts(rest, true)] : parts;
}

function isolateText(node) {
  if (!RIGHT_TO_LEFT.test(node.data) || node.parentElement.closest(LEFT_ALONE)) return;
  // Spaces at the ends stay outside, or they would change sides.
  const pieces = node.data.split(/(^\s+|\s+$| *\n\s*| · )/);
  const parts = pieces.flatMap((piece) => (RIGHT_TO_LEFT.test(piece) ? isolateParts(piece) : piece));
  // One element in place of one text, so that a flex box has as many items as before.
  node.replaceWith(isolated("ltr", ...parts.filter(Boolean)));
}

function arrange(element) {
  const paragraph = element.closest(PARAGRAPHS);
  if (paragraph) turnParagraph(paragraph);
  if (!RIGHT_TO_LEFT.test(element.textContent)) return;
  all(PARAGRAPHS, element).forEach(turnParagraph);
  const [walker, texts] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) texts.push(walker.currentNode);
  texts.forEach(isolateText);
}

const observer = new MutationObserver((changes) => {
  const nodes = changes.flatMap(({ type, target, addedNodes }) => (type === "childList" ? [...addedNodes] : target));
  const elements = new Set(nodes.map((node) => (node instanceof Element ? node : node.parentElement)));
  for (const element of elements) if (element?.isConnected) arrange(element);
  observer.takeRecords();
});

arrange(document.body);
observer.observe(document.body, { childList: true, characterData: true, subtree: true });
