// A fall to 0 that the rules had no part in. It is noted on the actor, until a GM's page can tell the bridge of it.

import { bridge } from "./bridge.js";
import { post } from "./chat.js";
import { paragraph } from "./dialogs.js";
import { isServed, submitAutomatic } from "./relay.js";
import { actorsThatMayHave, roundOf } from "./scene.js";
import { ID, actionCalled, say } from "./settings.js";
import { hitPoints, homeOf, nameOf, valueAt } from "./sheets.js";

const AGAIN = ":again";

/** @type {WeakMap<Actor, number>} */
const beforeUpdate = new WeakMap();

/**
 * While nobody can read it, the first note stands for all that follow.
 * @param {Actor} actor
 * @param {{ again: boolean }} how whether it was at 0 already
 */
export async function noteFall(actor, { again }) {
  const isWanted = game.settings.get(ID, "sheetDamage") !== "ignore" && actionCalled("at-zero");
  if (isWanted && (isServed() || !actor.getFlag(ID, "fell")))
    await actor.setFlag(ID, "fell", foundry.utils.randomID() + (again ? AGAIN : ""));
}

/**
 * Each connected page does this. The note's id makes it count once.
 * @param {Actor} actor
 */
async function tellOfFall(actor) {
  const note = actor.getFlag(ID, "fell");
  if (!note || bridge.state !== "connected") return;
  const options = { ask: game.settings.get(ID, "sheetDamage") !== "roll", again: note.endsWith(AGAIN) };
  if (hitPoints(actor) > 0) {
    const content = paragraph(say("fellAndHealed", { name: nameOf(actor) }));
    const card = {
      gm: "",
      rolls: [],
      speaker: "",
      user: "",
      readers: [],
      blind: false,
      buttons: [],
      question: "",
    };
    await post({ _id: note.replace(AGAIN, ""), content, ...card });
  } else {
    const round = roundOf(game.combat);
    await submitAutomatic({ id: `fall:${note}`, action: "at-zero", targets: [actor.uuid], options, round });
  }
  if (actor.getFlag(ID, "fell") === note) await actor.setFlag(ID, "fell", "");
}

/** For when the bridge has just been reached. */
export function tellOfFalls() {
  for (const actor of actorsThatMayHave("fell")) tellOfFall(actor).catch(console.error);
}

/**
 * @param {Actor} actor
 * @param {object} changes
 * @param {object} options
 */
function isByHand(actor, changes, options) {
  return !(ID in options) && valueAt(changes, homeOf(actor, "hp")) !== null;
}

/** Only the page that makes an update knows what the hit points were before it. */
export function watchFalls() {
  Hooks.on("preUpdateActor", (actor, changes, options) => {
    if (isByHand(actor, changes, options)) beforeUpdate.set(actor, hitPoints(actor));
  });

  Hooks.on("updateActor", (actor, changes, options, userId) => {
    if (foundry.utils.getProperty(changes, `flags.${ID}.fell`)) tellOfFall(actor);
    const before = beforeUpdate.get(actor);
    if (userId !== game.user.id || before === undefined || !isByHand(actor, changes, options)) return;
    beforeUpdate.delete(actor);
    if (hitPoints(actor) <= 0 && hitPoints(actor) < before) noteFall(actor, { again: before <= 0 });
  });
}
