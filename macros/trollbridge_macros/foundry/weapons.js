// Which of an actor's weapons or natural attacks it uses. The choice stays on the actor until the next is made.

import { Mistake } from "./dialogs.js";
import { ID } from "./settings.js";
import { actorAt, valueAt } from "./sheets.js";

/**
 * Those that are equipped, or all of them if none is.
 * @param {Actor | null} actor
 */
function ready(actor) {
  const weapons = actor?.isOwner ? actor.items.filter((item) => String(item.type) === "weapon") : [];
  const equipped = weapons.filter((item) => valueAt(item, "system.equipped"));
  return equipped.length ? equipped : weapons;
}

/**
 * A box for the Attack dialog, if there is a choice to make.
 * @param {string} address
 */
export function weaponBox(address) {
  const actor = actorAt(address);
  const weapons = ready(actor);
  if (weapons.length < 2) return "";
  const picked = actor?.getFlag(ID, "weapon");
  const options = weapons.map(({ id, name }) => new Option(name, id ?? "", id === picked).outerHTML);
  return `<div class="form-group"><label for="tb-item">With</label><div class="form-fields">
    <select id="tb-item" name="tb-item"><option value="">The usual</option>${options.join("")}</select></div></div>`;
}

/**
 * @param {string} address
 * @param {string} wanted an item's id or name
 */
export async function pickWeapon(address, wanted) {
  const actor = actorAt(address);
  const weapons = ready(actor);
  const weapon = weapons.find(({ id, name }) => id === wanted || name.toLowerCase() === wanted.toLowerCase());
  if (!weapon?.id) {
    const names = weapons.map(({ name }) => name).join(", ") || "none";
    throw new Mistake(`that token has no weapon called "${wanted}" ready. It has: ${names}.`);
  }
  await actor?.setFlag(ID, "weapon", weapon.id);
}
