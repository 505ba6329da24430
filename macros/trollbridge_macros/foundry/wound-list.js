// A list of an actor's wounds at the top of its sheet, for the systems whose sheets list no effects.

import { woundEffects } from "./effects.js";
import { ID } from "./settings.js";

/** @param {ActiveEffect} effect */
function isTold(effect) {
  return !JSON.parse(effect.getFlag(ID, "wound")).secret;
}

/** @param {{ document: Actor, element: any }} sheet of either of Foundry's two kinds */
export function listWounds({ document: actor, element }) {
  const frame = /** @type {HTMLElement} */ (element instanceof HTMLElement ? element : element[0]);
  frame.querySelector(".tb-wounds")?.remove();
  const wounds = actor.testUserPermission(game.user, "OBSERVER") ? woundEffects(actor).filter(isTold) : [];
  if (!wounds.length) return;
  const list = Object.assign(document.createElement("ul"), { className: "tb-wounds" });
  list.append(
    ...wounds.map(({ name }) => Object.assign(document.createElement("li"), { textContent: name })),
  );
  frame.querySelector(".window-header")?.after(list);
}
