// Damage and healing from a card, a token's bar or the sheet's own box go through the rules before hit points move.
// Hooks cannot wait, so the system is stopped, and is given its turn again if the bridge turns out to be away.

import { sendClick } from "./clicks.js";
import { noteFall } from "./falls.js";
import { isServed } from "./relay.js";
import { ID, actionCalled } from "./settings.js";
import { hitPoints, homeOf, tokenOf, valueAt } from "./sheets.js";
import { wrap } from "./wrapping.js";

/**
 * @typedef {object} Blow
 * @property {number} amount healing is less than 0
 * @property {boolean} [isRolled] it comes from a card, so healing is taken to be a spell or a potion
 * @property {Bridge.Options} [options] what else the system knows of damage
 * @property {string} [attacker] an address
 * @property {string} [message] the id of the chat message that rolled it
 * @property {string} [id] the click's, if several GMs' pages will each send it
 */

/** @type {Set<Actor>} */
const leftToSystem = new Set();

/** Whether what is done on a sheet goes to the bridge just now. */
export function followsRules() {
  return game.settings.get(ID, "sheetDamage") === "rules" && isServed();
}

/** @param {Actor} actor */
function isDead(actor) {
  return actor.statuses.has(CONFIG.specialStatusEffects.DEFEATED);
}

/**
 * A sheet with no token is being filled in, not fought with.
 * midi-qol keeps its own account of hit points, and writes it again from its card, which would count twice.
 * @param {Actor} actor
 * @param {number} amount
 */
export function isForRules(actor, amount) {
  const isAmount = Number.isInteger(amount) && (amount < 0 || (amount > 0 && !isDead(actor)));
  const isInPlay = Boolean(tokenOf(actor)) && actor.isOwner && !Number.isNaN(hitPoints(actor));
  const isLeft = leftToSystem.has(actor) || game.modules.get("midi-qol")?.active;
  return (
    isAmount && isInPlay && !isLeft && followsRules() && Boolean(actionCalled(amount > 0 ? "damage" : "heal"))
  );
}

/**
 * Hands a blow to the rules, or else to the system.
 * @param {Actor} actor
 * @param {Blow} blow
 * @param {() => Promise<unknown>} bySystem
 */
export async function take(
  actor,
  { amount, isRolled = false, options = {}, attacker = "", message, id },
  bySystem,
) {
  const otherwise = () => leave(actor, amount, bySystem);
  if (!isForRules(actor, amount)) return otherwise();
  const cast = { actors: [attacker].filter(Boolean), targets: [actor.uuid] };
  const wishes = { id, message, otherwise, again: true };
  if (amount > 0) {
    await sendClick("damage", cast, { ...wishes, options: { ...options, amount, final: true } });
  } else {
    // A player's character comes back from the dead only by Remove wound or Undo.
    const revive = game.user.isGM && isDead(actor) && !actor.hasPlayerOwner;
    await sendClick("heal", cast, { ...wishes, options: { amount: -amount, magical: isRolled, revive } });
  }
  return actor;
}

/**
 * @param {Actor} actor
 * @param {number} amount
 * @param {() => Promise<unknown>} bySystem
 */
async function leave(actor, amount, bySystem) {
  const before = hitPoints(actor);
  leftToSystem.add(actor);
  const outcome = await bySystem().finally(() => leftToSystem.delete(actor));
  // Where hit points stop at 0, a hit there changes nothing that an update would show.
  if (amount > 0 && before <= 0 && hitPoints(actor) === before) await noteFall(actor, { again: true });
  return outcome;
}

/** The bar holds a change to 0 and the maximum, so its amount is caught before that. */
export function catchBars() {
  wrap("Actor", "modifyTokenAttribute", function (wrapped, attribute, value, isDelta, ...rest) {
    const bySystem = async () => wrapped(attribute, value, isDelta, ...rest);
    const isOfHitPoints = [`system.${attribute}`, `system.${attribute}.value`].includes(homeOf(this, "hp"));
    if (!isOfHitPoints || (!isDelta && isEdit(this, {}, value))) return bySystem();
    return take(this, { amount: isDelta ? -value : hitPoints(this) - value }, bySystem);
  });
}

/**
 * Whether an update sets the sheet up, and is no blow: a new maximum, say, or a number typed past the old one.
 * @param {Actor} actor
 * @param {Record<string, unknown>} others what it sends besides hit points, by path. A sheet sends all of its boxes
 * @param {number} wanted
 */
function isEdit(actor, others, wanted) {
  const box = homeOf(actor, "hp").replace(/[^.]*$/, "");
  const isNew = (/** @type {string} */ path) =>
    [actor, actor._source].every((held) => String(valueAt(held, path) || "") !== String(others[path] || ""));
  const paths = Object.keys(others);
  const [now, most] = [hitPoints(actor), hitPoints(actor, "max_hp")];
  return (
    paths.some((path) => (path.startsWith(box) || path === homeOf(actor, "max_hp")) && isNew(path)) ||
    !most ||
    Math.max(now, paths.length ? wanted : 0) > most ||
    (wanted < now && hitPoints(actor, "temp_hp") > 0) // Damage would take those first
  );
}

/**
 * Any other write of hit points: from the sheet's box, or from a card that has no method of its own.
 * @param {(actor: Actor) => Partial<Blow>} [fromCard] what the system knows of a write of hit points alone
 */
export function catchUpdates(fromCard) {
  Hooks.on("preUpdateActor", (actor, changes, /** @type {Record<string, unknown>} */ options) => {
    if (options.diff === false || options.isRest || options.isAdvancement) return; // ours, an import, or dnd5e's own
    const path = homeOf(actor, "hp");
    const { [path]: typed, ...others } = /** @type {Record<string, unknown>} */ (
      foundry.utils.flattenObject(changes)
    );
    delete others._id;
    const wanted = parseFloat(String(typed));
    const amount = hitPoints(actor) - wanted;
    if (!isForRules(actor, amount) || isEdit(actor, others, wanted)) return;

    foundry.utils.deleteProperty(/** @type {Record<string, unknown>} */ (changes), path);
    actor.render(); // else the box keeps what was typed, and sends it again with the next edit
    const known = Object.keys(others).length ? {} : fromCard?.(actor);
    take(actor, { amount, ...known }, () => actor.update({ [path]: hitPoints(actor) - amount }));
  });
}
