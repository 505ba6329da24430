// The duel calculator: two fighters, and what is likely to become of each.

import { calculate, call, Outage, Problem } from "./api.js";
import { changeAndDraw, changesMade } from "./changes.js";
import { duelChart } from "./charts.js";
import { fightOnBox, remembered, ruleChoosers, studied } from "./choices.js";
import { ask, optionBoxes, optionsIn } from "./dialogs.js";
import { button, chooser, fill, focusOn, h, heading } from "./dom.js";
import { figure } from "./figures.js";

/** @type {Console.Corner[]} */
const CORNERS = ["first", "second"];

/** @type {Partial<ReturnType<typeof questionIn>>} */
const lastAsked = remembered("duel", {});

/** @type {Console.View} */
export async function showDuel(view, signal) {
  let duel = await reopen(signal);
  /** @type {AbortController | null} while a calculation runs */
  let running = null;

  const top = h("div");
  const problem = h("p", { class: "problem" });
  const corners = h("div", { class: "columns" });
  const controls = h("div", { class: "row go" });
  const result = h("div", { role: "status" });
  const progress = h("progress", { "aria-label": "Progress" });
  fill(view, top, problem, corners, controls, result);
  draw();

  /** @param {object} changes */
  function change(changes) {
    running?.abort();
    fill(result);
    return changeAndDraw(async () => {
      duel = await call("duellists", { ...questionIn(duel), ...changes });
      Object.assign(studied, { ruleset: duel.ruleset, addons: duel.addons });
      if (duel.first) Object.assign(lastAsked, questionIn(duel));
    }, draw);
  }

  async function run() {
    running = new AbortController();
    progress.removeAttribute("value");
    fill(result);
    drawControls();
    try {
      const stop = AbortSignal.any([signal, running.signal]);
      await changesMade();
      const odds = await calculate(
        "duel",
        questionIn(duel),
        stop,
        (share) => share && (progress.value = share),
      );
      fill(problem); // the answer has its own warning, which is newer
      fill(result, duelChart(odds));
    } finally {
      running = null;
      drawControls();
    }
  }

  /** @param {Console.Chosen} chosen */
  function chooseRules(chosen) {
    return change(chosen.ruleset === duel.ruleset ? chosen : { ...chosen, first: {}, second: {} });
  }

  function draw() {
    const lede = "Who wins, and at what cost, by the very rules that run in play.";
    fill(top, heading("Duel odds", lede, ruleChoosers(duel, chooseRules)));
    fill(problem, duel.problem);
    fill(corners, duel.first && CORNERS.map((corner) => cornerPanel(duel, corner, change)));
    drawControls();
  }

  function drawControls() {
    if (!duel.first) return fill(controls); // the rules cannot be used
    fill(
      controls,
      running
        ? button("Cancel", () => running?.abort(), { "data-key": "go" })
        : button("Work out the odds", run, { class: "primary", "data-key": "go" }),
      running ? progress : fightOnBox(duel.fight_on, change),
    );
  }
}

/**
 * With the fighters of the last visit, if the rules still allow them.
 * @param {AbortSignal} signal
 * @returns {Promise<Console.Duel>}
 */
async function reopen(signal) {
  const fighters = lastAsked.ruleset === studied.ruleset ? lastAsked : {};
  try {
    return await call("duellists", { ...fighters, ...studied }, signal);
  } catch (error) {
    if (!(error instanceof Problem) || error instanceof Outage) throw error;
    const duel = await call("duellists", studied, signal);
    return { ...duel, problem: `${error.message}\nSo the fighters have been reset.\n${duel.problem}` };
  }
}

/** @param {Console.Duel} duel */
function questionIn({ ruleset, addons, first, second, fight_on }) {
  const bare = (/** @type {Partial<Console.Duellist>} */ { token, changes } = {}) => ({ token, changes });
  return { ruleset, addons, fight_on, first: bare(first), second: bare(second) };
}

/** @param {Console.Duel} duel @param {Console.Corner} corner @param {(changes: object) => Promise<void>} change */
function cornerPanel(duel, corner, change) {
  const duellist = duel[corner];
  const { token } = duellist;
  async function adjust() {
    const boxes = [
      h("p", { class: "quiet" }, "A blank box changes nothing."),
      optionBoxes(duel.set_up, duellist.changes),
    ];
    await ask(`Adjust ${duellist.figure.name}`, boxes, "Adjust", (form) =>
      change({ [corner]: { token, changes: optionsIn(form) } }),
    );
    focusOn(document.body, corner);
  }
  const label = corner === "first" ? "First fighter" : "Second fighter";
  return h(
    "section",
    { class: "panel corner", "aria-label": label },
    h(
      "div",
      { class: "controls" },
      chooser(label, duel.all_tokens, token, (token) => change({ [corner]: { token } })),
      duel.set_up.length > 0 && button("Adjust…", adjust, { "data-key": corner }),
    ),
    figure(duellist.figure),
  );
}
