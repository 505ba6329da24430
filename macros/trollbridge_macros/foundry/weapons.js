// An actor's weapons and natural attacks, as the profile tells them from its other items.

import { catalogue, say } from "./settings.js";
import { actorAt, valueAt } from "./sheets.js";

/**
 * As a profile's `where` has it.
 * @param {unknown} found
 * @param {boolean | string[]} wanted
 */
function fits(found, wanted) {
  if (typeof wanted === "boolean") return Boolean(found) === wanted;
  return [found ?? ""]
    .flat()
    .some((value) => wanted.includes(String(value)) || (wanted.includes("*") && value !== ""));
}

/**
 * @param {Actor | null} actor
 * @returns {Item[]}
 */
export function weaponsOf(actor) {
  const { types = [], where = {} } = catalogue().weapons ?? {};
  const isWeapon = (/** @type {Item} */ item) =>
    types.includes(item.type) &&
    Object.entries(where).every(([path, wanted]) => fits(valueAt(item, path), wanted));
  return actor?.isOwner ? actor.items.filter(isWeapon) : [];
}

/** @param {Item} weapon */
export function mayHurt(weapon) {
  const path = catalogue().weapons?.damage;
  return !path || /[1-9]|weapon/i.test(JSON.stringify(valueAt(weapon, path)));
}

/**
 * A box for the Attack dialog, if there is a choice to make.
 * @param {string} address
 * @param {string} picked an item's id
 */
export function weaponBox(address, picked = "") {
  const weapons = weaponsOf(actorAt(address));
  if (weapons.length < 2) return "";
  const options = weapons.map(({ id, name }) => new Option(name, id ?? "", id === picked).outerHTML);
  return `<div class="form-group"><label for="tb-item">${say("with")}</label><div class="form-fields">
    <select id="tb-item" name="tb-item"><option value="">${say("usualWeapon")}</option>${options.join("")}</select></div></div>`;
}
