// Old-School Essentials.

import { ID } from "../settings.js";
import { wrap } from "../wrapping.js";

function setUp() {
  // The system counts anyone at 0 hit points as defeated. Once the rules have had a say, only the dead are.
  wrap("Combatant", "isDefeated", function (wrapped) {
    const { actor } = this;
    if (!actor?.getFlag(ID, "record")) return wrapped();
    return this.defeated || actor.statuses.has(CONFIG.specialStatusEffects.DEFEATED);
  });
}

export default { setUp };
