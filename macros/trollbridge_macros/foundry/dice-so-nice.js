// With Dice So Nice, a card's dice are thrown first, as its clicker's. Tokens and chat change once they have landed.

import { ID } from "./settings.js";

const CHANNEL = `module.${ID}`;
const LONGEST_THROW = 4000; // in a tab that is out of sight, dice never land

/** @returns {any} */
function dice3d() {
  return /** @type {any} */ (game).dice3d;
}

/** @param {Bridge.Post} card */
export function isThrownFirst({ _id, rolls }) {
  return Boolean(dice3d()) && rolls.length > 0 && !game.messages.has(_id);
}

/**
 * The first roll lands alone, since dice for damage would tell that it hit.
 * @param {Pick<Bridge.Post, "rolls" | "user" | "readers">} card
 */
async function show({ rolls, user, readers }) {
  if (!dice3d() || (readers && !game.user.isGM && !readers.includes(game.user.id))) return;
  const thrower = game.users.get(user) ?? game.user;
  for (const together of [rolls.slice(0, 1), rolls.slice(1)]) {
    const thrown = together.map((roll) =>
      dice3d().showForRoll(Roll.fromData(/** @type {Roll.Data} */ (roll)), thrower),
    );
    await Promise.race([
      Promise.allSettled(thrown),
      new Promise((resolve) => setTimeout(resolve, LONGEST_THROW)),
    ]);
  }
}

/**
 * Each page throws them for itself, so that its own user's settings decide what is shown.
 * @param {Bridge.Post} card
 */
export async function throwDice({ rolls, user, readers }) {
  game.socket.emit(CHANNEL, { type: "throw", rolls, user, readers });
  await show({ rolls, user, readers }).catch(console.error);
}

export function watchDice() {
  game.socket.on(CHANNEL, (/** @type {any} */ message, /** @type {string} */ senderId) => {
    if (message?.type === "throw" && game.users.get(senderId)?.isGM) show(message);
  });
  Hooks.on("diceSoNiceMessageProcessed", (id, interception) => {
    if (game.messages.get(id)?.getFlag(ID, "thrown")) interception.willTrigger3DRoll = false;
  });
}
