// From a macro or a card's button to a click: the tokens, the options, and the roll mode.

import { Mistake, ask, paragraph } from "./dialogs.js";
import { choicesFor, submit } from "./relay.js";
import { addresses, beside, company, feetBetween } from "./scene.js";
import { actionCalled, catalogue, say, warn } from "./settings.js";
import { actorAt, nameOf } from "./sheets.js";
import { chooseActors, chooseTargets, own } from "./targeting.js";
import { weaponBox } from "./weapons.js";

/**
 * @typedef {object} Wishes
 * @property {import("./scene.js").Someone} [actor] instead of the selected token
 * @property {import("./scene.js").Someone[]} [actors] the same, for an action that a mob can take
 * @property {import("./scene.js").Someone[]} [targets] instead of the targeted tokens
 * @property {Bridge.Options} [options]
 * @property {string} [item] the name of the weapon or natural attack on the actor's sheet
 * @property {boolean} [dialog] whether to open the options; by default, when Shift is held or one is needed
 * @property {boolean} [again] it is meant, though the same click was made a moment ago
 * @property {string} [dice] for a GM: dice rolled at the table, such as "attack 17; damage 3 4"
 * @property {boolean} [secret] keep the card from the other players
 * @property {string} [id] this and the rest are for clicks that come from the game system's own sheets and cards
 * @property {string} [message] the id of the chat message that rolled the amount
 * @property {() => unknown} [otherwise] what to do if the bridge is away
 *
 * @typedef {{ actors: string[], targets: string[] }} Cast
 */

const MOST_NAMES = 8;

function rollMode() {
  const setting = game.release.generation >= 14 ? "messageMode" : "rollMode";
  return String(game.settings.get("core", /** @type {"rollMode"} */ (setting)));
}

function isShiftHeld() {
  return game.keyboard.downKeys.has("ShiftLeft") || game.keyboard.downKeys.has("ShiftRight");
}

/** @param {Cast} cast */
function describe({ actors, targets }) {
  const named = (/** @type {string[]} */ tokens) =>
    tokens.length > MOST_NAMES
      ? say("tokens", { count: tokens.length })
      : tokens.map(actorAt).map(nameOf).join(", ");
  return [actors, targets].map(named).filter(Boolean).join(" → ");
}

/**
 * Cuts a dialog's lists down to what is open to the actor. One with nothing left stays whole, as for a scroll.
 * @param {HTMLElement} dialog
 * @param {Bridge.Choices[string]} lists
 */
function narrow(dialog, lists = {}) {
  for (const [id, choices] of Object.entries(lists)) {
    const options = choices.map(({ value, label }) => new Option(label, value));
    if (options.length > 1) dialog.querySelector(`select[name="${id}"]`)?.replaceChildren(...options);
  }
}

/**
 * @param {Bridge.Action} action
 * @param {Cast} cast
 * @param {Wishes} wishes
 * @returns {Promise<Wishes | null>} null if the dialog is closed
 */
async function chooseOptions(action, cast, wishes) {
  const isForMonsters = cast.targets.every((address) => String(actorAt(address)?.type) !== "character");
  const gmForm = (isForMonsters && action.monster_form) || action.gm_form;
  const form = game.user.isGM ? gmForm : action.player_form;
  const isWanted = wishes.dialog ?? (isShiftHeld() || (action.asks && !wishes.options));
  if (!form || !isWanted) return wishes;
  const weapons = action.wields && cast.actors.length === 1 ? weaponBox(cast.actors[0], wishes.item) : "";
  const content = paragraph(describe(cast)) + paragraph(action.help, "hint") + weapons + form;
  const lists = action.by_actor ? await choicesFor(cast.actors[0]) : {};
  const onShown = (/** @type {HTMLElement} */ dialog) => narrow(dialog, lists[action.id]);
  const answer = await ask(action.label, content, { go: action.label }, undefined, onShown);
  if (!answer) return null;
  const given = Object.fromEntries(Object.entries(answer.values).filter(([, value]) => value !== ""));
  const {
    "tb-item": item = weapons ? "" : (wishes.item ?? ""),
    "tb-dice": dice = "",
    "tb-secret": secret,
    ...options
  } = given;
  return {
    ...wishes,
    options: { ...wishes.options, ...options },
    item: String(item),
    dice: String(dice),
    secret: Boolean(secret),
  };
}

/**
 * @param {string} action
 * @param {Cast} cast
 * @param {Wishes} wishes
 */
export function sendClick(action, { actors, targets }, wishes) {
  const { options = {}, item, dice = "", secret = false, again = false, id, message, otherwise } = wishes;
  const measured = actionCalled(action)?.ranged ? targets : [];
  const distances = measured.map((target) => [target, feetBetween(actors[0], target)]);
  const draft = {
    id: id ?? foundry.utils.randomID(),
    item,
    message,
    action,
    ...(actors.length > 1 ? { actors } : { actor: actors[0] ?? "" }),
    targets,
    options,
    distances: Object.fromEntries(distances.filter(([, feet]) => feet !== null)),
    company: company(),
    near: beside(targets[0]),
    dice,
    secret,
    at: again ? 0 : Date.now(),
    echo: rollMode(),
  };
  return submit(draft, otherwise);
}

/**
 * @param {string} id
 * @param {Wishes} wishes
 */
async function makeClick(id, wishes) {
  const action = actionCalled(id);
  if (!action) throw new Mistake(catalogue().actions.length ? say("noSuchAction", { id }) : say("notSetUp"));
  const wished = wishes.actors ?? (wishes.actor === undefined ? undefined : [wishes.actor]);
  const cast = {
    actors: wished ? addresses(wished).filter(Boolean) : chooseActors(action),
    targets: wishes.targets ? addresses(wishes.targets) : chooseTargets(action),
  };
  if (!cast.targets.length && !cast.actors.length && action.unpicked !== "nobody") {
    throw new Mistake(say("needsTarget", { label: action.label }));
  }
  const chosen = await chooseOptions(action, cast, wishes);
  return chosen !== null && sendClick(id, cast, chosen);
}

/**
 * Does what the action's macro does. Resolves to true once the bridge has the click, and to false if it was
 * not sent; the user has then been told why.
 * @param {string} id
 * @param {Wishes} [wishes]
 */
export async function click(id, wishes = {}) {
  try {
    return await makeClick(id, wishes);
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    warn(error.message);
    return false;
  }
}

/** @param {Bridge.Button} button */
export function press({ action: id, actor, targets, options }) {
  const action = actionCalled(id);
  if (!action?.actor && !action?.helper)
    return sendClick(id, { actors: actor ? [actor] : [], targets }, { options });
  // A player may treat another's character, with the token that they have selected.
  const helper = game.user.isGM ? "" : (own()[0] ?? "");
  return click(id, { actor: actor || (action.actor ? undefined : helper), targets, options, dialog: false });
}
