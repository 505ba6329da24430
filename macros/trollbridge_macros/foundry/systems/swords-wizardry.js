// Swords & Wizardry.

import { ID } from "../settings.js";
import { attackWith, isAttack } from "../sheet-attacks.js";
import { catchBars, catchUpdates } from "../sheet-damage.js";
import { tokenOf, valueAt } from "../sheets.js";
import { wrap } from "../wrapping.js";

const MOST_REQUESTS = 100;

/**
 * A player's damage roll asks every GM's page to write it. Its request has an id, by which it counts once.
 * @type {{ requestId: string, target: string }[]}
 */
let requests = [];

/** @param {Actor} actor */
function fromCard(actor) {
  const request = requests.find(({ target }) => [actor.id, tokenOf(actor)?.id].includes(target));
  requests = requests.filter((other) => other !== request);
  return { isRolled: true, id: request && `card:${request.requestId}` };
}

function setUp() {
  catchBars();
  catchUpdates(fromCard);
  game.socket.on(`system.${game.system.id}`, (/** @type {any} */ request) => {
    if (/damage/.test(request?.operation)) requests = [...requests.slice(-MOST_REQUESTS), request];
  });

  wrap("Item", "roll", function (wrapped, ...rest) {
    const bySystem = () => wrapped(...rest);
    return isAttack(this) ? attackWith(this, bySystem, Boolean(valueAt(this, "system.missile"))) : bySystem();
  });

  // The system keeps its two scales of AC in step only if the new number is not the one shown, as it may be with a wound.
  Hooks.on("preUpdateActor", (_actor, changes, options) => {
    const aac = valueAt(changes, "system.aac.value");
    if (ID in options && aac !== null)
      foundry.utils.setProperty(changes, "system.ac.value", 19 - Number(aac));
  });

  // The system rolls for sides at each change of round. It is not told of one while the order is ours.
  wrap("Combat", "combatTurn", function (wrapped, changes, ...rest) {
    const told = { ...changes };
    if (this.getFlag(ID, "ordered")) delete told.round;
    return wrapped(told, ...rest);
  });
}

export default { setUp };
