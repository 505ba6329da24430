// Gets a click to the bridge: straight there from a connected GM's page, else by way of Foundry's socket.

import { bridge, send } from "./bridge.js";
import { roundOf } from "./scene.js";
import { ID, key, warn } from "./settings.js";

const CHANNEL = `module.${ID}`;
const PATIENCE = 2000;
const MOST_TRIES = 10;
const LONGEST_CLICK = 200_000; // characters; the bridge hangs up on a huge message, which would then be sent for ever

/** @typedef {Omit<Bridge.Click, "type" | "user" | "gm">} Draft */

/** @typedef {{ heard: boolean, finish: (problem: string) => void }} Relayed */

/** @type {Map<string, Relayed>} */
const relayed = new Map();

/** @type {Record<string, (message: any, sender: User) => void>} */
const handlers = {
  async click({ draft }, sender) {
    if (bridge.state !== "connected") return;
    emit({ type: "heard", id: draft.id });
    emit({ type: "safe", id: draft.id, problem: await handIn(draft, sender) });
  },
  heard({ id }, sender) {
    const awaited = relayed.get(id);
    if (awaited && sender.isGM) awaited.heard = true;
  },
  safe({ id, problem }, sender) {
    if (sender.isGM) relayed.get(id)?.finish(String(problem));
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
 * Makes a function that, called on any page, runs the handler on every page.
 * @param {string} type
 * @param {(message: any, sender: User) => void} handler
 */
export function shared(type, handler) {
  handlers[type] = handler;
  return (/** @type {object} */ message) => {
    emit({ ...message, type });
    handler(message, game.user);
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
  const vouched = { id: `${sender.id}-${id}`, user: sender.id, gm: sender.isGM, round: roundOf(game.combat) };
  if (JSON.stringify([id, asked]).length > LONGEST_CLICK)
    return "that click is too large. Choose fewer tokens.";
  const ending = await send({ type: "click", ...asked, ...vouched });
  return ending.type === "failure" ? ending.text : "";
}

/**
 * Sends the click until a GM's page says that it is safe, in case that page closes in between.
 * @param {Draft} draft
 * @returns {Promise<string>}
 */
async function relay(draft) {
  /** @type {Relayed} */
  const awaited = { heard: false, finish() {} };
  const finished = new Promise((resolve) => (awaited.finish = resolve));
  relayed.set(draft.id, awaited);
  let outcome;
  for (let tries = 0; tries < MOST_TRIES && outcome === undefined; tries++) {
    emit({ type: "click", draft });
    outcome = await Promise.race([finished, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
    if (!awaited.heard) outcome ??= notConnected();
  }
  relayed.delete(draft.id);
  return outcome ?? "the bridge has not answered yet. Look in chat before you click again.";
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
 * @param {Omit<Draft, "id">} draft
 */
export async function submitAutomatic(draft) {
  if (!game.user.isGM || !key()) return;
  const who = { id: foundry.utils.randomID(), user: game.user.id, gm: true };
  const ending = await send({ type: "click", automatic: true, ...who, ...draft });
  if (ending.type === "failure") warn(ending.text);
}
