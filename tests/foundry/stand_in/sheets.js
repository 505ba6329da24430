// An actor's sheet and a token's HUD, with what people click on in a fight: hit points, the bar, and weapons.

import { element } from "./interface.js";
import { Hooks, escapeHTML, getProperty } from "./utils.js";

export class ActorSheet {
  #frame = element("section", { className: "sheet" });

  constructor(actor) {
    this.document = this.actor = actor;
    this.element = CONFIG.rules.hasNewSheets ? this.#frame : [this.#frame]; // the older kind's is jQuery
    this.#frame.innerHTML = `<header class="window-header">${escapeHTML(actor.name)}</header><form></form>`;
  }

  render(force = false) {
    if (force) document.body.append(this.#frame);
    if (!this.#frame.isConnected) return;
    const { bar } = CONFIG.rules;
    const boxes = ["name", `system.${bar}.value`, `system.${bar}.max`].map((name) =>
      element("input", {
        name,
        value: getProperty(this.actor, name),
        type: name === "name" ? "text" : "number",
      }),
    );
    // Any change sends the whole form.
    const entry = ({ name, type, value }) => [name, type === "number" ? Number(value) : value];
    const onchange = () => this.actor.update(Object.fromEntries(boxes.map(entry)));
    const form = element("form", { onchange });
    form.append(
      ...boxes,
      ...this.actor.items.filter(({ type }) => type === "weapon").map((item) => this.#row(item)),
    );
    this.#frame.querySelector("form").replaceWith(form);
    Hooks.callAll(
      CONFIG.rules.hasNewSheets ? "renderActorSheetV2" : "renderActorSheet",
      this,
      CONFIG.rules.hasNewSheets ? form : [form],
    );
  }

  #row(item) {
    const row = element("div", { className: "item" });
    row.dataset.itemId = item.id;
    row.append(element("a", { textContent: item.name, onclick: (event) => this._onRoll(event) }));
    Object.assign(row.firstChild.dataset, { rollType: "weapon", attack: "melee" });
    return row;
  }

  _onRoll({ currentTarget }) {
    return CONFIG.rules.rollWeapon(this.actor.items.get(currentTarget.closest(".item").dataset.itemId));
  }
}

/** A game system's own card. What its button does is `CONFIG.rules.applyCard`. */
export function postRoll(item, rolls) {
  const total = rolls.reduce((sum, roll) => sum + roll.total, 0);
  const content = `<div class="system-card">${escapeHTML(item.name)}: ${total} <button data-apply>Apply</button></div>`;
  return ChatMessage.create({ content, rolls, speaker: { actor: item.actor.uuid, alias: item.actor.name } });
}

/** A number with a sign changes the bar by so much. Any other sets it. */
export function openHUD(token) {
  const html = element("form", {
    id: "token-hud",
    innerHTML: '<input name="bar1"><div class="col right"></div>',
  });
  html.onchange = ({ target: { value } }) =>
    token.actor.modifyTokenAttribute(CONFIG.rules.bar, Number(value), /^[-+]/.test(value), true);
  html.onsubmit = (event) => event.preventDefault();
  document.querySelector("#token-hud")?.remove();
  document.body.append(html);
  Hooks.callAll("renderTokenHUD", { document: token, object: token.object }, html, {}, {});
}
