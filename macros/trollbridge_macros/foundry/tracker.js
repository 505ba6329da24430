// The combat tracker ticks clocks. The bridge counts each turn once, however often it is told of it.

import { submitAutomatic } from "./relay.js";
import { addresses, roundOf } from "./scene.js";
import { ID } from "./settings.js";

// Some systems clear or reroll initiative as a round begins. Ours is put back once they have gone quiet.
const SETTLING_TIME = 400;

/**
 * Where a tracker stands, and whose turns in that round the bridge has been told of.
 * @typedef {{ round: number, current?: Combatant | null, started: Set<Combatant>, ended: Set<Combatant> }} Place
 */

/** @type {Map<Combat, Place>} */
const places = new Map();
/** @type {{ combat: Combat, round: number, timer: number } | null} */
let unsettled = null;
/** @type {Combat | null} Until a new round is in order, it is not known whose turn starts. */
let reordering = null;

export function watchTracker() {
  for (const combat of game.combats) onStep(combat);
  // Not `combatTurnChange`, which a system that replaces the tracker may never fire.
  Hooks.on("updateCombat", onStep);
  Hooks.on("updateCombatant", () => unsettled && reorderSoon(unsettled.combat, unsettled.round));
  Hooks.on("deleteCombat", onEnd);
}

/** @param {Combat} combat */
function onStep(combat) {
  const was = places.get(combat);
  const turn = combat.turn ?? 0;
  const { started, ended } = was?.round === combat.round ? was : { started: new Set(), ended: new Set() };
  const place = { round: combat.round, current: combat.combatant, started, ended };
  places.set(combat, place);
  if (!was || combat.round < was.round) {
    for (const combatant of combat.turns.slice(0, turn)) ended.add(combatant);
  } else if (combat.round > was.round) {
    // Whoever the tracker skipped has had a turn all the same.
    endTurns(combat, was, combat.turns);
    endTurns(combat, place, combat.turns.slice(0, turn));
    if (was.round && combat.getFlag(ID, "ordered")) reorderSoon(combat);
  } else if (was.current) {
    const from = combat.turns.findIndex((combatant) => combatant.id === was.current?.id);
    // Turns that are stepped back over will end again, in case one was refused or undone.
    for (const combatant of from > turn ? combat.turns.slice(turn, from) : []) ended.delete(combatant);
    for (const combatant of from > turn ? combat.turns.slice(turn + 1) : []) started.delete(combatant);
    endTurns(combat, place, combat.turns.slice(from < 0 ? turn : from, turn));
  }
  if (unsettled?.combat !== combat && reordering !== combat) startTurn(combat);
}

/** @param {Combat} combat */
function startTurn(combat) {
  const place = places.get(combat);
  if (place && combat.combatant) tell(combat, place.round, "start-turn", combat.combatant, place.started);
}

/**
 * @param {Combat} combat
 * @param {Place} place
 * @param {Combatant[]} combatants
 */
function endTurns(combat, { round, started, ended }, combatants) {
  for (const combatant of combatants.filter((combatant) => !ended.has(combatant))) {
    tell(combat, round, "start-turn", combatant, started);
    tell(combat, round, "end-turn", combatant, ended);
  }
}

/**
 * @param {Combat} combat
 * @param {number} round
 * @param {string} action
 * @param {Combatant} combatant
 * @param {Set<Combatant>} told
 */
function tell(combat, round, action, combatant, told) {
  const [actor] = addresses([combatant]);
  if (!round || !actor || told.has(combatant)) return;
  told.add(combatant);
  const mark = roundOf(combat, round);
  const step = `${mark}:${combat._stats.modifiedTime}`; // Foundry's server sets it, so it is the same on every page
  const company = addresses(combat.combatants);
  submitAutomatic({ id: `${action}:${step}:${actor}`, action, actor, company, round: mark });
}

/** @param {Combat} combat */
function reorderSoon(combat, round = combat.round) {
  clearTimeout(unsettled?.timer);
  unsettled = { combat, round, timer: window.setTimeout(reorder, SETTLING_TIME, combat, round) };
}

/**
 * @param {Combat} combat
 * @param {number} begun the round that had just begun, which the GM may have stepped back from since
 */
async function reorder(combat, begun) {
  unsettled = null;
  if (places.get(combat)?.round !== begun) return;
  reordering = combat;
  const targets = addresses(combat.combatants);
  const refresh = combat.combatants.some(({ initiative }) => initiative !== null);
  const round = roundOf(combat);
  await submitAutomatic({ id: `order:${round}`, action: "initiative", targets, options: { refresh }, round });

  // Foundry keeps the turn with whoever had it, who may no longer be first.
  const isSkipped = (/** @type {Combatant} */ { isDefeated }) =>
    Boolean(combat.settings.skipDefeated) && isDefeated;
  const place = places.get(combat);
  const first = combat.turns.findIndex((combatant) => !isSkipped(combatant));
  const isUntouched = place?.round === begun && [...place.ended].every(isSkipped);
  if (isUntouched && first >= 0) await combat.update({ turn: first });
  reordering = null;
  startTurn(combat);
}

/** @param {Combat} combat */
function onEnd(combat) {
  places.delete(combat);
  const targets = addresses(combat.combatants);
  if (combat.started && targets.length)
    submitAutomatic({ id: `end:${combat.id}`, action: "end-fight", targets });
}
