// Keeps a paired GM's page connected, and hands messages to the bridge one at a time until each is safe.

import { Disconnected, Line } from "./line.js";
import { ID, keepKey, key, reason } from "./settings.js";

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 3000;

/** @typedef {"unpaired" | "searching" | "refused" | "connected"} State */

export const bridge = {
  /** @type {State} */
  state: "unpaired",
  /** Why the bridge last turned this page away. */
  problem: "",
  /** @type {Bridge.Welcome | null} */
  welcome: null,
  /** Called when any of the above changes. */
  onChange() {},
};

/** @type {{ message: object, resolve: (ending: Bridge.Ending) => void }[]} */
const waiting = [];
/** @type {Line | null} */
let line = null;
let talking = false;

/**
 * A message that a broken connection interrupts is sent again. The bridge knows a click by its id.
 * @param {object} message
 * @returns {Promise<Bridge.Ending>}
 */
export function send(message) {
  return new Promise((resolve) => {
    waiting.push({ message, resolve });
    talk();
  });
}

async function talk() {
  if (talking) return;
  talking = true;
  while (line && waiting.length) {
    const used = line;
    try {
      const ending = await used.converse(waiting[0].message);
      waiting.shift()?.resolve(ending);
      notice(ending);
    } catch (error) {
      if (!(error instanceof Disconnected)) {
        console.error(error);
        waiting.shift()?.resolve({ type: "failure", fault: "refused", text: reason(error) });
      }
      used.close(); // the bridge then starts afresh whatever was under way
      await used.closed;
    }
  }
  talking = false;
}

/** @param {Bridge.Ending} ending */
function notice(ending) {
  if (ending.type === "welcome") report("connected", { welcome: ending });
  const isStale = ending.type === "idle" && ending.edition && ending.edition !== bridge.welcome?.edition;
  if (isStale) send({ type: "describe" });
}

/**
 * @param {State} state
 * @param {{ problem?: string, welcome?: Bridge.Welcome }} [details]
 */
function report(state, details = {}) {
  Object.assign(bridge, { state, problem: "" }, details);
  bridge.onChange();
}

function introduction() {
  const facts = { system: game.system.id, system_version: game.system.version, foundry: game.version };
  const title = game.world.title.slice(0, 200);
  return { world: game.settings.get(ID, "world"), place: game.world.id.slice(0, 200), title, facts };
}

/**
 * Opens a line with `hello` or `pair`. Resolves to the bridge's answer, or to null if there was none.
 * @param {object} greeting
 */
async function greet(greeting) {
  const opened = await Line.open(() => send({ type: "next" }));
  const ending = await opened?.converse({ ...greeting, ...introduction() }).catch(() => null);
  return opened && ending ? { opened, ending } : null;
}

/**
 * Swaps the bridge's pairing code for a key. Resolves to "" once paired, to the bridge's objection, or to null
 * if the bridge cannot be reached.
 * @param {string} code
 */
export async function pair(code) {
  if (!game.settings.get(ID, "world")) await game.settings.set(ID, "world", foundry.utils.randomID());
  const greeted = await greet({ type: "pair", code });
  if (!greeted) return null;
  greeted.opened.close();
  if (greeted.ending.type === "failure") return greeted.ending.text;
  if (greeted.ending.type === "welcome") await keepKey(greeted.ending.key);
  reconnect();
  return "";
}

let endPause = () => {};

export function reconnect() {
  line?.close();
  endPause();
}

/** Never gives up, and never complains: the indicator tells how things stand. */
export async function stayConnected() {
  for (let pause = FIRST_PAUSE; ; pause = Math.min(pause * 2, LONGEST_PAUSE)) {
    if (!key()) report("unpaired");
    else if (await serve()) pause = FIRST_PAUSE / 2;
    await new Promise((resolve) => {
      endPause = () => resolve(null);
      setTimeout(resolve, pause);
    });
  }
}

/** One connection, from its start to its end. Resolves to whether the bridge took it. */
async function serve() {
  const greeted = await greet({ type: "hello", key: key() });
  if (!greeted) {
    report("searching");
    return false;
  }
  const { opened, ending } = greeted;
  if (ending.type === "failure") {
    report(ending.fault === "unpaired" ? "unpaired" : "refused", { problem: ending.text });
    return false;
  }
  line = opened;
  notice(ending);
  send({ type: "next" });
  await opened.closed;
  line = null;
  report("searching");
  return true;
}
