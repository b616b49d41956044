// The key "/" opens the search, unless someone is typing or a dialog is open.
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey) return;
  const link = document.getElementById("search-link");
  if (!link || event.target.closest("input, textarea, select") || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  const box = document.getElementById("search-words");
  if (!box) return link.click();
  box.focus();
  box.select();
});

// The address follows the results, so that Back from one of them returns to the same list.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target?.id === "search-results") history.replaceState(history.state, "", detail.xhr.responseURL);
});
