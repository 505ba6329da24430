// The practice table: tokens, a tracker, and the buttons that a VTT would have.

import { call, Problem } from "./api.js";
import { changeAndDraw, changesMade, isChanging } from "./changes.js";
import { createChat } from "./chat.js";
import { ruleChoosers } from "./choices.js";
import { askForAction, confirmed } from "./dialogs.js";
import { button, chooser, fill, focusOn, h, heading } from "./dom.js";
import { asPlayersSee, figure } from "./figures.js";

/** @type {Console.View} */
export async function showPractice(view, signal) {
  /** @type {Console.Table} */
  let table = await call("practice", {}, signal);
  /** @type {Record<string, string>} whom each token last aimed at */
  let aims = {};

  const top = h("div");
  const problem = h("p", { class: "problem" });
  const turn = h("section", { class: "panel turn", "aria-label": "Tracker", tabindex: -1 });
  const sides = h("div", { class: "sides", role: "radiogroup", "aria-label": "Target" });
  const actions = h("section", { class: "actions", "aria-label": "Actions" });
  const chat = createChat("Chat", pressOnCard, () => {
    draw();
    chat.showQuestion();
  });
  fill(view, top, problem, h("div", { class: "board" }, turn, sides, actions, chat.element));
  draw();
  chat.showQuestion();

  /** @param {string} name @param {object} [details] */
  async function change(name, details) {
    await changeAndDraw(async () => (table = await call(name, details)), draw);
    moveFocus();
  }

  /** A press counts only on the table as it stands, so that nobody is hit twice. @type {typeof change} */
  async function send(name, details) {
    if (!isChanging()) await change(name, details);
  }

  /** To the question if there is one; or to the main button, if what had the focus is gone. */
  function moveFocus() {
    if (isAsking(table)) return chat.showQuestion();
    if (document.activeElement === document.body) focusOn(turn, "main");
    if (document.activeElement === document.body) turn.focus({ preventScroll: true }); // the fight is over
  }

  /** @param {Partial<Console.Chosen> & { cast?: string }} changes */
  async function choose(changes) {
    await changesMade();
    const { ruleset = table.ruleset, cast = ruleset === table.ruleset ? table.cast : "" } = changes;
    if (ruleset === table.ruleset && cast === table.cast) return change("change-addons", changes);
    const isUnderWay = table.cards.length > 1; // the first is Initiative
    const warning = "That needs other tokens, so the fight on the table will be lost.";
    if (isUnderWay && !(await confirmed("Start another fight?", warning, "Start it"))) return draw();
    return layAgain({ ...changes, cast }, change);
  }

  /** @param {object} changes */
  function layAgain(changes = {}, make = send) {
    aims = {};
    return make("lay-table", { ruleset: table.ruleset, addons: table.addons, cast: table.cast, ...changes });
  }

  /** @param {Console.Button} offer */
  function pressOnCard({ action, actor, targets, options }) {
    const needsActor = table.actions.find((form) => form.id === action)?.actor;
    const click = { action, actor: actor || (needsActor ? table.turn : ""), targets, options };
    return send("press", { ...click, as_player: chat.isAsPlayers() });
  }

  /** @param {Console.ActionForm} action */
  async function begin(action) {
    const asPlayer = chat.isAsPlayers();
    const needsNothing =
      !action.actor && !action.options.length && ["none", "everyone"].includes(action.targets);
    if (needsNothing) return send("press", { action: action.id, as_player: asPlayer });
    const own = table.tokens.filter((token) => token.side === "party").map((token) => token.address);
    const actor = asPlayer && !own.includes(table.turn) ? own[0] : table.turn;
    const selected = { actor, targets: meantBy(action, table, aims), asPlayer };
    await askForAction(action, table, selected, async (click) => {
      await send("press", click);
      if (table.refusal) throw new Problem(table.refusal);
    });
    moveFocus();
  }

  /** @param {string} address */
  function aimAt(address) {
    aims[table.turn] = address;
    draw();
  }

  function draw() {
    const target = targetIn(table, aims);
    fill(top, settings(table, choose));
    fill(problem, table.problem);
    fill(turn, tracker(table, target, send, layAgain));
    fill(sides, tokenColumns(table, target, aimAt, chat.isAsPlayers()));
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

/**
 * Who is ticked when an action's dialog opens.
 * @param {Console.ActionForm} action
 * @param {Console.Table} table
 * @param {Record<string, string>} aims
 */
function meantBy(action, table, aims) {
  if (action.whom !== "friend" && action.whom !== "party") return [targetIn(table, aims)?.address ?? ""];
  const party = table.tokens.filter((token) => token.side === "party" && !token.dead);
  const hurt = party.filter((token) => token.wounds.length || token.hp !== token.max_hp);
  const meant = action.whom === "party" ? party : (hurt.length ? hurt : party).slice(0, 1);
  return meant.map((token) => token.address);
}

/** @param {Console.Table} table @param {(changes: object) => unknown} choose */
function settings(table, choose) {
  const [ruleset, addons] = ruleChoosers(table, choose);
  const fight = chooser("Fight", table.all_casts, table.cast, (cast) => choose({ cast }));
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
    if (table.is_ended) return ["The fight has ended", "Fight again", layAgain];
    if (!actor || new Set(standing.map((token) => token.side)).size < 2) {
      const names = new Intl.ListFormat("en-GB").format(standing.map((token) => token.name)) || "Nobody";
      return [`${names} ${standing.length > 1 ? "are" : "is"} left standing`, "Fight again", layAgain];
    }
    const strike = table.actions.find((action) => action.wields);
    if (!actor.can_act || actor.is_out || !target || !strike)
      return [`${actor.name} cannot fight`, "Skip the turn", nextTurn];
    const remedy = table.actions.find((action) => action.id === actor.remedy);
    if (remedy)
      return [
        `${actor.name} is down`,
        remedy.label,
        () => send("press", { action: remedy.id, actor: actor.address }),
      ];
    const click = { action: strike.id, actor: actor.address, targets: [target.address] };
    return [`${actor.name}’s turn`, `${strike.label} ${target.name}`, () => send("press", click)];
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
      button(label, step, { class: "primary", "data-key": step === layAgain ? "again" : "main", disabled }),
      button("Next turn", nextTurn, { disabled: disabled || table.is_ended }),
      button("Undo", () => send("press", { action: "undo" })),
      button("Reset", layAgain, { title: "Start this fight afresh" }),
    ),
  ];
}

/**
 * @param {Console.Table} table
 * @param {Console.Seated | undefined} target
 * @param {(address: string) => unknown} aimAt
 * @param {boolean} asPlayers
 */
function tokenColumns(table, target, aimAt, asPlayers) {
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
      figure(asPlayers ? asPlayersSee(token) : token, marks),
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
