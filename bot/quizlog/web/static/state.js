// Shows the panels as they were at an event. Each entry lists its changes as [seq, value].
"use strict";

class State {
  constructor(root) {
    this.panels = [...root.querySelectorAll(".panel")].map((element) => ({
      element,
      entries: [...element.querySelectorAll("li")].map((item) => ({
        item,
        changes: JSON.parse(item.dataset.changes),
      })),
    }));
  }

  show(seq) {
    for (const { element, entries } of this.panels) {
      const present = [];
      for (const { item, changes } of entries) {
        const value = changes.findLast(([since]) => since <= seq)?.[1] ?? null;
        item.hidden = value === null;
        if (value !== null) present.push({ item, value });
      }
      element.hidden = present.length === 0;
      State.draw[element.dataset.kind](present, element);
    }
  }

  static draw = {
    facts(present) {
      for (const { item, value } of present) item.querySelector("b").textContent = value;
    },
    board(present) {
      present.sort((one, other) => one.value[0] - other.value[0]);
      for (const { item, value: [, points] } of present) {
        item.querySelector("b").textContent = points;
        const bar = item.querySelector("progress");
        bar.max = Math.max(1, present[0].value[1]);
        bar.value = points;
        item.parentElement.append(item);
      }
    },
    grid(present, panel) {
      for (const { item, value } of present) item.classList.toggle("out", value === "out");
      const left = present.filter(({ value }) => value === "in").length;
      panel.querySelector("[data-count]").textContent = `${left} of ${present.length}`;
    },
    tokens(present, panel) {
      State.draw.grid(present, panel);
    },
  };
}
