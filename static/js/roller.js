// The controls around a roll: audience, Difficulty, and the odds shown before it.
"use strict";

(() => {
  const { all, on } = Starledger;
  const page = document.body.dataset;
  const storageKey = `audience-${page.seat}`;
  const WARNINGS = {
    private: `Private: only you and the ${page.masterTitle}.`,
    blind: `Blind: only the ${page.masterTitle} sees results.`,
  };

  Starledger.audience = () => page.audience ?? "everyone";

  function setAudience(audience) {
    page.audience = audience;
    localStorage.setItem(storageKey, audience);
    for (const button of all("[data-asked-audience]")) {
      button.toggleAttribute("data-lit", ["everyone", button.dataset.askedAudience].includes(audience));
    }
    all("form[data-roller]").forEach(showOdds);
    for (const select of all("select[data-audience]")) select.value = audience;
    for (const text of all("[data-audience-text]")) text.textContent = WARNINGS[audience] ?? "";
  }

  function netDie(dice) {
    const [positive, negative] = [dice.includes("positive"), dice.includes("negative")];
    return positive === negative ? "plain" : positive ? "positive" : "negative";
  }

  // The target stays chosen through live updates and reloads, until it falls.
  const targetKey = `target-${page.seat}-${location.pathname}`;
  function restoreTarget() {
    const targets = all("[type=radio][name=target][data-keep]");
    const kept = targets.find((each) => each.value === sessionStorage.getItem(targetKey));
    if (!kept) sessionStorage.removeItem(targetKey);
    if (targets.length) (kept ?? targets[0]).checked = true;
  }

  // The server works out every chance by the real rule. This only finds the right one in its table.
  function showOdds(form) {
    const number = (name) => Math.max(0, Math.trunc(form.elements[name]?.value) || 0);
    const chosen = all(":checked", form).map((input) => input.dataset.die ?? (input.name === "mode" && input.value));
    const target = form.querySelector("[data-powerful]:checked");
    for (const button of all("[data-odds]", form)) {
      const { askedDie, askedDifficulty } = "lit" in button.dataset ? button.dataset : {};
      const mode = netDie([netDie(chosen), askedDie]);
      const aimed = target && "targeted" in button.dataset;
      const powerful = aimed ? +target.dataset.powerful : Math.max(0, number("hit_dice") - (form.dataset.level ?? 0));
      const whole = number("difficulty") + powerful;
      const difficulty = askedDifficulty ?? (form.querySelector("[data-halves]:checked") ? Math.floor(whole / 2) : whole);
      const table = JSON.parse(button.dataset.odds);
      const chance = difficulty in table[mode] ? table[mode][difficulty] : ("beyond" in table ? table.beyond : 0);
      button.querySelector("[data-chance]").textContent = chance === null || difficulty === "" ? "" : `${chance}%`;
    }
  }

  function showAll() {
    restoreTarget();
    if (page.seat) setAudience(page.audience ?? localStorage.getItem(storageKey) ?? "everyone");
  }

  // A request is answered by its own button or by the lit score. A real die counts in the boxes of either.
  Starledger.addAnswer = ({ elt, formData, headers }) => {
    const { request } = elt.dataset;
    if (!request || !elt.matches("form, [data-lit]")) return;
    headers["X-Answers"] = request;
    const forms = all(`[data-request="${request}"]`).map((each) => each.closest("form"));
    const faces = forms.flatMap((form) => all("[name=faces]", form)).map((box) => box.value);
    formData.set("faces", faces.join(" "));
  };

  // Difficulty and die go back to plain after a roll. Whatever has been typed since the tap stays.
  function reset(form, sentText) {
    for (const input of all("input:not([data-keep]), select:not([data-keep])", form)) {
      if (input.matches("select")) input.selectedIndex = 0;
      else if (input.matches("[type=radio], [type=checkbox]")) input.checked = input.defaultChecked;
      else if (input.name !== "text" || input.value === sentText) input.value = input.defaultValue;
    }
    form.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("starledger:acted", ({ detail: { element, form, text, rolled } }) => {
    if (rolled && form?.matches("[data-roller], [data-resets]") && !element.closest(".card")) reset(form, text);
    if (element.matches(".prompt")) for (const box of all("[data-roller] [name=faces]")) box.value = "";
  });

  on("change", "[name=target][data-keep]", (target) => sessionStorage.setItem(targetKey, target.value));
  on("change", "select[data-audience]", (select) => setAudience(select.value));
  on("click", "[data-audience-reset]", () => setAudience("everyone"));
  on("input", "form[data-roller]", showOdds);
  on("submit", "form[data-roller]", (form, event) => event.target === form && event.preventDefault());
  on("click", "[data-step]", (button) => {
    const input = button.parentElement.querySelector("input");
    button.dataset.step > 0 ? input.stepUp() : input.stepDown();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  on("click", "[data-ticks]", (button) => {
    const box = button.form.elements[button.dataset.ticks];
    box.checked = true;
    Starledger.unfold(box.closest("[data-toggled]"), true);
    showOdds(button.form);
    button.form.scrollIntoView({ block: "start" });
  });
  document.addEventListener("starledger:updated", showAll);
  addEventListener("pageshow", showAll);
  showAll();
})();
