// Cards in chat. A card's content is the players' wording. The GMs' pages put their own in its place.

import { ID } from "./settings.js";
import { actorAt, tokenOf } from "./sheets.js";

/**
 * A card's id is fixed, so one that is delivered twice is posted once.
 * @param {Bridge.Post} card
 * @param {boolean} thrown whether its dice have been shown already
 */
export async function post(card, thrown = false) {
  const { _id, content, gm, rolls, speaker, user, readers, blind, buttons, question } = card;
  if (game.messages.has(_id)) return;
  const actor = actorAt(speaker);
  const listeners = game.users.filter((listener) => listener.isGM || Boolean(readers?.includes(listener.id)));
  await ChatMessage.create(
    {
      _id,
      content,
      rolls: rolls.map((roll) => Roll.fromData(/** @type {Roll.Data} */ (roll))),
      sound: rolls.length && !thrown ? CONFIG.sounds.dice : null,
      speaker: actor
        ? ChatMessage.getSpeaker({ actor, token: tokenOf(actor) })
        : { alias: game.users.get(user)?.name ?? "Trollbridge" },
      whisper: readers ? listeners.map((listener) => listener.id) : [],
      blind,
      flags: { [ID]: { gm, buttons, question, thrown, closed: false, undone: false } },
    },
    // So that this GM's own choice of mode cannot hide a public roll. Version 14 renamed the option.
    { keepId: true, ...(!readers && game.release.generation < 14 && { rollMode: "publicroll" }) },
  );
}

/**
 * @param {string[]} struck messages whose results were undone
 * @param {string[]} closed questions that are settled
 */
export async function markCards(struck, closed) {
  for (const id of struck) await game.messages.get(id)?.setFlag(ID, "undone", true);
  if (!closed.length) return;
  const settled = game.messages.filter((message) => closed.includes(message.getFlag(ID, "question")));
  for (const message of settled) await message.setFlag(ID, "closed", true);
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 * @param {(button: Bridge.Button) => Promise<unknown>} press
 */
export function renderCard(message, html, press) {
  const { gm, buttons, closed, undone } = message.flags[ID] ?? {};
  // Anyone can post a message that looks like ours, with buttons that do other than they say.
  if (!buttons || !message.author?.isGM) return;

  const forPlayers = html.querySelector(".tb-for-players");
  if (gm && forPlayers && game.user.isGM) forPlayers.outerHTML = gm;

  // The first release's cards hold both wordings in their content.
  const spent = closed || undone ? ", .tb-buttons" : "";
  const unseen = game.user.isGM ? ".tb-for-players" : ".tb-for-gm";
  for (const element of html.querySelectorAll(unseen + spent)) element.remove();
  for (const element of html.querySelectorAll(".tb-for-gm")) element.removeAttribute("hidden");
  if (undone) html.classList.add("tb-undone");

  for (const element of /** @type {NodeListOf<HTMLButtonElement>} */ (
    html.querySelectorAll("button[data-tb-button]")
  )) {
    element.addEventListener("click", async () => {
      element.disabled = true;
      await press(buttons[Number(element.dataset.tbButton)]);
      element.disabled = false;
    });
  }
}
