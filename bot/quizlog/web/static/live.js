// Keeps the page of a running match, or of its newest round, up to date.
// A script with a stake in <main> hears "beforerefresh", which it can cancel, and "refresh".
"use strict";

const POLL_MS = 2000;
// Longer than the server takes to give up on a request.
const PATIENCE_MS = 12000;

async function fetched(address) {
  const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

async function refresh({ live, seq }) {
  const latest = JSON.parse(await fetched(live));
  if (latest.seq === Number(seq) && latest.status === "running") return;
  const page = await fetched(location.pathname + location.search);
  if (!document.dispatchEvent(new Event("beforerefresh", { cancelable: true }))) return;
  const focused = selectorOf(document.activeElement);
  const fresh = new DOMParser().parseFromString(page, "text/html");
  document.querySelector("main").replaceWith(fresh.querySelector("main"));
  document.dispatchEvent(new Event("refresh"));
  if (focused) document.querySelector(focused)?.focus({ preventScroll: true });
}

function selectorOf(element) {
  const name = ["data-action", "href", "aria-label"].find((each) => element.hasAttribute(each));
  return name && element.closest("main") && `main [${name}="${CSS.escape(element.getAttribute(name))}"]`;
}

function showContact(isAnswering) {
  for (const badge of document.querySelectorAll("main .badge.live")) {
    badge.textContent = isAnswering ? "Live" : "Offline";
    badge.classList.toggle("offline", !isAnswering);
  }
  const notice = document.querySelector(".contact");
  const text = isAnswering ? "" : notice.dataset.text ?? "The server does not answer. Retrying…";
  // A screen reader would say it again at each try.
  if (notice.textContent !== text) notice.textContent = text;
}

async function poll() {
  const heading = document.querySelector("[data-live]");
  if (!heading) return;
  if (!document.hidden) showContact(await refresh(heading.dataset).then(() => true, () => false));
  setTimeout(poll, POLL_MS);
}

setTimeout(poll, POLL_MS);
