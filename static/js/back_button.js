// On plain http, WebKit keeps a page for Back despite `no-store`. Such a page may hold values from before a save,
// or belong to someone who has signed out since. So it is put away blank, and fetched again when it comes back.

addEventListener("pagehide", (event) => event.persisted && document.body.classList.add("put-away"));
addEventListener("pageshow", (event) => event.persisted && location.reload());
