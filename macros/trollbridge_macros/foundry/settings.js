// What the module keeps in Foundry. Players can read world settings, so keys stay in the GM's browser.

export const ID = "trollbridge";
const DEFAULT_PORT = 7655;

/** @param {{ onPort: () => void, onCatalogue: () => void }} listeners */
export function registerSettings({ onPort, onCatalogue }) {
  game.settings.register(ID, "sheetDamage", {
    name: "Attacks and damage from the sheet",
    hint: "By default they follow the house rules. Otherwise the game system deals with them, and this says what happens when a PC or a boss reaches 0 hit points. Anyone else is marked dead, unless you choose to do nothing.",
    scope: "world",
    config: true,
    type: String,
    choices: {
      rules: "Follow the house rules",
      offer: "At 0, offer to roll the table",
      roll: "At 0, roll the table",
      ignore: "Do nothing",
    },
    default: "rules",
  });
  game.settings.register(ID, "port", {
    name: "The bridge's port",
    hint: "For the GM. Change it only if you start the bridge with --port.",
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
