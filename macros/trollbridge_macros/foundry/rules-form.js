// Set up's tick-boxes: only those that fit the rule set are shown, and two that clash cannot both be ticked.

import { say } from "./settings.js";

/** @typedef {{ value: string, label: string, decides: string[], needs: string[] }} Addon */

/** @param {HTMLElement} dialog */
export function keepInStep(dialog) {
  const list = /** @type {HTMLSelectElement} */ (dialog.querySelector("[name=ruleset]"));
  const boxes = /** @type {HTMLInputElement[]} */ ([...dialog.querySelectorAll("[data-addon]")]);
  /** @type {Map<HTMLInputElement, Addon>} */
  const addons = new Map(boxes.map((box) => [box, JSON.parse(box.dataset.addon ?? "")]));

  function update() {
    const { text, has, takes } = JSON.parse(list.selectedOptions[0].dataset.rules ?? "");
    /** @type {HTMLElement} */ (dialog.querySelector(".tb-about")).textContent = text;
    // A box that was ticked only because the last rule set came with it is not the GM's choice.
    const ticked = [...addons]
      .filter(([box, { value }]) => box.checked && !box.disabled && takes.includes(value))
      .map(([, addon]) => addon);
    const present = [...has, ...ticked.map(({ value }) => value)];
    for (const [box, addon] of addons) {
      const isIncluded = has.includes(addon.value);
      const why = isIncluded
        ? say("setUp.included")
        : objection(addon, ticked, present, [...addons.values()]);
      const row = /** @type {HTMLElement} */ (box.closest("label"));
      row.hidden = !isIncluded && !takes.includes(addon.value);
      box.checked = isIncluded || (ticked.includes(addon) && !why);
      box.disabled = row.hidden || Boolean(why);
      /** @type {HTMLElement} */ (row.querySelector("i")).textContent = why;
    }
  }

  dialog.addEventListener("change", update);
  update();
}

/**
 * Why it cannot be ticked, or "".
 * @param {Addon} addon
 * @param {Addon[]} ticked
 * @param {string[]} present those and the rule set's own, by id
 * @param {Addon[]} all
 */
function objection(addon, ticked, present, all) {
  const rival = ticked.find(
    (other) => other !== addon && other.decides.some((what) => addon.decides.includes(what)),
  );
  if (rival) return say("setUp.clashes", { name: rival.label });
  const needed = all.find(({ value }) => addon.needs.includes(value) && !present.includes(value));
  return needed ? say("setUp.needs", { name: needed.label }) : "";
}

/** The add-ons that the GM has ticked. @param {Bridge.Options} values */
export function tickedAddons(values) {
  return Object.keys(values)
    .filter((name) => name.startsWith("addon:") && values[name])
    .map((name) => name.replace("addon:", ""));
}
