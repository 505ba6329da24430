// Encounter odds: the party against tonight's monsters, under one rule set or two.

import { calculate, call, orComplain, Outage, Problem } from "./api.js";
import { changeAndDraw, changesMade, inOrder } from "./changes.js";
import { encounterChart } from "./charts.js";
import { fightOnBox, remembered, ruleChoosers, toggled } from "./choices.js";
import { ask } from "./dialogs.js";
import { button, chooser, field, fill, h, heading, tick } from "./dom.js";

/** @typedef {(changes: object) => Promise<void>} Change */

const TARGETING = [
  { value: "random", label: "A foe picked at random" },
  { value: "weakest", label: "The foe with the fewest hit points" },
];

/** @type {Partial<ReturnType<typeof questionIn>>} */
const lastAsked = remembered("encounter", {});

/** @type {Console.View} */
export async function showEncounter(view, signal) {
  let encounter = await reopen(signal);
  /** @type {AbortController | null} while the odds are sampled */
  let running = null;

  const problem = h("p", { class: "problem" });
  const [party, foes, rules, other] = ["Party", "Monsters", "Rules", "Other rules"].map((label) =>
    h("section", { class: "panel corner", "aria-label": label }),
  );
  const controls = h("div", { class: "controls go" });
  const results = h("div", { class: "columns" });
  const policy = h("section", { class: "granted", "aria-label": "Taken for granted" });
  const top = heading("Encounter odds", "How deadly tonight's fight is, by the very rules that run in play.");
  const columns = [h("div", { class: "columns" }, party, foes), h("div", { class: "columns" }, rules, other)];
  fill(view, top, problem, columns, controls, results, policy);
  foes.oninput = clearOdds; // not as the box is left, when the page would shift under the next click
  draw();

  /** @type {Change} */
  async function send(changes) {
    encounter = await call("encounter", { ...questionIn(encounter), ...changes });
    Object.assign(lastAsked, questionIn(encounter));
  }

  /** @type {Change} */
  function change(changes) {
    clearOdds();
    return changeAndDraw(() => send(changes), draw);
  }

  /** @type {Change} A count is sent as its box is left. To draw then would spoil the click that left it. */
  async function changeCount(changes) {
    try {
      await inOrder(() => send(changes));
    } catch (error) {
      draw();
      throw error;
    }
  }

  function clearOdds() {
    running?.abort();
    fill(results);
    fill(policy);
  }

  async function run() {
    running = new AbortController();
    const stop = AbortSignal.any([signal, running.signal]);
    drawControls();
    await changesMade();
    const choices = encounter.other ? [encounter, encounter.other] : [encounter];
    /** @type {Set<string>} */
    const granted = new Set();
    const panels = choices.map((chosen) =>
      h("section", { class: "panel chart", "aria-label": titleOf(chosen) }),
    );
    fill(results, !stop.aborted && panels);
    controls.scrollIntoView();

    /** @param {HTMLElement} panel @param {number} place */
    async function sample(panel, place) {
      const complaint = h("p", { class: "problem" });
      const title = h("h2", {}, titleOf(choices[place]));
      const progress = h("progress", { "aria-label": "Progress" });
      const figures = h("div", { class: "chart" });
      /** @param {Console.EncounterChart | null | undefined} chart */
      function show(chart) {
        if (!chart) return;
        progress.value = chart.share;
        fill(figures, encounterChart(chart));
        for (const sentence of chart.policy) granted.add(sentence);
        const sentences = [...granted].map((sentence) => h("li", {}, sentence));
        fill(
          policy,
          h("h2", { class: "overline" }, "Taken for granted"),
          h("ul", { class: "policy" }, sentences),
        );
      }
      fill(panel, h("header", {}, title, progress), complaint, figures);
      const question = { ...questionIn(encounter), under_other: place > 0 };
      const sampling = orComplain(complaint, () => calculate("encounter-odds", question, stop, show));
      show(await sampling.finally(() => progress.remove()));
    }

    await Promise.all(panels.map(sample)).finally(() => {
      running = null;
      drawControls();
    });
  }

  function draw() {
    fill(problem, encounter.problem);
    fill(party, encounter.members && partyPanel(encounter, change));
    fill(foes, encounter.kinds && foesPanel(encounter, encounter.kinds, change, changeCount));
    fill(rules, h("div", { class: "controls" }, ruleChoosers(encounter, change)));
    fill(other, otherPanel(encounter, change));
    drawControls();
  }

  function drawControls() {
    if (!encounter.kinds) return fill(controls); // the rules cannot be used
    const go = { class: "primary", "data-key": "go", disabled: encounter.foes.length === 0 };
    fill(
      controls,
      running
        ? button("Stop", () => running?.abort(), { "data-key": "go" })
        : button("Work out the odds", run, go),
      chooser("Each goes for", TARGETING, encounter.targeting, (targeting) => change({ targeting })),
      fightOnBox(encounter.fight_on, change),
    );
  }
}

/**
 * With the encounter of the last visit, or as much of it as can still be used.
 * @param {AbortSignal} signal
 * @returns {Promise<Console.Encounter>}
 */
async function reopen(signal) {
  try {
    return await call("encounter", lastAsked, signal);
  } catch (error) {
    if (!(error instanceof Problem) || error instanceof Outage) throw error;
    const encounter = await call("encounter", { ...lastAsked, party: "", left_out: [] }, signal);
    return { ...encounter, problem: `${error.message}\n${encounter.problem}` };
  }
}

/** @param {Console.Encounter} encounter */
function questionIn({ ruleset, addons, other, party, left_out, foes, targeting, fight_on }) {
  const compared = other && { ruleset: other.ruleset, addons: other.addons };
  return { ruleset, addons, other: compared, party, left_out, foes, targeting, fight_on };
}

/** @param {Console.OfRules} rules */
function titleOf({ ruleset, addons, all_rulesets, all_addons }) {
  const chosen = [
    ...all_rulesets.filter(({ value }) => value === ruleset),
    ...all_addons.filter(({ value }) => addons.includes(value)),
  ];
  return chosen.map(({ label }) => label).join(" + ");
}

/** @param {Console.Encounter} encounter @param {Change} change */
function partyPanel({ party, all_parties, is_campaign, members = [], left_out }, change) {
  /** @param {string} address */
  function toggle(address) {
    left_out = toggled(left_out, address);
    return change({ left_out });
  }
  const rows = members.map(({ address, name, calling, hp, max_hp, summary, wounds }) => {
    const checked = !left_out.includes(address);
    const points = hp === null ? "" : `${hp}${max_hp ? ` / ${max_hp}` : ""} hp`;
    const details = [calling, points, summary, ...wounds.map(({ title }) => title)].filter(Boolean);
    return h(
      "li",
      {},
      tick(name, { checked, "data-key": address, onchange: () => toggle(address) }),
      h("p", { class: "quiet" }, details.join(" · ")),
    );
  });
  /** @param {string} key */
  const choose = (key) =>
    change({ party: key, left_out: [], ...all_parties.find(({ value }) => value === key)?.chosen });
  const source = is_campaign
    ? "Each is as the last click left it. One that no click has changed yet is not known here."
    : "A paired campaign's party is offered here once a click has changed it.";
  return [
    h("h2", {}, "Party"),
    h("div", { class: "controls" }, chooser("Who fights", all_parties, party, choose)),
    h("ul", { class: "roll" }, rows),
    h("p", { class: "quiet" }, source),
  ];
}

/**
 * @param {Console.Encounter} encounter
 * @param {Console.Kind[]} kinds
 * @param {Change} change
 * @param {Change} changeCount
 */
function foesPanel({ foes, all_monsters = [] }, kinds, change, changeCount) {
  /** @type {(Console.Foes | null)[]} by row, and ahead of what is drawn until the bridge answers */
  const wanted = [...foes];
  /** @param {number} place @param {Console.Foes | null} entry */
  function put(place, entry, send = change) {
    wanted[place] = entry;
    return send({ foes: wanted.filter(Boolean) });
  }
  const rows = kinds.map(({ name, summary, notes, problem }, place) => {
    const count = h("input", {
      type: "number",
      min: 1,
      value: foes[place].count,
      "aria-label": `How many: ${name}`,
      "data-key": `count ${place}`,
      onchange: (event) =>
        put(place, { ...foes[place], count: event.target.valueAsNumber || 0 }, changeCount),
    });
    const remove = button("Remove", () => put(place, null), {
      class: "small",
      "aria-label": `Remove ${name}`,
    });
    return h(
      "li",
      {},
      h("div", { class: "row" }, count, h("b", {}, name), remove),
      h("p", { class: "quiet" }, summary),
      notes.length > 0 && h("p", { class: "quiet" }, h("i", {}, `Not counted: ${notes.join("; ")}`)),
      h("p", { class: "problem" }, problem),
    );
  });
  function paste() {
    const place = wanted.length; // a second try takes the place of one that was refused
    const text = h("textarea", { rows: 9, required: true });
    return ask("Paste monsters", field("One stat block or several", text), "Add", () =>
      put(place, { statblock: text.value }),
    );
  }
  const listed = [{ value: "", label: "Choose…" }, ...all_monsters];
  return [
    h("h2", {}, "Monsters"),
    h(
      "div",
      { class: "controls" },
      all_monsters.length > 0 &&
        chooser("Add a monster", listed, "", (monster) => put(wanted.length, { monster })),
      button("Paste a stat block…", paste),
    ),
    rows.length > 0 ? h("ul", { class: "roll" }, rows) : h("p", { class: "quiet" }, "None yet."),
  ];
}

/** @param {Console.Encounter} encounter @param {Change} change */
function otherPanel({ ruleset, addons, other }, change) {
  /** @param {{ target: HTMLInputElement }} event */
  const toggle = (event) => change({ other: event.target.checked ? { ruleset, addons } : null });
  return [
    other
      ? h(
          "div",
          { class: "controls" },
          ruleChoosers(other, (chosen) => change({ other: chosen })),
        )
      : h("p", { class: "quiet" }, "Play the same fight twice, to see what a house rule changes."),
    tick("Compare with other rules", { checked: Boolean(other), onchange: toggle }),
    h("p", { class: "problem" }, other?.problem),
  ];
}
