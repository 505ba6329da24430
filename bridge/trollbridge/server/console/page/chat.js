// The cards, newest first, as the GM or the players see them.

import { button, fill, focusOn, h, moment, tick } from "./dom.js";

/**
 * @param {string} title
 * @param {(button: Console.Button) => unknown} [onpress] without it, cards have no buttons
 * @param {() => unknown} [onswitch] between the GM's view and the players'
 */
export function createChat(title, onpress, onswitch) {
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
    for (const card of cards.filter((card) => card.public || card.question || !asPlayers)) {
      const state = JSON.stringify([card, asPlayers]);
      shown.set(state, before.get(state) ?? cardElement(card, asPlayers, onpress, () => switchTo(false)));
    }
    for (const [state, element] of before) if (!shown.has(state)) element.remove();
    if (!before.size) fill(list);
    [...shown.values()].forEach((element, place) => {
      if (element.parentNode === list) return;
      list.insertBefore(element, list.children[place]);
      if (onpress) list.scrollTop = 0; // whoever pressed is waiting for it
    });
    if (!shown.size) fill(list, h("p", { class: "quiet" }, "No cards yet."));
  }

  /** @param {boolean} toPlayers */
  function switchTo(toPlayers) {
    asPlayers = toPlayers;
    for (const box of header.querySelectorAll("input")) box.checked = asPlayers;
    draw();
    onswitch?.();
  }

  const header = h(
    "header",
    {},
    h("h2", { class: "overline" }, title),
    tick("As players see it", { onchange: (event) => switchTo(event.target.checked) }),
  );
  return {
    element: h("section", { class: "chat" }, header, list),
    isAsPlayers: () => asPlayers,
    /** Brings the open question into view before its usual answer takes the focus. */
    showQuestion() {
      const question = list.querySelector(".question");
      if (!question) return;
      question.scrollIntoView({ block: "nearest" });
      focusOn(question, "usual");
    },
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
 * @param {((button: Console.Button) => unknown) | undefined} onpress
 * @param {() => unknown} seeAsGm
 */
function cardElement(card, asPlayers, onpress, seeAsGm) {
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
  if (asPlayers && card.question && !buttons.length) {
    if (!card.public) fill(body, "The GM has a question, which players do not see.");
    if (onpress) buttons.push(button("Answer as the GM", seeAsGm, { "data-key": "usual" }));
  }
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
