// The choices that several views offer, above all of a rule set and its add-ons.

import { field, h, tick } from "./dom.js";

/**
 * An object whose changes last as long as this tab, through a reload too.
 * @template {object} Kept
 * @param {string} name
 * @param {Kept} usual
 * @returns {Kept}
 */
export function remembered(name, usual) {
  const key = `trollbridge-${name}`;
  return new Proxy(
    { ...usual, ...JSON.parse(sessionStorage.getItem(key) ?? "{}") },
    {
      set(kept, field, value) {
        kept[field] = value;
        sessionStorage.setItem(key, JSON.stringify(kept));
        return true;
      },
    },
  );
}

/**
 * What House rules and Duel odds are showing. While it is empty, the bridge chooses.
 * @type {Partial<Console.Chosen>}
 */
export const studied = remembered("rules", {});

/** With the id if it was not there, and without it if it was. @param {string[]} ids @param {string} id */
export const toggled = (ids, id) => (ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]);

/** @param {boolean} checked @param {(changes: { fight_on: boolean }) => unknown} change */
export const fightOnBox = (checked, change) =>
  tick("The maimed and the dying fight on", {
    checked,
    onchange: (event) => change({ fight_on: event.target.checked }),
  });

// The list is drawn afresh at each tick, and must stay open.
const panel = { isOpen: false };

/** @param {Console.OfRules} rules @param {(chosen: Console.Chosen) => unknown} onchoose */
export function ruleChoosers({ ruleset, addons, all_rulesets, all_addons }, onchoose) {
  const rulesOf = (/** @type {string} */ id) => all_rulesets.find(({ value }) => value === id);
  const { has = [], takes = [], text = "" } = rulesOf(ruleset) ?? {};
  const present = all_addons.filter(({ value }) => has.includes(value) || addons.includes(value));
  let wanted = { ruleset, addons }; // ahead of what is drawn, until the bridge answers

  /** @param {Partial<Console.Chosen>} changes */
  function choose(changes) {
    wanted = { ...wanted, ...changes };
    return onchoose(wanted);
  }

  /** Why it cannot be ticked or unticked, or "". @param {Console.AddonChoice} addon */
  function objection(addon) {
    if (has.includes(addon.value)) return "comes with this rule set";
    if (addons.includes(addon.value)) {
      const dependant = present.find(({ needs }) => needs.includes(addon.value));
      return dependant ? `needed by ${dependant.label}` : "";
    }
    const rival = present.find(
      ({ value, decides }) => addons.includes(value) && decides.some((what) => addon.decides.includes(what)),
    );
    if (rival) return `not with ${rival.label}`;
    const needed = all_addons.find((other) => addon.needs.includes(other.value) && !present.includes(other));
    return needed ? `needs ${needed.label}` : "";
  }

  /** @param {Console.AddonChoice} addon */
  function row(addon) {
    const why = objection(addon);
    const box = tick(addon.label, {
      checked: present.includes(addon),
      disabled: Boolean(why),
      onchange: () => choose({ addons: toggled(wanted.addons, addon.value) }),
    });
    return h("li", {}, box, h("p", { class: "quiet" }, addon.text, why && h("i", {}, ` (${why})`)));
  }

  const groups = [...new Set(all_rulesets.map(({ group }) => group))].map((label) =>
    h(
      "optgroup",
      { label },
      all_rulesets
        .filter(({ group }) => group === label)
        .map(({ value, label }) => h("option", { value, selected: value === ruleset }, label)),
    ),
  );
  /** @param {string} id */
  const chooseRules = (id) =>
    choose({ ruleset: id, addons: wanted.addons.filter((each) => rulesOf(id)?.takes.includes(each)) });
  const shown = all_addons.filter((addon) => present.includes(addon) || takes.includes(addon.value));
  return [
    field(
      "Rule set",
      h("select", { "data-key": "Rule set", onchange: (event) => chooseRules(event.target.value) }, groups),
    ),
    h(
      "details",
      { class: "addons", open: panel.isOpen, ontoggle: (event) => (panel.isOpen = event.target.open) },
      h("summary", { "data-key": "Add-ons" }, `Add-ons (${present.length})`),
      h("p", {}, text),
      h("ul", {}, shown.map(row)),
    ),
  ];
}
