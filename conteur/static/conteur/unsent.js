// Keeps what is entered and not yet sent, in this tab, while the GM presses another button or looks elsewhere.
"use strict";

(() => {
  const words = document.currentScript.dataset;
  const keyOf = (control) => `unsent ${location.pathname} ${control.name} ${isTick(control) ? control.value : ""}`;
  const isTick = (control) => control.type === "checkbox" || control.type === "radio";
  const isPassword = (control) => control.type === "password";
  const controlsIn = (part) => [...part.querySelectorAll(".fields [name]:not([type=hidden], [type=file], [multiple])")];
  const entered = (control) => (isTick(control) ? control.checked : control.value);

  function shown(control) {
    if (control.options) return ([...control.options].find((each) => each.defaultSelected) ?? control.options[0])?.value ?? "";
    return isTick(control) ? control.defaultChecked : control.defaultValue;
  }

  function enter(control, value) {
    control[isTick(control) ? "checked" : "value"] = value;
  }

  function keep(control) {
    if (entered(control) === shown(control)) sessionStorage.removeItem(keyOf(control));
    else if (!isPassword(control)) sessionStorage.setItem(keyOf(control), JSON.stringify([shown(control), entered(control)]));
  }

  function reveal(control) {
    for (let fold = control.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }

  function restore(control) {
    const [before, value] = JSON.parse(sessionStorage.getItem(keyOf(control)) ?? "[]");
    // If the saved value has changed since, it is the one to show.
    if (before !== shown(control) || (control.options && ![...control.options].some((each) => each.value === value))) return;
    enter(control, value);
    reveal(control);
    mark(control.closest("div, fieldset"));
  }

  function mark(field) {
    if (field.querySelector(":scope > .unsent")) return;
    const note = Object.assign(document.createElement("div"), { className: "hint grave unsent", textContent: `${words.note} ` });
    const drop = Object.assign(document.createElement("button"), { type: "button", className: "btn", textContent: words.drop });
    drop.addEventListener("click", () => {
      for (const control of controlsIn(field)) enter(control, shown(control));
      controlsIn(field.closest("form")).forEach(keep);
      note.remove();
    });
    // One stray tap must not take a page of prose.
    if (!field.querySelector("textarea")) note.append(drop);
    field.append(note);
  }

  // Where a page is one form, a button sends only its own action's fields, and those that go with any.
  function sentBy(form, button) {
    const own = button?.name === "_action" && button.closest("div.action, div.press");
    const withAny = form.querySelector("[name=_texts]")?.closest(".action");
    return own ? [own, withAny].filter(Boolean).flatMap(controlsIn) : controlsIn(form);
  }

  // Most changes are still there after the button. A password never is, and nothing is once the fight moves on.
  function mayGoOn(button, sent) {
    const left = controlsIn(document).filter((control) => !sent.includes(control) && entered(control) !== shown(control));
    const first = left.find((control) => isPassword(control) || button?.matches("[data-decisive]"));
    if (!first || confirm(words.ask.replace("{}", () => first.labels[0]?.textContent.trim() ?? ""))) return true;
    reveal(first);
    first.focus();
    return false;
  }

  // What was sent is forgotten on the next page, unless that page says that it was not saved.
  if (!("refused" in words)) for (const key of JSON.parse(sessionStorage.getItem("sent") ?? "[]")) sessionStorage.removeItem(key);
  sessionStorage.removeItem("sent");

  for (const form of document.forms) {
    controlsIn(form).forEach(restore);
    // Choosing one radio button unticks another, with no event of its own.
    form.addEventListener("input", ({ target }) => controlsIn(form).filter((each) => each.name === target.name).forEach(keep));
    form.addEventListener("submit", (event) => {
      if (event.submitter?.formMethod === "dialog" || event.submitter?.formTarget) return;
      if (form.matches("[action$='/logout/']")) return sessionStorage.clear();
      const sent = sentBy(form, event.submitter);
      if (mayGoOn(event.submitter, sent)) sessionStorage.setItem("sent", JSON.stringify(sent.map(keyOf)));
      else event.preventDefault();
    });
    // There too, Enter presses the button of the field's own action.
    form.addEventListener("keydown", (event) => {
      const button = event.target.closest("div.action")?.querySelector("button[name=_action]");
      if (event.key !== "Enter" || event.isComposing || !button || !event.target.matches("input")) return;
      event.preventDefault();
      button.click();
    });
  }
})();
