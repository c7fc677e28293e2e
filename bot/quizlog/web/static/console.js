// The console works without this. It takes a login's token from the address, and adds single keys.
"use strict";

function takeLink() {
  const help = document.querySelector("[data-without-link]");
  if (!help || !location.hash) return;
  help.querySelector("input").value = location.hash;
  help.hidden = true;
  // So that the token is not shown, or copied with the address.
  history.replaceState(null, "", location.pathname);
  help.closest("form").querySelector("button").focus();
}
takeLink();
addEventListener("hashchange", takeLink);

function nameKeys() {
  for (const each of document.querySelectorAll("[data-key]")) {
    each.setAttribute("aria-keyshortcuts", each.dataset.key);
  }
}
nameKeys();
document.addEventListener("refresh", nameKeys);
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing) return;
  // Escape leaves a form only while nothing typed would be lost.
  const inputs = [...document.querySelectorAll("main input:not([type=hidden])")];
  const isBusy = event.key === "Escape"
    ? inputs.some((input) => input.value !== input.defaultValue && input.type !== "checkbox")
    : event.target.matches("input, select, textarea");
  const target = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key);
  if (target && !isBusy) {
    event.preventDefault();
    target.click();
  }
});
