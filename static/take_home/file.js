// Filters the rolls of the file that is taken home. Everything can be read without it.
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();

function startFilters(filters) {
  const [words, who, outcome, status] = filters.querySelectorAll("input, select, [role=status]");
  const sessions = [...document.querySelectorAll(".session-rolls")].map((element) => {
    const heading = element.querySelector("summary").firstChild.textContent;
    const rolls = [...element.querySelectorAll(".roll-list > li")].map((row) => ({
      row,
      who: row.querySelector("header b").textContent,
      text: fold(`${heading} ${row.textContent}`),
    }));
    return { element, rolls, wasOpen: element.open };
  });
  const names = new Set(sessions.flatMap(({ rolls }) => rolls.map((roll) => roll.who)));
  for (const name of [...names].sort()) who.add(new Option(name, name));

  filters.addEventListener("input", () => {
    const wanted = fold(words.value).split(/\s+/).filter(Boolean);
    const outcomes = outcome.value.split(" ").filter(Boolean);
    const isFiltering = Boolean(wanted.length || who.value || outcomes.length);
    const matches = (roll) =>
      (!who.value || roll.who === who.value) &&
      (!outcomes.length || outcomes.some((each) => roll.row.classList.contains(each))) &&
      wanted.every((word) => roll.text.includes(word));
    let total = 0;
    for (const { element, rolls, wasOpen } of sessions) {
      for (const roll of rolls) roll.row.hidden = !matches(roll);
      const found = rolls.filter((roll) => !roll.row.hidden).length;
      element.hidden = isFiltering && !found;
      // Laying out thousands of rolls at each letter would hold up the typing.
      element.open = isFiltering ? total < 300 : wasOpen;
      total += found;
    }
    status.textContent = isFiltering ? `${total} ${total === 1 ? "roll matches" : "rolls match"}.` : "";
  });
  filters.hidden = false;
}

const rollFilters = document.getElementById("roll-filters");
if (rollFilters) startFilters(rollFilters);

addEventListener("hashchange", () => {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.matches("details")) target.open = true;
});

let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = [...document.querySelectorAll("details:not([open])")];
  for (const each of openedForPrint) each.open = true;
});
addEventListener("afterprint", () => {
  for (const each of openedForPrint) each.open = false;
});
