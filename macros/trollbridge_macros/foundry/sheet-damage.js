// Damage from the game system's own sheet counts too. Only the page on which it is dealt knows what the hit
// points were before, so that page tells the GMs' pages.

import { isWriting } from "./operations.js";
import { byHand } from "./relay.js";
import { ID, catalogue } from "./settings.js";
import { valueAt } from "./sheets.js";

/** @type {Map<string, number>} */
const beforeUpdate = new Map();

const tellOfFall = byHand("fall", ({ again }) => {
  const setting = game.settings.get(ID, "sheetDamage");
  if (setting === "ignore") return null;
  return { action: "at-zero", options: { ask: setting === "offer", again: Boolean(again) } };
});

/**
 * NaN if the sheet has none. That is neither above 0 nor at it.
 * @param {Actor} actor
 */
function hitPoints(actor) {
  const values = (catalogue().homes.hp ?? []).map((path) => valueAt(actor, path));
  return parseFloat(String(values.find((value) => value !== null)));
}

export function watchSheetDamage() {
  Hooks.on("preUpdateActor", (actor, changes) => {
    const isOfHitPoints = catalogue().homes.hp?.some((path) => valueAt(changes, path) !== null);
    if (isOfHitPoints && !isWriting(actor)) beforeUpdate.set(actor.uuid, hitPoints(actor));
    else beforeUpdate.delete(actor.uuid);
  });

  Hooks.on("updateActor", (actor, _changes, _options, userId) => {
    const before = beforeUpdate.get(actor.uuid);
    if (userId !== game.user.id || before === undefined) return;
    beforeUpdate.delete(actor.uuid);
    const now = hitPoints(actor);
    if (now <= 0 && now < before) tellOfFall(actor, { again: before <= 0 });
  });

  // dnd5e's hit points stop at 0, so a hit there changes nothing that an update would show.
  Hooks.on("dnd5e.preApplyDamage", (actor, amount) => {
    const cushion = Number(valueAt(actor, "system.attributes.hp.temp"));
    if (hitPoints(actor) <= 0 && amount > cushion) tellOfFall(actor, { again: true });
  });
}
