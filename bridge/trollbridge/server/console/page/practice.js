// The practice table: tokens, a tracker, and the buttons that a VTT would have.

import { call } from "./api.js";
import { createChat } from "./chat.js";
import { ruleChoosers } from "./choices.js";
import { askForAction } from "./dialogs.js";
import { button, chooser, fill, focusOn, h, heading } from "./dom.js";
import { figure } from "./figures.js";

/** @type {Console.View} */
export async function showPractice(view, signal) {
  /** @type {Console.Table} */
  let table = await call("practice", {}, signal);
  /** @type {Record<string, string>} whom each token last aimed at */
  let aims = {};
  let isBusy = false;

  const top = h("div");
  const turn = h("section", { class: "panel turn", "aria-label": "Tracker" });
  const sides = h("div", { class: "sides", role: "radiogroup", "aria-label": "Target" });
  const actions = h("section", { class: "actions", "aria-label": "Actions" });
  const chat = createChat("Chat", pressOnCard);
  fill(view, top, h("div", { class: "board" }, turn, sides, actions, chat.element));
  draw();

  /** @param {string} name @param {object} [details] */
  async function send(name, details) {
    if (isBusy) return;
    isBusy = true;
    try {
      table = await call(name, details, signal);
    } finally {
      isBusy = false;
      draw();
    }
    moveFocus();
  }

  /** To the question if there is one; or to the main button, if what had the focus is gone. */
  function moveFocus() {
    if (isAsking(table)) focusOn(chat.element, "usual");
    else if (document.activeElement === document.body) focusOn(turn, "main");
  }

  /** @param {object} changes */
  function layAgain(changes = {}) {
    aims = {};
    return send("lay-table", { ruleset: table.ruleset, addons: table.addons, cast: table.cast, ...changes });
  }

  /** @param {Console.Button} offer */
  function pressOnCard({ action, actor, targets, options }) {
    const needsActor = table.actions.find((form) => form.id === action)?.actor;
    return send("press", { action, actor: actor || (needsActor ? table.turn : ""), targets, options });
  }

  /** @param {Console.ActionForm} action */
  async function begin(action) {
    const needsNothing =
      !action.actor && !action.options.length && ["none", "everyone"].includes(action.targets);
    if (needsNothing) return send("press", { action: action.id });
    const selected = { actor: table.turn, target: targetIn(table, aims)?.address ?? "" };
    await askForAction(action, table.tokens, selected, (click) => send("press", click));
    moveFocus();
  }

  /** @param {string} address */
  function aimAt(address) {
    aims[table.turn] = address;
    draw();
  }

  function draw() {
    const target = targetIn(table, aims);
    fill(top, settings(table, layAgain));
    fill(turn, tracker(table, target, send, layAgain));
    fill(sides, tokenColumns(table, target, aimAt));
    fill(actions, actionGroups(table.actions, begin));
    chat.show(table.cards);
  }
}

/** @param {Console.Table} table */
const isAsking = (table) => table.cards.some((card) => card.question);

/**
 * Whoever the actor last aimed at, or else the first enemy who is still in the fight.
 * @param {Console.Table} table
 * @param {Record<string, string>} aims
 */
function targetIn(table, aims) {
  const actor = table.tokens.find((token) => token.address === table.turn);
  const living = table.tokens.filter((token) => !token.dead);
  const enemies = living.filter((token) => token.side !== actor?.side);
  const aimedAt = living.find((token) => token.address === aims[table.turn]);
  return aimedAt ?? enemies.find((token) => !token.is_out) ?? enemies[0];
}

/** @param {Console.Table} table @param {(changes?: object) => unknown} layAgain */
function settings(table, layAgain) {
  const [ruleset, addons] = ruleChoosers(table, (rules) =>
    layAgain({ ...rules, cast: rules.ruleset === table.ruleset ? table.cast : "" }),
  );
  const fight = chooser("Fight", table.all_casts, table.cast, (cast) => layAgain({ cast }));
  const lede = "Real rules and real cards, on pretend tokens.";
  return heading("Practice table", lede, ruleset, table.all_casts.length > 1 && fight, addons);
}

/**
 * Says whose turn it is, and makes the obvious next step the main button.
 * @param {Console.Table} table
 * @param {Console.Seated | undefined} target
 * @param {(name: string, details?: object) => unknown} send
 * @param {() => unknown} layAgain
 */
function tracker(table, target, send, layAgain) {
  const actor = table.tokens.find((token) => token.address === table.turn);
  const standing = table.tokens.filter((token) => !token.is_out);
  const disabled = isAsking(table);
  const nextTurn = () => send("next-turn");

  /** @returns {[string, string, () => unknown]} what is so, the button's label, and what it does */
  function nextStep() {
    if (!actor || new Set(standing.map((token) => token.side)).size < 2) {
      const names = new Intl.ListFormat("en-GB").format(standing.map((token) => token.name)) || "Nobody";
      return [`${names} ${standing.length > 1 ? "are" : "is"} left standing`, "Fight again", layAgain];
    }
    if (!actor.can_act || actor.is_out || !target)
      return [`${actor.name} cannot fight`, "Skip the turn", nextTurn];
    const click = { action: "attack", actor: actor.address, targets: [target.address] };
    return [`${actor.name}’s turn`, `Attack ${target.name}`, () => send("press", click)];
  }

  const [state, label, step] = nextStep();
  return [
    h(
      "div",
      { role: "status" },
      h("span", { class: "overline" }, `Round ${table.round}`),
      h("h2", {}, disabled ? "Answer the question in the chat" : state),
    ),
    h(
      "div",
      { class: "row" },
      button(label, step, { class: "primary", "data-key": "main", disabled }),
      button("Next turn", nextTurn, { disabled }),
      button("Undo", () => send("press", { action: "undo" })),
      button("Reset", layAgain, { title: "Start this fight afresh" }),
    ),
  ];
}

/**
 * @param {Console.Table} table
 * @param {Console.Seated | undefined} target
 * @param {(address: string) => unknown} aimAt
 */
function tokenColumns(table, target, aimAt) {
  /** @param {Console.Seated} token */
  function seat(token) {
    const { address, name, dead } = token;
    const isTurn = address === table.turn;
    const radio = h("input", {
      type: "radio",
      name: "target",
      "aria-label": name,
      "data-key": address,
      checked: token === target,
      disabled: dead,
      onchange: () => aimAt(address),
    });
    const marks = [
      isTurn && h("span", { class: "badge acting" }, "To act"),
      token === target && h("span", { class: "badge aimed" }, "Target"),
    ];
    return h(
      "label",
      { class: `seat ${isTurn ? "has-turn" : ""}`, title: "Click to target" },
      radio,
      figure(token, marks),
    );
  }
  const sides = new Set(table.tokens.map((token) => token.side));
  return [...sides].map((side) =>
    h("div", {}, table.tokens.filter((token) => token.side === side).map(seat)),
  );
}

/** @param {Console.ActionForm[]} actions @param {(action: Console.ActionForm) => unknown} begin */
function actionGroups(actions, begin) {
  const listed = actions.filter((action) => action.id !== "undo");
  return [...new Set(listed.map((action) => action.group))].flatMap((group) => {
    const buttons = listed
      .filter((action) => action.group === group)
      .map((action) => button(action.label, () => begin(action), { class: "small", title: action.help }));
    return [h("h3", { class: "overline" }, group), h("div", { class: "row" }, buttons)];
  });
}
