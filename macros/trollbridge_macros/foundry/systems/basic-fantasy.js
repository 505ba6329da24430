// Basic Fantasy. Its sheet rolls a weapon itself, with no method of the item's, so the click on the sheet is caught.

import { attackWith, isAttack } from "../sheet-attacks.js";
import { catchBars, catchUpdates } from "../sheet-damage.js";

/**
 * @param {any} sheet
 * @param {ArrayLike<HTMLElement>} html
 */
function catchWeapons(sheet, html) {
  for (const link of /** @type {NodeListOf<HTMLElement>} */ (
    html[0].querySelectorAll('[data-roll-type="weapon"]')
  )) {
    const onClick = (/** @type {Event} */ event) => {
      const item = sheet.actor.items.get(link.closest(".item")?.getAttribute("data-item-id"));
      if (!isAttack(item)) return;
      event.stopImmediatePropagation();
      const bySystem = () => sheet._onRoll({ preventDefault() {}, currentTarget: link });
      attackWith(item, bySystem, link.dataset.attack === "ranged");
    };
    link.addEventListener("click", onClick, { capture: true });
  }
}

function setUp() {
  catchBars();
  catchUpdates();
  Hooks.on("renderActorSheet", catchWeapons);
}

export default { setUp };
