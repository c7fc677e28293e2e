// Counts the scoreboard's time down between refreshes, and looks for the next match once one has ended.
"use strict";

const LOOK_AGAIN_MS = 5000;
let shownAt = performance.now();
document.addEventListener("refresh", () => { shownAt = performance.now(); });

setInterval(() => {
  const countdown = document.querySelector("[data-left]");
  if (!countdown) return;
  const left = Math.max(0, countdown.dataset.left - (performance.now() - shownAt));
  countdown.querySelector("progress").value = left;
  countdown.querySelector("b").textContent = Math.ceil(left / 1000);
}, 100);

// A plain reload would leave the browser's error page on the screen if the server were down.
setInterval(async () => {
  if (!document.querySelector("[data-follows]")) return;
  const page = await fetched(location.href).catch(() => null);
  if (page && !page.includes("<main data-follows")) location.reload();
}, LOOK_AGAIN_MS);
