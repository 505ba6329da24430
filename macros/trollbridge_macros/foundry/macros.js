// A macro for each action, in a folder of their own, with the common ones on each user's hotbar.

import { ID, catalogue } from "./settings.js";

const FOLDER = "trollbridgeMacro";
const HOTBAR_SLOTS = 50;

/**
 * Adds the macros that are missing, and takes away those of another rule set unless the GM has edited them.
 * Ids are fixed, so two GM pages cannot make two sets.
 * @param {Bridge.MacroSource[]} wanted
 */
export async function makeMacros(wanted) {
  for (const macro of game.macros.contents) {
    const isUnedited = macro.getFlag(ID, "command") === macro.command;
    if (isUnedited && !wanted.some(({ _id }) => _id === macro.id)) await macro.delete();
  }
  const missing = wanted.filter(({ _id }) => !game.macros.has(_id));
  if (!missing.length) return;
  if (!game.folders.has(FOLDER)) {
    await Folder.create({ _id: FOLDER, name: "Trollbridge", type: "Macro" }, { keepId: true });
  }
  await Macro.createDocuments(missing.map(macroData), { keepId: true });
}

/**
 * Players may run a macro but never edit it, because the GM runs it too.
 * @param {Bridge.MacroSource} source
 * @returns {Macro.CreateData}
 */
function macroData({ _id, name, img, command, gm_only }) {
  const { NONE, OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  const ownership = { default: gm_only ? NONE : OBSERVER };
  return { _id, name, img, command, type: "script", folder: FOLDER, ownership, flags: { [ID]: { command } } };
}

/** Once for each user, and only into free slots. */
export async function fillHotbar() {
  const common = catalogue().macros.filter((macro) => macro.common && (game.user.isGM || !macro.gm_only));
  if (!common.length || game.user.getFlag(ID, "hotbar")) return;
  const slots = Array.from({ length: HOTBAR_SLOTS }, (_, place) => place + 1);
  const free = slots.filter((slot) => !game.user.hotbar[slot]).slice(0, common.length);
  const hotbar = Object.fromEntries(free.map((slot, place) => [slot, common[place]._id]));
  await game.user.update({ hotbar, flags: { [ID]: { hotbar: true } } });
}
