// A weapon rolled from the sheet, at a target, is an Attack with that weapon.

import { click } from "./clicks.js";
import { targeted } from "./scene.js";
import { actionCalled } from "./settings.js";
import { followsRules } from "./sheet-damage.js";
import { actorAt } from "./sheets.js";
import { mayHurt, weaponsOf } from "./weapons.js";

/**
 * One with no dice, such as a gaze, is left to the system, whose card tells what it does.
 * @param {Item | undefined} item
 * @returns {item is Item}
 */
export function isAttack(item) {
  const actor = actorAt(item?.actor?.uuid ?? "");
  const isAimed = targeted().some((target) => target !== actor?.uuid);
  const isWeapon = weaponsOf(actor).some((weapon) => weapon === item && mayHurt(weapon));
  return isAimed && isWeapon && followsRules() && Boolean(actionCalled("attack"));
}

/**
 * Each target is attacked in turn, as the systems themselves do it.
 * @param {Item} item
 * @param {() => unknown} bySystem for when the bridge turns out to be away
 * @param {boolean} isFromAfar
 */
export async function attackWith(item, bySystem, isFromAfar) {
  // A monster's rock or spit is what it is, but a character's dagger can be used either way.
  const options = { thrown: isFromAfar && String(item.actor?.type) === "character" };
  const actor = item.actor?.uuid;
  for (const [place, target] of targeted()
    .filter((address) => address !== actor)
    .entries()) {
    const otherwise = place ? undefined : bySystem;
    if (!(await click("attack", { actor, targets: [target], item: item.id ?? "", options, otherwise })))
      return;
  }
}
