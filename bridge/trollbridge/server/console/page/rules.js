// House rules: what is loaded, what is wrong with it, and each table's odds.

import { calculate, inTurn, watch } from "./api.js";
import { tableChart } from "./charts.js";
import { remembered, ruleChoosers, studied } from "./choices.js";
import { field, fill, h, heading, tick } from "./dom.js";
import { editorLink, ownRules, toolbar } from "./own-rules.js";

const subject = remembered("subject", { level: 1, helmet: false, damage: 5 });

/** @type {Console.View} */
export async function showRules(view, signal, wanted) {
  const top = h("div");
  const tools = h("div", { class: "toolbar" });
  const problem = h("p", { class: "problem" });
  const charts = h("div", { class: "charts" }, h("p", { class: "quiet" }, "Working out the odds…"));
  const own = h("section", { class: "panel" });
  let edition = "";

  const drawCharts = inTurn(async () => {
    /** @type {Console.Chart[]} */
    const tables = edition ? await calculate("charts", { ...studied, ...subject }, signal) : [];
    fill(charts, tables.map(editableChart));
    const saved = [...charts.children][tables.findIndex((chart) => chart.id === decodeURIComponent(wanted))];
    if (saved instanceof HTMLElement) {
      saved.focus();
      wanted = "";
    }
  });

  /** @param {Console.Chosen} chosen */
  function choose(chosen) {
    Object.assign(studied, chosen);
    return lookAgain();
  }

  /** @type {() => Promise<void>} */
  const lookAgain = await watch("rules", studied, signal, (/** @type {Console.Rules} */ rules) => {
    const lede = rules.credit || "Each table, with its odds.";
    fill(top, heading("House rules", lede, ruleChoosers(rules, choose)));
    fill(problem, rules.problem);
    fill(
      own,
      ownRules(rules, () => lookAgain()),
    );
    fill(tools, toolbar(rules));
    if (rules.edition === edition) return;
    edition = rules.edition;
    drawCharts();
  });
  const aside = h("aside", {}, own, subjectPanel(drawCharts));
  fill(view, top, problem, tools, h("div", { class: "study" }, aside, charts));
}

/** @param {() => unknown} onchange */
function subjectPanel(onchange) {
  const level = h("input", { type: "number", min: 1, max: 40, required: true, value: subject.level });
  const damage = h("input", { type: "number", min: 0, max: 1000, required: true, value: subject.damage });
  const helmet = tick("In a helmet", { checked: subject.helmet });
  function changed() {
    if (!level.reportValidity() || !damage.reportValidity()) return;
    subject.level = level.valueAsNumber;
    subject.damage = damage.valueAsNumber;
    subject.helmet = Boolean(helmet.querySelector("input")?.checked);
    onchange();
  }
  return h(
    "section",
    { class: "panel", onchange: changed },
    h("h2", {}, "Who is rolling"),
    h("p", { class: "quiet" }, "A player character with average scores, whose saves and gear are counted."),
    h("div", { class: "controls" }, field("Level", level), field("Damage", damage), helmet),
    h("p", { class: "quiet" }, "Some tables count the blow. All of its damage is taken to be past 0 hp."),
  );
}

/** @param {Console.Chart} chart */
function editableChart(chart) {
  const drawn = tableChart(chart);
  const link = { class: "button", href: editorLink("tables", chart.id), "aria-label": `Edit ${chart.name}` };
  drawn.querySelector("header")?.append(h("a", link, "Edit"));
  return drawn;
}
