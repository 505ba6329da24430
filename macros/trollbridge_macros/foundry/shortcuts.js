// Ways to an action besides its macro: a button on a token's HUD, and keys.

import { click } from "./clicks.js";
import { ask } from "./dialogs.js";
import { ID, actionCalled, catalogue, say, warn } from "./settings.js";
import { actorAt, nameOf } from "./sheets.js";
import { own } from "./targeting.js";

/** Foundry takes keys only as it starts, before any rule set may be known. These actions are in every one. */
const KEYS = { attack: ["KeyK"], damage: [], heal: [], status: [], undo: [] };

/**
 * Lists what that token can do, or have done to it.
 * @param {string} address
 */
async function openMenu(address) {
  const actions = catalogue().actions.filter(
    ({ gm_only, actor, targets }) => (game.user.isGM || !gm_only) && (actor || targets !== "none"),
  );
  if (!actions.length) return warn(say("notSetUp"));
  const labels = Object.fromEntries(actions.map(({ id, label }) => [id, label]));
  const answer = await ask(nameOf(actorAt(address)), "", labels, "tb-menu");
  if (!answer) return;
  await click(
    answer.pressed,
    actionCalled(answer.pressed)?.actor ? { actor: address } : { actor: "", targets: [address] },
  );
}

/**
 * @param {{ document: TokenDocument | undefined }} hud
 * @param {HTMLElement} html
 */
export function addHUDButton(hud, html) {
  const actor = hud.document?.actor;
  if (!actor) return;
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "control-icon",
    ariaLabel: say("keys.menu"),
    innerHTML: '<img src="icons/svg/bridge.svg" alt="">',
    onclick: () => openMenu(actor.uuid),
  });
  button.dataset.tooltip = "TROLLBRIDGE.keys.menu";
  html.querySelector(".col.right")?.append(button);
}

/**
 * @param {string} name
 * @param {string[]} keys
 * @param {() => unknown} act
 */
function bind(name, keys, act) {
  game.keybindings.register(ID, name, {
    name: `TROLLBRIDGE.keys.${name}`,
    editable: keys.map((key) => ({ key })),
    reservedModifiers: ["Shift"], // which opens the options, as it does on a macro
    onDown() {
      act();
      return true;
    },
  });
}

export function bindKeys() {
  bind("menu", ["KeyH"], () => (own().length === 1 ? openMenu(own()[0]) : warn(say("needsToken"))));
  for (const [id, keys] of Object.entries(KEYS)) bind(id, keys, () => click(id));
}
