// The cards, newest first, as the GM or the players see them.

import { button, fill, h, moment, tick } from "./dom.js";

/**
 * @param {string} title
 * @param {(button: Console.Button) => unknown} [onpress] without it, cards have no buttons
 */
export function createChat(title, onpress) {
  const list = h("div", { class: "cards", role: "log", "aria-label": title, tabindex: 0 });
  /** @type {Console.Card[]} */
  let cards = [];
  /** @type {Map<string, HTMLElement>} by the card's whole state */
  let shown = new Map();
  let asPlayers = false;

  /** Cards that have not changed are left in place, so that a screen reader reads out only the new ones. */
  function draw() {
    const before = shown;
    shown = new Map();
    for (const card of cards.filter((card) => card.public || !asPlayers)) {
      const state = JSON.stringify([card, asPlayers]);
      shown.set(state, before.get(state) ?? cardElement(card, asPlayers, onpress));
    }
    for (const [state, element] of before) if (!shown.has(state)) element.remove();
    if (!before.size) fill(list);
    [...shown.values()].forEach((element, place) => {
      if (element.parentNode !== list) list.insertBefore(element, list.children[place]);
    });
    if (!shown.size) fill(list, h("p", { class: "quiet" }, "No cards yet."));
  }

  /** @param {{ target: HTMLInputElement }} event */
  function onchange({ target }) {
    asPlayers = target.checked;
    draw();
  }

  const header = h(
    "header",
    {},
    h("h2", { class: "overline" }, title),
    tick("As players see it", { onchange }),
  );
  return {
    element: h("section", { class: "chat" }, header, list),
    /** @param {Console.Card[]} latest */
    show(latest) {
      cards = latest;
      draw();
    },
  };
}

/**
 * @param {Console.Card} card
 * @param {boolean} asPlayers
 * @param {(button: Console.Button) => unknown} [onpress]
 */
function cardElement(card, asPlayers, onpress) {
  const body = h("div");
  body.innerHTML = asPlayers ? card.public : card.gm; // the bridge has escaped all text in it, as for a VTT
  const offered = onpress ? card.buttons.filter((offer) => !(asPlayers && offer.gm_only)) : [];
  const undo = offered.find((offer) => offer.action === "undo");
  const buttons = offered
    .filter((offer) => offer !== undo)
    .map((offer) => {
      const isUsual = card.question && offer.options.choice === card.default;
      const kind = card.question ? "" : "small";
      return button(offer.label, () => onpress?.(offer), {
        class: kind,
        "data-key": isUsual ? "usual" : undefined,
      });
    });
  const note = [card.undone && "Undone", card.at && moment(card.at)].filter(Boolean).join(" · ");
  return h(
    "article",
    { class: `card ${card.kind} ${card.undone ? "undone" : ""}` },
    note && h("span", { class: "note" }, note),
    undo && button(undo.label, () => onpress?.(undo), { class: "note" }),
    body,
    buttons.length > 0 && h("div", { class: "row" }, buttons),
  );
}
