// What a profile cannot say of a game system: where its own code must be caught.

import { fitOse } from "./ose.js";
import { fitSwordsWizardry } from "./swords-wizardry.js";

/** @type {Record<string, () => void>} */
const FITTINGS = { ose: fitOse, "swords-wizardry": fitSwordsWizardry };

export function fitSystem() {
  FITTINGS[game.system.id.replace(/-dev$/, "")]?.();
}
