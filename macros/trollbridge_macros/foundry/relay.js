// Gets a click to the bridge: straight there from a connected GM's page, else by way of Foundry's socket.

import { bridge, send } from "./bridge.js";
import { begin, finish, keepPending } from "./missed.js";
import { roundOf } from "./scene.js";
import { ID, catalogue, key, warn } from "./settings.js";
import { actorAt } from "./sheets.js";

const CHANNEL = `module.${ID}`;
const PATIENCE = 3000;
const MOST_TRIES = 10;
const LONGEST_CLICK = 200_000; // characters; the bridge hangs up on a huge message, which would then be sent for ever

/** @typedef {Omit<Bridge.Click, "type" | "user" | "gm">} Draft */

/** @type {Map<string, (answer: string) => void>} */
const awaited = new Map();

/** @type {Record<string, (message: any, sender: User) => void>} */
const handlers = {
  knock({ id }) {
    if (bridge.state === "connected") emit({ type: "answer", id, answer: "" });
  },
  async click({ id, draft }, sender) {
    if (bridge.state === "connected") emit({ type: "answer", id, answer: await handIn(draft, sender) });
  },
  answer({ id, answer }, sender) {
    if (sender.isGM) awaited.get(id)?.(String(answer));
  },
};

/** @param {object} message */
function emit(message) {
  game.socket.emit(CHANNEL, message);
}

export function listenToSocket() {
  // Foundry's server supplies the sender's id. Nothing inside a message is believed about who sent it.
  game.socket.on(CHANNEL, (/** @type {any} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && Object.hasOwn(handlers, message?.type)) handlers[message.type](message, sender);
  });
}

/**
 * Makes a function that tells the bridge of a change made by hand, from whichever page it was made on.
 * The GM's page builds the click, and only for a sender who owns the actor.
 * @param {string} type
 * @param {(details: any) => Pick<Draft, "action" | "options"> | null} clickFor
 */
export function byHand(type, clickFor) {
  handlers[type] = ({ address, mark, details }, sender) => {
    const click = actorAt(String(address))?.testUserPermission(sender, "OWNER") && clickFor(details ?? {});
    const id = `${type}:${sender.id}:${String(mark).slice(0, 16)}`;
    if (click) submitAutomatic({ id, targets: [address], round: roundOf(game.combat), ...click });
  };
  return (/** @type {Actor} */ actor, details = {}) => {
    const message = { type, address: actor.uuid, mark: foundry.utils.randomID(), details };
    emit(message);
    handlers[type](message, game.user);
  };
}

/**
 * Every connected GM page hands in a relayed click, and the bridge takes the first. Resolves to "" once it is
 * safe, else to what was wrong with it.
 * @param {Draft} draft
 * @param {User} sender
 */
async function handIn(
  { id, action, actor, targets, options, company, near, dice, secret, at, echo },
  sender,
) {
  const asked = { action, actor, targets, options, company, near, dice, secret, at, echo };
  const vouched = {
    id: `${sender.id}-${id}`,
    user: String(sender.id),
    gm: sender.isGM,
    round: roundOf(game.combat),
  };
  if (JSON.stringify([id, asked]).length > LONGEST_CLICK)
    return "that click is too large. Choose fewer tokens.";
  const ending = await send({ type: "click", ...asked, ...vouched });
  return ending.type === "failure" ? ending.text : "";
}

/**
 * Resolves to the first answer from a GM's page, or to null if none comes.
 * @param {object} message
 * @param {number} tries
 * @returns {Promise<string | null>}
 */
async function askGMs(message, tries) {
  const id = foundry.utils.randomID();
  const answered = new Promise((resolve) => awaited.set(id, resolve));
  let answer = null;
  for (let tried = 0; tried < tries && answer === null; tried++) {
    emit({ ...message, id });
    answer = await Promise.race([answered, new Promise((resolve) => setTimeout(resolve, PATIENCE, null))]);
  }
  awaited.delete(id);
  return answer;
}

/**
 * Knocks first, so that "nothing happened" is true even if a GM's page is only slow. The click is then sent
 * until it is safe, in case that page closes in between.
 * @param {Draft} draft
 */
async function relay(draft) {
  if ((await askGMs({ type: "knock" }, 1)) === null) return notConnected();
  const problem = await askGMs({ type: "click", draft }, MOST_TRIES);
  return problem ?? "the bridge has not answered yet. Look in chat before you click again.";
}

function notConnected() {
  if (!game.user.isGM) return "no GM is connected to the bridge, so nothing happened. Tell your GM.";
  return "the bridge is not connected, so nothing happened. For help, click Trollbridge above the list of players.";
}

/**
 * Resolves to whether the bridge has the click. If not, the user has been told.
 * @param {Draft} draft
 */
export async function submit(draft) {
  let problem = notConnected();
  if (bridge.state === "connected") problem = await handIn(draft, game.user);
  else if (game.users.activeGM) problem = await relay(draft);
  if (problem) warn(problem);
  return !problem;
}

/**
 * A click from the tracker or the calendar. If the bridge is away it waits, so no clock misses a tick.
 * Every GM's page sends it, so its id or its `until` must name the event and be the same on all of them.
 * @param {Draft} draft
 */
export async function submitAutomatic(draft) {
  const isLeftToAnother = !key() && game.users.some((user) => user.isGM && user.active && user !== game.user);
  if (!game.user.isGM || isLeftToAnother || !catalogue().actions.length) return;
  begin(draft);
  if (bridge.state !== "connected") keepPending();
  const ending = await send({ type: "click", automatic: true, user: game.user.id, gm: true, ...draft });
  if (ending.type !== "failure") return finish(draft);
  keepPending();
  warn(ending.text);
}
