// An icon put on or taken off by hand starts or ends a wound. The bridge is told at once, so that the wound's
// own effect follows.

import { isWriting } from "./operations.js";
import { byHand } from "./relay.js";

const tellOfIcon = byHand("icon", () => ({ action: "follow" }));

/**
 * @param {ActiveEffect} effect
 * @param {unknown} _options
 * @param {string} userId
 */
function onEffect(effect, _options, userId) {
  const actor = effect.parent;
  const isIcon = actor instanceof Actor && effect.statuses.size > 0;
  if (isIcon && userId === game.user.id && !isWriting(actor)) tellOfIcon(actor);
}

export function watchIcons() {
  Hooks.on("createActiveEffect", onEffect);
  Hooks.on("deleteActiveEffect", onEffect);
}
