// A roll or a message changes no other page, so the stream asks for no refresh. A running session's page needs one.
"use strict";

(() => {
  const { addCard } = Starledger;
  Starledger.addCard = (html) => {
    addCard(html);
    if (document.querySelector("#recap[data-running]")) Starledger.refresh();
  };
})();
