// Carries out a result: check every operation, write them with the records last, then post the cards.

import { markCards, post } from "./chat.js";
import { isThrownFirst, throwDice } from "./dice-so-nice.js";
import { setEffects, setIcon } from "./effects.js";
import { ID, keepSave, reason, say, warn } from "./settings.js";
import { actorAt, combatantsOf, storedAt, tokenOf, trackerFor, valueAt } from "./sheets.js";

/** @type {Bridge.Operation[]} */
let writing = [];

/**
 * Whether a change that this page makes to an actor is part of a result, and so is not made by hand.
 * @param {Actor} actor
 */
export function isWriting(actor) {
  return writing.some(({ token }) => token === actor.uuid);
}

/**
 * @param {Actor} actor
 * @param {string} key an item's id, a dot, and a path
 */
function itemAndPath(actor, key) {
  const [id, ...path] = key.split(".");
  return { item: actor.items.get(id), path: path.join(".") };
}

/**
 * Sent even if they are what Foundry has stored, since a system may be showing other values.
 * @param {Actor} actor
 * @param {Record<string, unknown>} values by path
 */
function setValues(actor, values, isUndo = false) {
  // Hit points that an undo takes away are no blow, for which dnd5e would ask a save.
  const options = { [ID]: true, diff: false, ...(isUndo && { dnd5e: { concentrationCheck: false } }) };
  return actor.update(values, options);
}

/**
 * @typedef {object} Kind
 * @property {(actor: Actor, key: string) => unknown} [get] for the kinds that are checked and read back
 * @property {(actor: Actor, key: string, value: any, combat?: Combat) => Promise<unknown>} set
 */

/** @type {Record<string, Kind>} */
export const KINDS = {
  value: {
    get: storedAt,
    set: (actor, path, value) => setValues(actor, { [path]: value }),
  },
  record: {
    get: (actor) => actor.getFlag(ID, "record"),
    set: (actor, _key, record) => actor.setFlag(ID, "record", record),
  },
  item: {
    get(actor, key) {
      const { item, path } = itemAndPath(actor, key);
      return item && valueAt(item, path);
    },
    async set(actor, key, value) {
      const { item, path } = itemAndPath(actor, key);
      await item?.update({ [path]: value });
    },
  },
  icon: {
    set: setIcon,
  },
  effects: {
    set: (actor, _key, effects) => setEffects(actor, effects),
  },
  defeated: {
    async set(actor, _key, defeated, combat) {
      for (const combatant of combatantsOf(actor, combat ?? trackerFor(actor)))
        await combatant.update({ defeated });
    },
  },
  initiative: {
    async set(actor, key, initiative, combat) {
      if (key === "off") return leaveTracker(actor);
      if (initiative !== null && !combat) await joinTracker(actor);
      const tracker = combat ?? trackerFor(actor);
      for (const combatant of combatantsOf(actor, tracker)) {
        await combatant.update({ initiative, group: null }); // a group's number would hide its members'
      }
      if (initiative !== null) await tracker?.setFlag(ID, "ordered", true);
    },
  },
};

/** @param {Actor} actor */
async function joinTracker(actor) {
  if (combatantsOf(actor, trackerFor(actor)).length) return;
  const token = tokenOf(actor);
  if (token) await TokenDocument.createCombatants([token]);
}

/** @param {Actor} actor */
async function leaveTracker(actor) {
  for (const combatant of combatantsOf(actor, trackerFor(actor))) await combatant.delete();
}

/** Blank, null and absent are all one, and so are 5 and "5": a sheet may keep a number as text. */
function same(/** @type {unknown} */ one, /** @type {unknown} */ other) {
  return String(one ?? "") === String(other ?? "");
}

/** @param {Bridge.Operation} operation */
function clashes({ kind, token, key, expect, value, checked }) {
  if (!checked) return false;
  const actor = actorAt(token);
  if (!actor) return true;
  const found = KINDS[kind].get?.(actor, key);
  return !same(found, expect) && !same(found, value);
}

/**
 * Foundry drops a write to a derived field, or one that another module vetoes, without an error.
 * So each is read back.
 * @param {Bridge.Operation[]} operations one, or all of a token's values
 * @param {boolean} isUndo
 */
async function write(operations, isUndo) {
  const [first] = operations;
  const actor = actorAt(first.token);
  if (!actor) return;
  // A tab that the browser put to sleep may wake long after another has taken over.
  if (operations.some(clashes)) throw new Error(`${actor.name} changed meanwhile.`);
  const { get, set } = KINDS[first.kind];
  const before = operations.map(({ key }) => get?.(actor, key));
  if (isUndo && first.kind === "initiative" && first.key === "back") await joinTracker(actor);
  if (first.kind !== "value") await set(actor, first.key, first.value);
  else await setValues(actor, Object.fromEntries(operations.map(({ key, value }) => [key, value])), isUndo);
  const dropped = operations.find(
    ({ key, value }, at) =>
      before[at] !== undefined && !same(before[at], value) && same(get?.(actor, key), before[at]),
  );
  if (dropped) throw new Error(`Foundry did not let ${dropped.key || dropped.kind} change on ${actor.name}.`);
}

/**
 * Tokens are written side by side, because each write is a round trip to Foundry's server.
 * The tracker is one document, so its operations take turns.
 * A token's values go as one update, so that a game system sees one blow as one.
 * @param {Bridge.Operation[]} operations
 * @param {boolean} isUndo
 */
async function writeAll(operations, isUndo) {
  const writes = Map.groupBy(operations, ({ kind, token }, place) => (kind === "value" ? token : place));
  /** @type {Map<string, Promise<void>>} */
  const lanes = new Map();
  for (const together of writes.values()) {
    const lane = together[0].kind === "initiative" ? "tracker" : together[0].token;
    const earlier = lanes.get(lane) ?? Promise.resolve();
    lanes.set(
      lane,
      earlier.then(() => write(together, isUndo)),
    );
  }
  for (const outcome of await Promise.allSettled(lanes.values())) {
    if (outcome.status === "rejected") throw outcome.reason;
  }
}

/** @param {Bridge.Apply} apply */
export async function applyResult({ id, operations, posts, struck, closed, save }) {
  const thrown = operations.some(clashes) ? [] : posts.filter(isThrownFirst);
  await Promise.all(thrown.map(throwDice));
  const failed = operations.flatMap((operation, place) => (clashes(operation) ? [place] : []));
  if (failed.length) return { type: "conflict", id, operations: failed };
  try {
    writing = operations;
    const sheets = operations.filter(({ kind }) => kind !== "record");
    await Promise.all([writeAll(sheets, struck.length > 0), keepSave(save)]);
    await writeAll(
      operations.filter(({ kind }) => kind === "record"),
      struck.length > 0,
    );
  } catch (error) {
    return { type: "conflict", id, problem: reason(error) };
  } finally {
    writing = [];
  }
  try {
    await markCards(struck, closed);
    for (const card of posts) await post(card, thrown.includes(card));
  } catch (error) {
    // The tokens are right. A card that Foundry will never take must not hold up the fight.
    console.error(error);
    warn(say("notPosted", { reason: reason(error) }));
  }
  return { type: "done", id };
}
