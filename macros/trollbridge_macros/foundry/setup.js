// The GM's side of connecting: the indicator, its help, pairing, and the choice of rule set.

import { bridge, pair, send } from "./bridge.js";
import { ask, paragraph } from "./dialogs.js";
import { tellOfFalls } from "./falls.js";
import { makeMacros } from "./macros.js";
import { keepPending } from "./missed.js";
import { announce } from "./relay.js";
import { ID, warn } from "./settings.js";

const STATES = {
  unpaired: "Set up",
  searching: "not connected",
  refused: "turned away",
  connected: "connected",
};

let isChoosing = false;
let catalogued = Promise.resolve();

function lacksRules() {
  return bridge.state === "connected" && !bridge.welcome?.ruleset;
}

function unreachable() {
  return `<p>This page cannot reach the bridge on port ${Number(game.settings.get(ID, "port"))}. One of two things is wrong:</p>
    <ol>
      <li><b>The bridge is not running.</b> Run <code>trollbridge</code> on the computer that this browser is on.</li>
      <li><b>The browser blocks it.</b> Click the icon left of the address, and allow this site to reach the local
        network ("Apps on device"). Safari, and any site on plain http:// other than localhost, may not be able to
        ask: use Chrome, Firefox or Foundry's own app, at an https:// or localhost address.</li>
    </ol>`;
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
  indicator.textContent = `Trollbridge: ${STATES[state]}`;
}

/** Whatever is needed next: the code, the rule set, or help with connecting. */
export async function setUp() {
  if (!game.user.isGM) return warn("only a GM can use Set up.");
  if (bridge.state === "unpaired") return askForCode();
  if (lacksRules()) return chooseRuleset();
  const isConnected = bridge.state === "connected";
  const standing = isConnected ? bridge.welcome?.summary : bridge.problem;
  const content = standing ? paragraph(standing) : `${unreachable()}<p>It keeps trying.</p>`;
  const labels = {
    close: "Close",
    ...(isConnected ? { choose: "Change rule set" } : { pair: "Pair again" }),
  };
  const answer = await ask("Set up Trollbridge", content, labels);
  if (answer?.pressed === "choose") await chooseRuleset();
  if (answer?.pressed === "pair") await askForCode();
}

export async function askForCode() {
  const port = Number(game.settings.get(ID, "port"));
  const form = `<p>Run <code>trollbridge</code> on this computer, and type the pairing code that it shows.</p>
    <div class="form-group"><label for="tb-code">Pairing code</label>
      <div class="form-fields"><input id="tb-code" name="code" type="text" autofocus></div></div>
    <p class="hint">The bridge is looked for on port ${port}. The module's settings can change that.</p>`;
  for (let complaint = ""; ;) {
    const answer = await ask("Pair with Trollbridge", complaint + form, { pair: "Pair" });
    if (!answer) return;
    const objection = await pair(String(answer.values.code));
    if (objection === "") return;
    complaint = `<div class="tb-complaint">${objection === null ? unreachable() : paragraph(objection)}</div>`;
  }
}

async function chooseRuleset() {
  if (isChoosing || !bridge.welcome) return;
  isChoosing = true;
  const answer = await ask("Choose your house rules", bridge.welcome.choose_form, {
    choose: "Use these rules",
  });
  if (answer) {
    const { ruleset, profile, ...ticks } = answer.values;
    const addons = Object.keys(ticks)
      .filter((name) => ticks[name])
      .map((name) => name.replace("addon:", ""));
    await choose({ ruleset, addons, profile });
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
  const answer = await ask("Choose your house rules", ending.question_form, { choose: "OK" });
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
