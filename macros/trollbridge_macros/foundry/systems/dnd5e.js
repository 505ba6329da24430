// D&D Fifth Edition. The system rolls, so that its features and other modules still work. We take the damage.

import { noteFall } from "../falls.js";
import { catalogue } from "../settings.js";
import { catchUpdates, isForRules, take } from "../sheet-damage.js";
import { actorAt, hitPoints, valueAt } from "../sheets.js";

const HP = "system.attributes.hp";

/**
 * The parts of each blow, by the options of the call that applies it.
 * @type {WeakMap<object, { value: number, type?: string, properties?: Set<string> }[]>}
 */
const partsOf = new WeakMap();

/**
 * What the system's card knows of a blow.
 * @param {any} options of `applyDamage`
 */
function fromCard(options) {
  const message = options.originatingMessage ?? options.origin;
  const rolls = /** @type {any[]} */ (message?.rolls ?? []);
  const parts = (partsOf.get(options) ?? []).filter(({ value }) => value > 0);
  const faces = rolls
    .flatMap((roll) => roll.dice)
    .flatMap((die) => die.values.map((/** @type {number} */ face) => ({ face, sides: die.faces })));
  const type = parts.find((part) => catalogue().damage_types?.includes(part.type ?? ""))?.type;
  const attacker = actorAt(message?.getAssociatedActor?.()?.uuid ?? "");
  return {
    isRolled: rolls.length > 0,
    message: message?.id,
    attacker: attacker?.isOwner ? attacker.uuid : "",
    options: {
      ...(type && { type }),
      magical: parts.some(({ properties }) => properties?.has("mgc")),
      critical: rolls.some(({ isCritical }) => isCritical),
      quality:
        Number(faces.every(({ face, sides }) => face === sides)) -
        Number(faces.every(({ face }) => face === 1)),
    },
  };
}

/**
 * Cards and bars both come here, with resistances counted.
 * @param {Actor} actor
 * @param {number} amount
 * @param {Record<string, number>} updates
 * @param {object} options
 */
function onApplyDamage(actor, amount, updates, options) {
  const temporary = hitPoints(actor, "temp_hp") || 0;
  const movesMaximum = (updates[`${HP}.tempmax`] ?? 0) !== (valueAt(actor._source, `${HP}.tempmax`) ?? 0);
  if (isForRules(actor, amount) && !movesMaximum && !(updates[`${HP}.temp`] > temporary)) {
    take(actor, { amount, ...fromCard(options) }, () => /** @type {any} */ (actor).applyDamage(amount));
    return false;
  }
  // Hit points stop at 0, so a hit there changes nothing that an update would show.
  if (hitPoints(actor) <= 0 && amount > temporary) noteFall(actor, { again: true });
  return true;
}

function setUp() {
  catchUpdates();
  Hooks.on("dnd5e.calculateDamage", (_actor, parts, options) => void partsOf.set(options, parts));
  Hooks.on("dnd5e.preApplyDamage", onApplyDamage);
}

export default { setUp, listsEffects: true };
