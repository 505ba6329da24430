// A strict stand-in for a Foundry page, written from Foundry's published types and its systems' public source.
// It joins the world as `?user=NAME&port=BRIDGE`, loads the installed module and fires the hooks that Foundry would.

import { fromUuidSync } from "./actors.js";
import { DialogV2, notifications, renderAll, renderPlayers } from "./interface.js";
import { classes, collection, load, receive } from "./store.js";
import { Roll } from "./table.js";
import { holdTimeouts } from "./timers.js";
import {
  Hooks,
  deleteProperty,
  escapeHTML,
  flattenObject,
  getProperty,
  insist,
  randomID,
  setProperty,
} from "./utils.js";

const MODULE = "modules/trollbridge";
const CORE_STATUSES = `dead unconscious sleep stun prone restrain paralysis fly blind deaf silence fear burning frozen
  shock corrode bleeding disease poison curse regen degen hover burrow upgrade downgrade invisible target eye bless`;

function makeSettings() {
  const known = new Map();
  const stored = (name) => collection("", "Setting").get(name.replaceAll(".", "-"));
  function lookUp(scope, key) {
    insist(known.has(`${scope}.${key}`), `"${scope}.${key}" is not a registered setting`);
    return [`${scope}.${key}`, known.get(`${scope}.${key}`)];
  }
  const changed = (setting) => known.get(setting.key)?.onChange?.(setting.value);
  Hooks.on("createSetting", changed);
  Hooks.on("updateSetting", changed);
  return {
    settings: known,
    register: (scope, key, config) => known.set(`${scope}.${key}`, config),
    get(scope, key) {
      const [name, config] = lookUp(scope, key);
      const value = config.scope === "world" ? stored(name)?.value : JSON.parse(localStorage.getItem(name));
      return value ?? structuredClone(config.default);
    },
    async set(scope, key, value) {
      const [name, config] = lookUp(scope, key);
      if (config.scope !== "world") {
        localStorage.setItem(name, JSON.stringify(value));
        config.onChange?.(value);
      } else if (stored(name)) await stored(name).update({ value });
      else
        await classes.Setting.create({ _id: name.replaceAll(".", "-"), key: name, value }, { keepId: true });
      return value;
    },
  };
}

function makeTime(settings) {
  let last = null;
  function onChange(now) {
    Hooks.callAll("updateWorldTime", now, now - last, {}, game.user.id);
    last = now;
  }
  settings.register("core", "time", { scope: "world", default: 0, onChange });
  Hooks.once("setup", () => (last = game.time.worldTime));
  return {
    get worldTime() {
      return settings.get("core", "time");
    },
    advance: (seconds) => settings.set("core", "time", game.time.worldTime + seconds),
  };
}

function makeKeybindings() {
  return {
    register(_scope, _name, { name, editable, reservedModifiers, onDown }) {
      insist(!globalThis.canvas, "keys are bound only as the page starts");
      game.i18n.localize(name);
      addEventListener("keydown", ({ code, shiftKey, target }) => {
        const isMeant =
          editable.some(({ key }) => key === code) && (!shiftKey || reservedModifiers.includes("Shift"));
        if (isMeant && !target.matches("input, select")) onDown();
      });
    },
  };
}

/** Foundry shows a missing word's key. Here it is an error. */
async function makeI18n(manifest) {
  const words = await (await fetch(`${MODULE}/${manifest.languages[0].path}`)).json();
  function localize(key) {
    insist(getProperty(words, key) || !key.startsWith("TROLLBRIDGE."), `there is no word for "${key}"`);
    return getProperty(words, key) ?? key;
  }
  return { localize, format: (key, data) => localize(key).replace(/{(\w+)}/g, (_, name) => data[name]) };
}

function makeKeyboard() {
  const downKeys = new Set();
  addEventListener("keydown", (event) => downKeys.add(event.code));
  addEventListener("keyup", (event) => downKeys.delete(event.code));
  return { downKeys };
}

/** Version 14's list is also keyed by id. A system may put a plain object in its place. */
function makeStatuses(rules, generation) {
  const ids = (rules.statuses ?? CORE_STATUSES).split(/\s+/);
  const list = ids.map((id) => ({ id, name: id, img: `icons/svg/${id}.svg`, _id: rules.statusId?.(id) }));
  if (generation < 14) return list;
  if (rules.statusesById) return Object.fromEntries(list.map((status) => [status.id, status]));
  return new Proxy(list, { get: (_list, key) => list[key] ?? list.find(({ id }) => id === key) });
}

function makeGame(world, manifest, rules) {
  const settings = makeSettings();
  if (world.generation >= 14)
    settings.register("core", "messageMode", { scope: "client", default: "public" });
  else settings.register("core", "rollMode", { scope: "client", default: "publicroll" });
  const users = collection("", "User");
  Object.defineProperty(users, "activeGM", {
    get: () => users.find((user) => user.isGM && user.active) ?? null,
  });
  return {
    release: { generation: world.generation },
    version: `${world.generation}.351`,
    system: { id: world.system, version: world.systemVersion },
    world: { id: world.id ?? "keep", title: "The Keep" },
    modules: new Map([[manifest.id, { ...manifest, active: true }]]),
    documentTypes: {
      Actor: ["base", ...Object.keys(rules.actors)],
      Item: ["base", ...Object.keys(rules.items)],
    },
    settings,
    time: makeTime(settings),
    keyboard: makeKeyboard(),
    keybindings: makeKeybindings(),
    users,
    actors: collection("", "Actor"),
    combats: collection("", "Combat"),
    folders: collection("", "Folder"),
    macros: collection("", "Macro"),
    messages: collection("", "ChatMessage"),
    scenes: collection("", "Scene"),
    socket: {
      on: (name, listener) => Hooks.on(`socket:${name}`, listener),
      emit: (name, data) => manifest.socket && send({ event: "emit", name, data }),
    },
    get user() {
      return users.get(userId);
    },
    get combat() {
      return this.combats.find((combat) => combat.active) ?? null;
    },
  };
}

async function start(world) {
  const manifest = await (await fetch(`${MODULE}/module.json`)).json();
  const { default: rules } = await import(`./systems/${world.system}.js`);
  Object.assign(globalThis, {
    ActiveEffect: classes.ActiveEffect,
    Actor: classes.Actor,
    ChatMessage: classes.ChatMessage,
    Combat: classes.Combat,
    Folder: classes.Folder,
    Macro: classes.Macro,
    TokenDocument: classes.Token,
    Hooks,
    Roll,
    CONFIG: {
      rules,
      faces: [],
      statusEffects: makeStatuses(rules, world.generation),
      specialStatusEffects: { DEFEATED: "dead" },
      time: { roundTime: rules.roundTime ?? 0, turnTime: 0 },
      sounds: { dice: "sounds/dice.wav" },
    },
    CONST: { DOCUMENT_OWNERSHIP_LEVELS: { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 } },
    foundry: {
      utils: { deleteProperty, escapeHTML, flattenObject, getProperty, randomID, setProperty },
      applications: { api: { DialogV2 } },
    },
    fromUuidSync,
    game: Object.assign(makeGame(world, manifest, rules), { i18n: await makeI18n(manifest) }),
    ui: { notifications },
  });
  Object.assign(classes, rules.documents);
  for (const [kind, documentClass] of Object.entries(classes)) CONFIG[kind] = { documentClass };
  for (const style of manifest.styles) {
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${MODULE}/${style}` }),
    );
  }
  for (const script of world.scripts) await (0, eval)(script);
  for (const script of manifest.esmodules) await import(`./${MODULE}/${script}`);
  rules.init?.();
  Hooks.callAll("init");
  load(world.documents, send);
  game.user.active = true;
  game.scenes.active = game.scenes.get("hall");
  globalThis.canvas = { scene: game.scenes.get("hall"), tokens: { controlled: [] } };
  Hooks.callAll("setup");
  renderAll();
  game.ready = true;
  Hooks.callAll("ready");
}

function present({ users }) {
  for (const user of game.users) {
    const was = user.active;
    user.active = users.includes(user.id);
    if (was !== user.active) Hooks.callAll("userConnected", user, user.active);
  }
  renderPlayers();
}

const handlers = {
  world: start,
  present,
  write: receive,
  emit: ({ name, data, userId: sender }) => Hooks.callAll(`socket:${name}`, data, sender),
};

holdTimeouts();
const query = new URLSearchParams(location.search);
const userId = query.get("user");
localStorage["trollbridge.port"] = query.get("port");
const socket = new WebSocket(`ws://${location.host}/socket/${userId}`);
const send = (message) => socket.send(JSON.stringify(message));
let inOrder = Promise.resolve();
socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  inOrder = inOrder.then(() => handlers[message.event](message)).catch(reportError);
};
