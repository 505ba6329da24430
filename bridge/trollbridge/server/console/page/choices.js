// The choice of a rule set and its add-ons.

import { chooser, h, tick } from "./dom.js";

/**
 * What House rules and Duel odds are showing. While it is empty, the bridge chooses.
 * @type {Partial<Console.Chosen>}
 */
export const studied = {};

/** @param {Console.OfRules} rules @param {(chosen: Console.Chosen) => unknown} onchoose */
export function ruleChoosers({ ruleset, addons, all_rulesets, all_addons }, onchoose) {
  const ticks = all_addons.map(({ value, label }) => {
    const checked = addons.includes(value);
    const toggled = checked ? addons.filter((addon) => addon !== value) : [...addons, value];
    return tick(label, { checked, onchange: () => onchoose({ ruleset, addons: toggled }) });
  });
  return [
    chooser("Rule set", all_rulesets, ruleset, (ruleset) => onchoose({ ruleset, addons })),
    h("fieldset", {}, h("legend", {}, "Add-ons"), ticks),
  ];
}
