// Gets a click to the bridge: straight there from a connected GM's page, else by way of Foundry's socket.

import { bridge, send } from "./bridge.js";
import { begin, finish, keepPending } from "./missed.js";
import { roundOf } from "./scene.js";
import { ID, catalogue, key, say, warn } from "./settings.js";
import { actorAt, readSheets } from "./sheets.js";

const CHANNEL = `module.${ID}`;
const PATIENCE = 3000;
const MOST_TRIES = 10;
const LONGEST_CLICK = 200_000; // characters; the bridge hangs up on a huge message, which would then be sent for ever
/** The fields of a click that are its sender's to choose. */
const ASKED = "action actor actors item targets options distances company near dice secret at echo".split(
  " ",
);

/** @typedef {Omit<Bridge.Click, "type" | "user" | "gm" | "rolled"> & { message?: string }} Draft */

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
  async choices({ id, address }, sender) {
    if (bridge.state !== "connected") return;
    const isOwn = actorAt(String(address))?.testUserPermission(sender, "OWNER");
    const answer = JSON.stringify(isOwn ? await askForChoices(address) : {});
    emit({ type: "answer", id, answer });
  },
  icon({ address, mark }, sender) {
    if (!actorAt(String(address))?.testUserPermission(sender, "OWNER")) return;
    const id = `icon:${sender.id}:${String(mark).slice(0, 16)}`;
    submitAutomatic({ id, action: "follow", targets: [address], round: roundOf(game.combat) });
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
 * Tells the bridge of icons changed by hand, from whichever page that was done on.
 * @param {Actor} actor
 */
export function tellOfIcons(actor) {
  const message = { type: "icon", address: actor.uuid, mark: foundry.utils.randomID() };
  emit(message);
  handlers.icon(message, game.user);
}

/** A paired page notes on its user whether it is connected, for the hooks on other pages that cannot wait to ask. */
export function announce() {
  const isConnected = bridge.state === "connected";
  if (key() && isConnected !== Boolean(game.user.getFlag(ID, "connected")))
    game.user.setFlag(ID, "connected", isConnected).catch(console.error);
}

/** Whether a click is likely to reach the bridge. */
export function isServed() {
  return (
    bridge.state === "connected" ||
    game.users.some(
      (user) => user.isGM && user.active && user.getFlag(ID, "connected") && !(user === game.user && key()),
    )
  );
}

/**
 * Whether the game system rolled a click's amount, which may have been doubled, for tokens that are the sender's.
 * @param {Draft} draft
 * @param {User} sender
 */
function isRolled({ message, options, targets }, sender) {
  const rolls = game.messages.get(String(message))?.rolls ?? [];
  const most = 2 * rolls.reduce((sum, { total }) => sum + (total ?? 0), 0);
  const isOwn = (/** @type {string} */ address) =>
    actorAt(String(address))?.testUserPermission(sender, "OWNER");
  return most > 0 && Number(options?.amount) <= most && Array.isArray(targets) && targets.every(isOwn);
}

/**
 * Every connected GM page hands in a relayed click, and the bridge takes the first. Resolves to "" once it is
 * safe, else to what was wrong with it.
 * @param {Draft} draft
 * @param {User} sender
 */
async function handIn(draft, sender) {
  const { id } = draft;
  const asked = Object.fromEntries(Object.entries(draft).filter(([field]) => ASKED.includes(field)));
  const vouched = {
    id: sender.isGM ? id : `${sender.id}-${id}`, // two GMs may send one blow, but no player can take another's id
    rolled: isRolled(draft, sender),
    user: String(sender.id),
    gm: sender.isGM,
    round: roundOf(game.combat),
  };
  if (JSON.stringify([id, asked]).length > LONGEST_CLICK) return say("tooLarge");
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
 * @returns {Promise<string | null>} what was wrong, or null if it was not sent
 */
async function relay(draft) {
  if (!game.users.activeGM || (await askGMs({ type: "knock" }, 1)) === null) return null;
  const problem = await askGMs({ type: "click", draft }, MOST_TRIES);
  return problem ?? say("noAnswer");
}

/** @param {string} address */
async function askForChoices(address) {
  const reading = /** @type {Bridge.Welcome} */ (bridge.welcome).reading;
  const [sheet] = readSheets({ type: "read", id: "", tokens: [address], ...reading }).sheets;
  const ending = await send({ type: "describe", sheet });
  return ending.type === "welcome" ? ending.choices : {};
}

/**
 * The lists that depend on who acts, such as a caster's spells. There are none if the bridge is away.
 * @param {string} address
 * @returns {Promise<Bridge.Choices>}
 */
export async function choicesFor(address) {
  if (bridge.state === "connected") return askForChoices(address);
  return JSON.parse((isServed() && (await askGMs({ type: "choices", address }, 1))) || "{}");
}

function notConnected() {
  if (!game.user.isGM) return say("noGM");
  return say("noBridge");
}

/**
 * Resolves to whether the bridge has the click. If not, the user has been told.
 * @param {Draft} draft
 * @param {() => unknown} otherwise for when it is certain that the bridge has not had it
 */
export async function submit(draft, otherwise = () => warn(notConnected())) {
  const problem = await (bridge.state === "connected" ? handIn(draft, game.user) : relay(draft));
  if (problem === null) await otherwise();
  else if (problem) warn(problem);
  return problem === "";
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
