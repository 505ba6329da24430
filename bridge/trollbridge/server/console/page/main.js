// Shows the view that the address names, and whatever goes wrong in it.

import { call, Locked, Outage, Problem, takeSecret } from "./api.js";
import { showCampaigns } from "./campaigns.js";
import { changesMade } from "./changes.js";
import { button, fill, h } from "./dom.js";
import { showDuel } from "./duel.js";
import { showEditor } from "./editor.js";
import { showEncounter } from "./encounter.js";
import { showPasteMonsters } from "./paste-monsters.js";
import { showPaste } from "./paste.js";
import { showPractice } from "./practice.js";
import { showRules } from "./rules.js";
import { showStart } from "./start.js";

const RETRY_EVERY = 2000; // milliseconds

/** @type {Record<string, Console.View>} */
const VIEWS = {
  start: showStart,
  practice: showPractice,
  campaigns: showCampaigns,
  rules: showRules,
  paste: showPaste,
  "paste-monsters": showPasteMonsters,
  edit: showEditor,
  encounter: showEncounter,
  duel: showDuel,
};

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const alarm = /** @type {HTMLElement} */ (document.querySelector("#alarm"));
let visit = new AbortController();
let retry = 0;
let shownOutage = "";

async function showView() {
  takeSecret();
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  clearInterval(retry);
  retry = 0;
  fill(alarm);

  const [asked, detail = ""] = location.hash.slice(1).split("/");
  const name = Object.hasOwn(VIEWS, asked) ? asked : "start";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent =
      link.getAttribute("href") === `#${["paste", "paste-monsters", "edit"].includes(name) ? "rules" : name}`
        ? "page"
        : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · Trollbridge`;
  }
  const view = h("div", { class: `view ${name}` });
  fill(main, view);
  await changesMade();
  await VIEWS[name](view, signal, detail);
}

/**
 * What is on the page stays while the bridge may yet come back, so that a pasted table is not lost.
 * @param {Outage} outage
 */
function showOutage(outage) {
  const isLocked = outage instanceof Locked;
  if (isLocked) visit.abort();
  if (isLocked || !main.querySelector(".view:not(:empty)")) {
    fill(main, h("div", { class: "empty" }, h("h1", {}, "No way across"), outage.message));
    fill(alarm);
  } else fill(alarm, outage.message);
  main.querySelector(".pairing")?.remove(); // its code has gone with the bridge
  shownOutage = outage.message;
  retry ||= setInterval(() => call("overview").then(showView, stillOut), RETRY_EVERY);
}

/** @param {Error} error */
function stillOut(error) {
  if (error instanceof Outage && error.message !== shownOutage) showOutage(error);
}

// A button may be another by the second half of a double click, or by a held key's next repeat.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest("button")) return;
    event.stopPropagation();
    event.preventDefault();
  },
  { capture: true },
);
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLTextAreaElement;
  if (event.repeat && event.key === "Enter" && !isTyping) event.preventDefault();
});
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof Outage) showOutage(reason);
  else if (reason instanceof Problem)
    fill(
      alarm,
      reason.message,
      button("Dismiss", () => fill(alarm)),
    );
  if (reason instanceof Problem || reason?.name === "AbortError") event.preventDefault();
});
main.addEventListener("click", () => retry || fill(alarm));
addEventListener("hashchange", () => {
  main.focus({ preventScroll: true });
  showView();
});
showView();
