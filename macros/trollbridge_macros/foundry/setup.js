// The GM's side of connecting: the indicator, its help, pairing, and the choice of rule set.

import { bridge, pair, send } from "./bridge.js";
import { ask, paragraph } from "./dialogs.js";
import { tellOfFalls } from "./falls.js";
import { makeMacros } from "./macros.js";
import { keepPending } from "./missed.js";
import { announce } from "./relay.js";
import { keepInStep, tickedAddons } from "./rules-form.js";
import { ID, say, warn } from "./settings.js";
import { fitting } from "./systems/index.js";

const SYSTEM_BOX = "tb-system";

let isChoosing = false;
let catalogued = Promise.resolve();

function lacksRules() {
  return bridge.state === "connected" && !bridge.welcome?.ruleset;
}

function unreachable() {
  return `<p>${say("setUp.unreachable", { port: Number(game.settings.get(ID, "port")) })}</p>
    <ol><li>${say("setUp.notRunning")}</li><li>${say("setUp.blocked")}</li></ol>`;
}

/** @param {HTMLElement | null} players Foundry's list of players */
export function showIndicator(players = document.querySelector("#players")) {
  if (!players || !game.user.isGM) return;
  let indicator = players.querySelector(".tb-indicator");
  if (!indicator) {
    indicator = Object.assign(document.createElement("button"), { type: "button", onclick: setUp });
    players.prepend(indicator);
  }
  const state = lacksRules() ? "unpaired" : bridge.state;
  indicator.className = `tb-indicator tb-${state}`;
  indicator.textContent = `Trollbridge: ${say(`state.${state}`)}`;
}

/** Whatever is needed next: the code, the rule set, or help with connecting. */
export async function setUp() {
  if (!game.user.isGM) return warn(say("setUp.gmOnly"));
  if (bridge.state === "unpaired") return askForCode();
  if (lacksRules()) return chooseRuleset();
  const isConnected = bridge.state === "connected";
  const standing = isConnected ? bridge.welcome?.summary : bridge.problem;
  const content = standing ? paragraph(standing) : `${unreachable()}<p>${say("setUp.trying")}</p>`;
  const labels = {
    close: say("setUp.close"),
    ...(isConnected ? { choose: say("setUp.change") } : { pair: say("setUp.pairAgain") }),
  };
  const answer = await ask(say("setUp.title"), content, labels);
  if (answer?.pressed === "choose") await chooseRuleset();
  if (answer?.pressed === "pair") await askForCode();
}

export async function askForCode() {
  const port = Number(game.settings.get(ID, "port"));
  const form = `<p>${say("setUp.askCode")}</p>
    <div class="form-group"><label for="tb-code">${say("setUp.code")}</label>
      <div class="form-fields"><input id="tb-code" name="code" type="text" autofocus></div></div>
    <p class="hint">${say("setUp.port", { port })}</p>`;
  for (let complaint = ""; ;) {
    const answer = await ask(say("setUp.pairTitle"), complaint + form, { pair: say("setUp.pair") });
    if (!answer) return;
    const objection = await pair(String(answer.values.code));
    if (objection === "") return;
    complaint = `<div class="tb-complaint">${objection === null ? unreachable() : paragraph(objection)}</div>`;
  }
}

/** The game system's own settings that stand in the way of the rules' order of play. */
function unsuited() {
  const settings = /** @type {any} */ (game.settings);
  return Object.entries(fitting().settings ?? {}).filter(
    ([name, value]) => settings.get(game.system.id, name) !== value,
  );
}

function systemBox() {
  if (!unsuited().length) return "";
  return `<div class="form-group"><label for="${SYSTEM_BOX}">${say("setUp.initiative")}</label>
    <div class="form-fields"><input type="checkbox" id="${SYSTEM_BOX}" name="${SYSTEM_BOX}" checked></div></div>`;
}

async function setSystemUp() {
  for (const [name, value] of unsuited())
    await /** @type {any} */ (game.settings).set(game.system.id, name, value);
  ui.notifications.info(`Trollbridge: ${say("setUp.reload")}`);
}

async function chooseRuleset() {
  if (isChoosing || !bridge.welcome) return;
  isChoosing = true;
  const form = bridge.welcome.choose_form + systemBox();
  const labels = { choose: say("setUp.choose") };
  const answer = await ask(say("setUp.chooseTitle"), form, labels, "tb-dialog", keepInStep);
  if (answer) {
    const { ruleset, profile, [SYSTEM_BOX]: isAllowed } = answer.values;
    if (isAllowed) await setSystemUp();
    await choose({ ruleset, addons: tickedAddons(answer.values), profile });
  }
  isChoosing = false;
}

/**
 * The new rules may raise a question. They hold even if its dialog is closed.
 * @param {object} choices
 */
async function choose(choices) {
  const ending = await send({ type: "choose", ...choices });
  if (ending.type === "failure") warn(ending.text);
  if (ending.type !== "welcome" || !ending.question_form) return;
  const answer = await ask(say("setUp.chooseTitle"), ending.question_form, { choose: say("setUp.ok") });
  if (answer) await choose({ ...choices, ...answer.values });
}

/** @param {Bridge.Catalogue} catalogue */
async function keepCatalogue(catalogue) {
  const text = JSON.stringify(catalogue);
  if (text === game.settings.get(ID, "catalogue")) return;
  // If another GM page is making the same macros, Foundry refuses ours; a second look finds them there.
  await makeMacros(catalogue.macros).catch(() => makeMacros(catalogue.macros));
  await game.settings.set(ID, "catalogue", text);
}

export function onBridgeChange() {
  showIndicator();
  const { state, welcome } = bridge;
  announce();
  if (state !== "connected") keepPending();
  if (state !== "connected" || !welcome) return;
  if (welcome.ruleset)
    catalogued = catalogued
      .then(() => keepCatalogue(welcome.catalogue))
      .then(tellOfFalls)
      .catch(console.error);
  else chooseRuleset();
}
