// Damage from the game system's own sheet counts too. Only the page on which it is dealt knows what the hit
// points were before, so that page tells the GMs' pages.

import { shared, submitAutomatic } from "./relay.js";
import { roundOf } from "./scene.js";
import { ID, catalogue } from "./settings.js";
import { actorAt, valueAt } from "./sheets.js";

/** @type {Map<string, number>} */
const beforeUpdate = new Map();

const tellOfFall = shared("fall", ({ address, again, mark }, sender) => {
  const setting = game.settings.get(ID, "sheetDamage");
  if (setting === "ignore" || !actorAt(String(address))?.testUserPermission(sender, "OWNER")) return;
  submitAutomatic({
    action: "at-zero",
    targets: [address],
    options: { ask: setting === "offer", again: Boolean(again) },
    round: roundOf(game.combat),
    once: `fall:${sender.id}:${String(mark).slice(0, 16)}`,
  });
});

/**
 * @param {Actor} actor
 * @param {boolean} again
 */
function fall(actor, again) {
  tellOfFall({ address: actor.uuid, again, mark: foundry.utils.randomID() });
}

/**
 * NaN if the sheet has none. That is neither above 0 nor at it.
 * @param {Actor} actor
 */
function hitPoints(actor) {
  const values = (catalogue().homes.hp ?? []).map((path) => valueAt(actor, path));
  return parseFloat(String(values.find((value) => value !== null)));
}

export function watchSheetDamage() {
  Hooks.on("preUpdateActor", (actor, changes, options) => {
    const isOfHitPoints = catalogue().homes.hp?.some((path) => valueAt(changes, path) !== null);
    if (isOfHitPoints && !(ID in options)) beforeUpdate.set(actor.uuid, hitPoints(actor));
    else beforeUpdate.delete(actor.uuid);
  });

  Hooks.on("updateActor", (actor, _changes, _options, userId) => {
    const before = beforeUpdate.get(actor.uuid);
    if (userId !== game.user.id || before === undefined) return;
    beforeUpdate.delete(actor.uuid);
    const now = hitPoints(actor);
    if (now <= 0 && now < before) fall(actor, before <= 0);
  });

  // dnd5e's hit points stop at 0, so a hit there changes nothing that an update would show.
  Hooks.on("dnd5e.preApplyDamage", (actor, amount) => {
    const cushion = Number(valueAt(actor, "system.attributes.hp.temp"));
    if (hitPoints(actor) <= 0 && amount > cushion) fall(actor, true);
  });
}
