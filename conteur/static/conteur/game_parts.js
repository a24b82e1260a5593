// A part's rows come and go, so what is entered there cannot be put back later: ask before it is left behind.
"use strict";

(() => {
  const question = document.currentScript.dataset.ask;
  const form = document.querySelector("form.game-form");
  let unsaved = form.hasAttribute("data-unsaved");

  function ask(event) {
    if (unsaved && !confirm(question)) event.preventDefault();
  }

  form.addEventListener("input", () => (unsaved = true));
  document.addEventListener("click", (event) => event.target.closest("a[href]:not([href^='#'], [target])") && ask(event));
  document.addEventListener("submit", (event) => event.target === form || ask(event));
})();
