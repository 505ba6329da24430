// Odds as charts. Each is a table or a list too, so that it reads well without its bars.

import { bar, h } from "./dom.js";

/** @type {Record<string, string>} */
const MOMENTS = {
  zero: "on falling to 0 hp",
  "exactly-zero": "on falling to exactly 0 hp",
  "hit-at-zero": "when hit at 0 hp",
  critical: "on a critical hit",
  fumble: "on a fumble",
  damaged: "when damaged",
  "below-half": "on falling below half hp",
  "no-reason": "at 0 Reason",
};

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** @param {Console.Chart} chart */
export function tableChart(chart) {
  const when = EITHER.format(chart.on.map((moment) => MOMENTS[moment] ?? `on “${moment}”`));
  const blow = typeof chart.damage === "number" && `for a blow of ${chart.damage} damage`;
  const facts = [chart.dice, when, blow, chart.house && "house default", chart.method]
    .filter(Boolean)
    .join(" · ");
  return h(
    "section",
    { class: "panel chart", "aria-label": chart.name, "data-key": chart.id, tabindex: -1 },
    h("header", {}, h("h2", {}, chart.name), h("p", { class: "quiet" }, facts)),
    chart.problem ? h("p", { class: "problem" }, chart.problem) : rowChances(chart.rows),
    chart.prospects.map(prospects),
  );
}

/** @param {Console.DuelChart} duel */
export function duelChart({ favourite, endings, rounds, method, prospects: fates, policy, problem }) {
  const headline = favourite.chance ? `${favourite.label} wins: ${favourite.words}` : "Neither of them wins";
  const sentences = policy.map((sentence) => h("li", {}, sentence));
  return h(
    "section",
    { class: "panel chart" },
    h("header", {}, h("h2", {}, headline), h("p", { class: "quiet" }, `${lengthOf(rounds)} ${method}`)),
    h("p", { class: "problem" }, problem),
    h("div", { class: "prospects" }, stacked(endings)),
    h("div", { class: "columns" }, fates.map(prospects)),
    h("ul", { class: "policy quiet" }, sentences),
  );
}

/** @param {Console.EncounterChart} encounter */
export function encounterChart({ chances, rounds, method, prospects: fates, problem }) {
  const lines = chances.map(({ id, label, chance, words }) =>
    h(
      "tr",
      { class: `is-${id}` },
      h("th", { scope: "row" }, label),
      h("td", {}, bar("", chance)),
      h("td", { class: "chance" }, words),
    ),
  );
  return [
    h("p", { class: "problem" }, problem),
    h("table", { class: "risks" }, h("tbody", {}, lines)),
    h("p", { class: "quiet" }, `${lengthOf(rounds)} ${method}`),
    ...fates.map(prospects),
  ];
}

/** @param {number | null} rounds */
const lengthOf = (rounds) =>
  rounds === null ? "It may never end." : `It lasts ${rounds.toFixed(1)} rounds on average.`;

/** @param {Console.Share[]} rows each with its numbers as its id */
function rowChances(rows) {
  const likeliest = Math.max(...rows.map((row) => row.chance)) || 1;
  const lines = rows.map(({ id, label, chance, words }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, id),
      h("td", {}, label),
      h("td", { class: "plot" }, bar("", chance / likeliest)),
      h("td", { class: "chance" }, words),
    ),
  );
  return h("table", {}, h("tbody", {}, lines));
}

/** @param {Console.Prospects} prospects */
function prospects({ title, outcomes, lasting }) {
  const scar = lasting.chance > 0 && h("p", { class: "quiet" }, `${lasting.label}: ${lasting.words}`);
  return h("div", { class: "prospects" }, h("h3", { class: "overline" }, title), stacked(outcomes), scar);
}

/** One bar in parts, and its key. @param {Console.Share[]} shares */
function stacked(shares) {
  const possible = shares.filter((share) => share.chance > 0);
  const parts = possible.map(({ id, chance }) => {
    const part = h("span", { class: `is-${id}` });
    part.style.flexGrow = `${chance}`;
    return part;
  });
  const key = possible.map(({ id, label, words }) =>
    h("li", { class: `is-${id}` }, `${label} `, h("b", {}, words)),
  );
  return [h("div", { class: "stack", "aria-hidden": "true" }, parts), h("ul", { class: "key" }, key)];
}
