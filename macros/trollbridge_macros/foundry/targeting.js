// Reads the selection and the targets as an action's form says to.

import { Mistake } from "./dialogs.js";
import { addresses, company, selected, targeted, wounded } from "./scene.js";
import { say } from "./settings.js";
import { actorAt } from "./sheets.js";

/** The selected tokens, or else the user's own character. */
export function own() {
  const { character } = game.user;
  return selected().length || !character ? selected() : [character.uuid];
}

/**
 * Targets linger after an attack, so they count only for what is aimed at someone. With one of the players'
 * tokens selected and others of theirs targeted, though, these are its followers.
 * @param {Bridge.Action} action
 */
function isAimed({ whom, aimed }) {
  if (whom !== "follower") return aimed;
  const isPair = selected().length === 1 && targeted().some((target) => target !== selected()[0]);
  return isPair && [...selected(), ...targeted()].every((address) => actorAt(address)?.hasPlayerOwner);
}

/** @param {Bridge.Action} action */
export function chooseActors(action) {
  const { label, actor, helper, mob } = action;
  const chosen = own();
  if (!actor) return helper && isAimed(action) && chosen.length === 1 && targeted().length ? chosen : [];
  if (chosen.length === 1 || (mob && chosen.length)) return chosen;
  throw new Mistake(mob ? say("needsActors", { label }) : say("needsActor", { label }));
}

/** @param {Bridge.Action} action */
export function chooseTargets(action) {
  if (action.targets === "none") return [];
  if (action.targets === "everyone") return everyone(action);
  if (action.actor) return targeted();
  const [first, second] = isAimed(action) ? [targeted(), own()] : [own(), targeted()];
  return first.length ? first : second;
}

/** @param {Bridge.Action} action */
function everyone({ narrows, unpicked }) {
  if (!game.user.isGM || (narrows && own().length >= narrows)) return own();
  return unpicked === "fight" ? company() : addresses([...company(), ...wounded()]);
}
