// Who sees this seat's rolls. The choice lasts from page to page, and a band warns of a secret one.

import { all, on, page, setText } from "./dom.js";
import { showAllOdds } from "./odds.js";

const STORAGE_KEY = `audience-${page.seat}`;
const WARNINGS = {
  private: `Private: only you and the ${page.masterTitle}.`,
  blind: `Blind: only the ${page.masterTitle} sees results.`,
};

export const currentAudience = () => page.audience ?? "everyone";

function setAudience(audience) {
  page.audience = audience;
  localStorage.setItem(STORAGE_KEY, audience);
  // A button answers a request only if that would tell no more people than were chosen here.
  for (const button of all("[data-asked-audience]")) {
    button.toggleAttribute("data-lit", ["everyone", button.dataset.askedAudience].includes(audience));
  }
  showAllOdds();
  for (const select of all("select[data-audience]")) select.value = audience;
  for (const text of all("[data-audience-text]")) setText(text, WARNINGS[audience] ?? "");
}

function restoreAudience() {
  if (page.seat) setAudience(page.audience ?? localStorage.getItem(STORAGE_KEY) ?? "everyone");
}

on("change", "select[data-audience]", (select) => setAudience(select.value));
on("click", "[data-audience-reset]", () => setAudience("everyone"));
document.addEventListener("starledger:updated", restoreAudience);
addEventListener("pageshow", restoreAudience);
restoreAudience();
