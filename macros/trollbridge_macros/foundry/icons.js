// An icon put on or taken off by hand starts or ends a wound. The bridge is told at once, so that the wound's
// own effect follows.

import { isWriting } from "./operations.js";
import { tellOfIcons } from "./relay.js";
import { ID, say, warn } from "./settings.js";

// dnd5e adds prone to unconscious, and it and some modules mark whoever reaches 0 hit points.
const ADDED_BY_SYSTEMS = ["dead", "unconscious", "prone"];

/**
 * @param {ActiveEffect} effect
 * @param {unknown} _options
 * @param {string} userId
 */
function onEffect(effect, _options, userId) {
  const actor = effect.parent;
  const isIcon = actor instanceof Actor && effect.statuses.size > 0;
  if (isIcon && userId === game.user.id && !isWriting(actor)) tellOfIcons(actor);
}

/**
 * While a result is written, the rules alone say who has fallen. Any other icon would be taken for the GM's, and
 * would outlast an undo.
 * @param {ActiveEffect} effect
 * @param {unknown} _data
 * @param {object} options
 */
function isAllowed(effect, _data, options) {
  const isUnasked = effect.parent instanceof Actor && isWriting(effect.parent) && !(ID in options);
  return !(isUnasked && ADDED_BY_SYSTEMS.some((id) => effect.statuses.has(id)));
}

/**
 * The bridge takes a wound's penalty off the sheet's number as it reads, so the penalty must stay on until then.
 * @param {ActiveEffect} effect
 */
function mayBeLifted(effect) {
  const wound = effect.getFlag(ID, "wound");
  const isNeeded = wound && Object.keys(JSON.parse(wound).adds).length > 0;
  if (!isNeeded || !(effect.parent instanceof Actor) || isWriting(effect.parent)) return true;
  warn(say("isWound"));
  return false;
}

export function watchIcons() {
  Hooks.on("preDeleteActiveEffect", mayBeLifted);
  Hooks.on("preUpdateActiveEffect", (effect, changes) => !changes.disabled || mayBeLifted(effect));
  Hooks.on("preCreateActiveEffect", isAllowed);
  Hooks.on("createActiveEffect", onEffect);
  Hooks.on("deleteActiveEffect", onEffect);
}
