// What a profile cannot say of a game system: where its own code must be caught.

import { catchBars, catchUpdates } from "../sheet-damage.js";
import basicFantasy from "./basic-fantasy.js";
import dnd5e from "./dnd5e.js";
import ose from "./ose.js";
import swordsWizardry from "./swords-wizardry.js";

/**
 * @typedef {object} Fitting
 * @property {() => void} setUp once the system has named its classes
 * @property {Record<string, string>} [settings] those of its own that Set up offers to set
 * @property {boolean} [listsEffects] its sheets show wounds already
 */

/** @type {Record<string, Fitting>} */
const FITTINGS = { basicfantasyrpg: basicFantasy, dnd5e, ose, "swords-wizardry": swordsWizardry };

/** @type {Fitting} */
const PLAIN = {
  setUp() {
    catchBars();
    catchUpdates();
  },
};

export function fitting() {
  return FITTINGS[game.system.id.replace(/-dev$/, "")] ?? PLAIN;
}
