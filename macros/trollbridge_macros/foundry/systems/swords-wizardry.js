// Swords & Wizardry.

import { ID } from "../settings.js";
import { valueAt } from "../sheets.js";
import { wrap } from "../wrapping.js";

function setUp() {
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
