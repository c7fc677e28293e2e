// Keeps the filters and the search box true to the page that is shown.
"use strict";

// Back may bring a page from the browser's memory, with what was typed just before leaving it.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const form of document.querySelectorAll(".filters, [role=search]")) form.reset();
});

// A period and dates exclude each other, so the later choice clears the other.
document.addEventListener("change", ({ target }) => {
  const others = { period: ["since", "until"], since: ["period"], until: ["period"] }[target.name];
  if (!others || !target.value || !target.closest(".filters")) return;
  for (const name of others) {
    if (target.form.elements[name]) target.form.elements[name].value = "";
  }
});
