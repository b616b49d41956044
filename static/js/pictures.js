// Uploading, pasting and zooming pictures, and putting aside what is on show.

import { all, on, page, parseElement } from "./dom.js";
import { draftKey } from "./drafts.js";
import { showError } from "./errors.js";
import { refresh } from "./refresh.js";

const MAX_MB = 20;
const dialog = document.getElementById("dialog");

// A picture belongs to a note, so a new note is saved first. Gives its key, or nothing if the form is at fault.
async function saveNewNote(form) {
  if (!form.reportValidity()) return;
  const answer = await fetch(form.action, { method: "POST", body: new FormData(form) });
  const key = answer.redirected && /\/notes\/(\w+)\/$/.exec(answer.url)?.[1];
  // Sent in the ordinary way, the form shows why it was refused.
  if (!key) return form.requestSubmit();
  sessionStorage.removeItem(draftKey(form));
  return key;
}

async function upload(input, file) {
  if (file.size > MAX_MB * 2 ** 20) return showError(input, `That file is too large: a picture may have ${MAX_MB} MB.`);
  const body = new FormData();
  const label = input.closest("label");
  body.append("picture", file);
  label.setAttribute("aria-disabled", "true");
  let address = input.dataset.uploadTo;
  let savedKey;
  // The page of a note that has just been saved is about to be left, and a message on it would go too.
  const fail = (
    message,
  ) => (savedKey ? alert(`The note is saved, without the picture. ${message}`) : showError(input, message));
  try {
    if ("savesFirst" in label.dataset) {
      savedKey = await saveNewNote(input.form);
      if (!savedKey) return;
      address = address.replace("/unsaved/", `/${savedKey}/`);
    }
    const headers = { "X-CSRFToken": page.csrf, "HX-Request": "true" };
    const response = await fetch(address, { method: "POST", body, headers });
    const type = response.headers.get("Content-Type") ?? "";
    if (response.status === 204) {
      if (dialog.contains(input)) dialog.close();
      if (!savedKey) refresh();
    } else if (type === "application/json") {
      const box = document.querySelector("textarea[name=text]");
      box.setRangeText(`\n${(await response.json()).embed}\n`, box.selectionEnd, box.selectionEnd, "end");
      box.dispatchEvent(new Event("input", { bubbles: true }));
    } else {
      fail(type.startsWith("text/plain") ? await response.text() : "The picture was not saved.");
    }
  } catch {
    fail("The server did not answer. Check the Wi-Fi, and try again.");
  } finally {
    label.removeAttribute("aria-disabled");
    input.value = "";
    if (savedKey) location.replace(`../${savedKey}/edit/`);
  }
}

on("change", "[data-upload-to]", (input) => input.files[0] && upload(input, input.files[0]));

document.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  const label = (dialog.open ? dialog : document).querySelector("[data-takes-paste]");
  // Text copied from a word processor comes with a picture of itself.
  if (!label || !files[0]?.type.startsWith("image/") || types.includes("text/plain")) return;
  event.preventDefault();
  const [file] = files;
  const question = label.dataset.confirmPaste;
  if (!question || confirm(question)) upload(label.querySelector("input"), file);
});

on("click", "a[data-zoom]", (element, event) => {
  event.preventDefault();
  const viewer = parseElement(
    '<dialog class="zoom" aria-label="Picture"><form method="dialog"><button>Close</button></form><img></dialog>',
  );
  const image = viewer.querySelector("img");
  image.src = element.href;
  image.alt = element.querySelector("img").alt;
  image.addEventListener("click", ({ clientX, clientY }) => {
    viewer.classList.toggle("near");
    viewer.scrollTo(clientX * 2, clientY * 2);
  });
  viewer.addEventListener("close", () => viewer.remove());
  document.body.append(viewer);
  viewer.showModal();
});

function openWhatIsNew() {
  for (const shown of all(".on-show[data-opens]")) {
    if (sessionStorage.getItem("put-aside") !== shown.id) shown.open = true;
  }
}

on("click", ".on-show > summary", ({ parentElement }) => sessionStorage.setItem("put-aside", parentElement.id));
document.addEventListener("starledger:updated", openWhatIsNew);
openWhatIsNew();
