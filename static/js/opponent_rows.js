// An opponent's row that opens may be the last in view. Its attacks, and whom they aim at, must show too.

import { afterNextPaint, on } from "./dom.js";

on("click", ".foe-name", (button) =>
  afterNextPaint(() => {
    if (button.getAttribute("aria-expanded") !== "true") return;
    document.getElementById("aim").scrollIntoView({ block: "nearest" });
    button.scrollIntoView({ block: "nearest" });
  }));
