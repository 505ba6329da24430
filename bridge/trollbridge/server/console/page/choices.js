// The choice of a rule set and its add-ons.

import { chooser, h, tick } from "./dom.js";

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
