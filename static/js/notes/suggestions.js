// Suggests names after `[[` in a note's text. Only the editor loads it.

const list = document.getElementById("link-suggestions");
const status = document.getElementById("link-status");
const box = document.querySelector("textarea[name=text]");
const OPEN_LINK = /(?<opener>!?\[\[)(?<name>[^[\]|\n]{0,100})$/;
let turn = 0;
let timer;

function typedName() {
  const found = OPEN_LINK.exec(box.value.slice(0, box.selectionStart).slice(-103))?.groups;
  return found?.opener === "[[" ? found.name : null;
}

function close() {
  turn += 1;
  list.hidden = true;
  status.textContent = "";
  box.removeAttribute("aria-activedescendant");
}

function select(option) {
  for (const each of list.children) each.setAttribute("aria-selected", each === option);
  box.setAttribute("aria-activedescendant", option.id);
  list.scrollTop = option.offsetTop - list.clientHeight / 2;
}

// A textarea does not say where its caret is, so a copy of the text before it is measured.
function placeUnderCaret() {
  const style = getComputedStyle(box);
  const copy = document.createElement("div");
  for (const name of ["fontFamily", "fontSize", "lineHeight", "paddingTop", "paddingLeft", "paddingRight"]) {
    copy.style[name] = style[name];
  }
  Object.assign(copy.style, { width: `${box.clientWidth}px`, whiteSpace: "pre-wrap", overflowWrap: "break-word" });
  copy.textContent = box.value.slice(0, box.selectionStart);
  document.body.append(copy);
  const below = Math.min(copy.offsetHeight - box.scrollTop, box.offsetHeight);
  copy.remove();
  list.style.top = `${box.offsetTop + below + 6}px`;
}

function asOption({ name, kind }, number) {
  const option = Object.assign(document.createElement("li"), { id: `link-suggestion-${number}` });
  option.setAttribute("role", "option");
  option.append(Object.assign(document.createElement("bdi"), { textContent: name }), " ");
  option.append(Object.assign(document.createElement("small"), { textContent: kind }));
  return option;
}

async function suggest() {
  const name = typedName();
  if (name === null) return close();
  const mine = ++turn;
  const { names } = await fetch(`${list.dataset.source}?${new URLSearchParams({ q: name })}`)
    .then((response) => response.json())
    .catch(() => ({ names: [] }));
  if (mine !== turn) return;
  if (!names.length) return close();
  list.replaceChildren(...names.map(asOption));
  list.hidden = false;
  status.textContent = `Suggestions: ${names.length}`;
  placeUnderCaret();
  select(list.firstElementChild);
  list.scrollIntoView({ block: "nearest" });
}

function accept(option) {
  const name = typedName();
  if (name === null) return close();
  const caret = box.selectionStart;
  // In a link that is closed already, only the name is replaced.
  const rest = /^[^[\]|\n]*(?=\]\]|\|[^[\]\n]*\]\])/.exec(box.value.slice(caret));
  const text = option.firstChild.textContent + (rest ? "" : "]]");
  box.setRangeText(text, caret - name.length, caret + (rest?.[0].length ?? 0), "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
  clearTimeout(timer);
  close();
}

box.parentElement.classList.add("suggests");
box.after(list);
box.setAttribute("aria-autocomplete", "list");
box.setAttribute("aria-controls", list.id);
box.addEventListener("input", () => {
  clearTimeout(timer);
  if (typedName() === null) close();
  else timer = setTimeout(suggest, 80);
});
box.addEventListener("blur", close);
box.addEventListener("click", close);
box.addEventListener("keydown", (event) => {
  if (list.hidden || event.isComposing) return;
  const chosen = list.querySelector("[aria-selected=true]");
  if (event.key === "ArrowDown") select(chosen.nextElementSibling ?? list.firstElementChild);
  else if (event.key === "ArrowUp") select(chosen.previousElementSibling ?? list.lastElementChild);
  else if (event.key === "Enter" || event.key === "Tab") accept(chosen);
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
});
// The text keeps the focus, and so a phone its keyboard.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", (event) => {
  const option = event.target.closest("[role=option]");
  if (option) accept(option);
});

// On a phone, square brackets are two keyboards away.
document.getElementById("add-link").addEventListener("click", () => {
  box.focus();
  box.setRangeText(
    `[[${box.value.slice(box.selectionStart, box.selectionEnd)}`,
    box.selectionStart,
    box.selectionEnd,
    "end",
  );
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
list.after(document.getElementById("editor-tools"));
