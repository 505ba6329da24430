// What the module keeps in Foundry. Players can read world settings, so keys stay in the GM's browser.

export const ID = "trollbridge";
const DEFAULT_PORT = 7655;

/** @param {{ onPort: () => void, onCatalogue: () => void }} listeners */
export function registerSettings({ onPort, onCatalogue }) {
  game.settings.register(ID, "sheetDamage", {
    name: "TROLLBRIDGE.settings.sheetDamage.name",
    hint: "TROLLBRIDGE.settings.sheetDamage.hint",
    scope: "world",
    config: true,
    type: String,
    choices: {
      rules: "TROLLBRIDGE.settings.sheetDamage.rules",
      offer: "TROLLBRIDGE.settings.sheetDamage.offer",
      roll: "TROLLBRIDGE.settings.sheetDamage.roll",
      ignore: "TROLLBRIDGE.settings.sheetDamage.ignore",
    },
    default: "rules",
  });
  game.settings.register(ID, "port", {
    name: "TROLLBRIDGE.settings.port.name",
    hint: "TROLLBRIDGE.settings.port.hint",
    scope: "client",
    config: true,
    type: Number,
    default: DEFAULT_PORT,
    onChange: onPort,
  });
  game.settings.register(ID, "keys", { scope: "client", type: Object, default: {} });
  game.settings.register(ID, "world", { scope: "world", type: String, default: "" });
  game.settings.register(ID, "save", { scope: "world", type: String, default: "" });
  game.settings.register(ID, "missed", { scope: "world", type: String, default: "[]" });
  game.settings.register(ID, "latestTime", {
    scope: "world",
    type: Number,
    default: -Number.MAX_SAFE_INTEGER,
  });
  game.settings.register(ID, "catalogue", {
    scope: "world",
    type: String,
    default: "",
    onChange: onCatalogue,
  });
}

/** @type {{ stored: string, parsed: Bridge.Catalogue }} */
let known = { stored: "", parsed: { actions: [], macros: [], homes: {} } };

/** Every update of an actor asks for it, so it is parsed once. */
export function catalogue() {
  const stored = game.settings.get(ID, "catalogue");
  if (stored && stored !== known.stored) known = { stored, parsed: JSON.parse(stored) };
  return known.parsed;
}

/** @param {string} id */
export function actionCalled(id) {
  return catalogue().actions.find((action) => action.id === id);
}

/**
 * One browser keeps one set of client settings for every world on a server, so keys are filed by world.
 * @returns {Record<string, string>}
 */
function keys() {
  return game.settings.get(ID, "keys");
}

/** This browser's key to the bridge, or "" if it is not paired. */
export function key() {
  return keys()[game.settings.get(ID, "world")] ?? "";
}

/** @param {string} value */
export async function keepKey(value) {
  await game.settings.set(ID, "keys", { ...keys(), [game.settings.get(ID, "world")]: value });
}

/**
 * The choice of rules and a bookmark in the journal, which go with the world if it is restored or copied.
 * @param {string} save from the bridge; blank if there is no change
 */
export async function keepSave(save) {
  if (save && save !== game.settings.get(ID, "save")) await game.settings.set(ID, "save", save);
}

/**
 * The module's own words, from lang/. The bridge words its cards and dialogs itself.
 * @param {string} name
 * @param {Record<string, string | number>} data
 */
export function say(name, data = {}) {
  return game.i18n.format(`TROLLBRIDGE.${name}`, /** @type {Record<string, string>} */ (data));
}

/**
 * Foundry reads a notification as markup, and ours quote people's text.
 * @param {string} text
 */
export function warn(text) {
  ui.notifications.warn(foundry.utils.escapeHTML(`Trollbridge: ${text}`));
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}
