// Shows the view that the address names, and whatever goes wrong in it.

import { call, Outage, Problem, takeSecret } from "./api.js";
import { showCampaigns } from "./campaigns.js";
import { button, fill, h } from "./dom.js";
import { showDuel } from "./duel.js";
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
  duel: showDuel,
};

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const alarm = /** @type {HTMLElement} */ (document.querySelector("#alarm"));
let visit = new AbortController();
let retry = 0;

async function showView() {
  takeSecret();
  visit.abort();
  visit = new AbortController();
  clearInterval(retry);
  retry = 0;
  fill(alarm);

  const [asked, detail = ""] = location.hash.slice(1).split("/");
  const name = Object.hasOwn(VIEWS, asked) ? asked : "start";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${name === "paste" ? "rules" : name}` ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · Trollbridge`;
  }
  const view = h("div", { class: `view ${name}` });
  fill(main, view);
  await VIEWS[name](view, visit.signal, detail);
}

/** What is on the page stays there, so that a pasted table is not lost. @param {Outage} outage */
function showOutage(outage) {
  if (!main.textContent)
    fill(main, h("div", { class: "empty" }, h("h1", {}, "No way across"), outage.message));
  else fill(alarm, outage.message);
  retry ||= setInterval(() => call("overview").then(showView, () => {}), RETRY_EVERY);
}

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
