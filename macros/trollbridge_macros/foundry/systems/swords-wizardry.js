// Swords & Wizardry.

import { ID } from "../settings.js";
import { wrap } from "../wrapping.js";

export function fitSwordsWizardry() {
  // The system rolls for sides at each change of round. It is not told of one while the order is ours.
  wrap("Combat", "combatTurn", function (wrapped, changes, ...rest) {
    const told = { ...changes };
    if (this.getFlag(ID, "ordered")) delete told.round;
    return wrapped(told, ...rest);
  });
}
