// Old-School Essentials.

import { ID } from "../settings.js";
import { attackWith, isAttack } from "../sheet-attacks.js";
import { catchBars, catchUpdates, take } from "../sheet-damage.js";
import { wrap } from "../wrapping.js";

function setUp() {
  catchBars();
  catchUpdates();

  // A card's damage or healing.
  wrap("Actor", "applyDamage", function (wrapped, written = 0, multiplier = 1, ...rest) {
    const amount = Math.floor(parseInt(written, 10) * multiplier);
    return take(this, { amount, isRolled: true }, () => wrapped(written, multiplier, ...rest));
  });

  // Every weapon's roll comes here, once the system has asked whether it is thrown.
  wrap("Actor", "targetAttack", function (wrapped, roll, range, ...rest) {
    const [item, bySystem] = [this.items.get(roll.item?._id), () => wrapped(roll, range, ...rest)];
    return isAttack(item) ? attackWith(item, bySystem, range === "missile") : bySystem();
  });

  // The system counts anyone at 0 hit points as defeated. Once the rules have had a say, only the dead are.
  wrap("Combatant", "isDefeated", function (wrapped) {
    const { actor } = this;
    if (!actor?.getFlag(ID, "record")) return wrapped();
    return this.defeated || actor.statuses.has(CONFIG.specialStatusEffects.DEFEATED);
  });
}

export default { setUp, settings: { initiative: "individual", rerollInitiative: "keep" } };
