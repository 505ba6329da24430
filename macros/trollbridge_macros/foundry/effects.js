// One named effect for each wound, and icons for the conditions that Foundry has none for.

import { ID } from "./settings.js";

const STATUSES = ["dying", "lost-limb", "lost-eye", "broken-bone", "afflicted"];
const ADD_MODE = 2;
const ALWAYS_SHOWN = 2;
const NEVER_SHOWN = 0;

export function addStatuses() {
  for (const name of STATUSES) {
    const status = {
      id: `${ID}-${name}`,
      _id: `tb${name.replace("-", "")}`.padEnd(16, "0"), // dnd5e knows a status's effect by a fixed id
      name: `TROLLBRIDGE.status.${name}`,
      img: `modules/${ID}/icons/${name}.svg`,
    };
    if (Array.isArray(CONFIG.statusEffects)) CONFIG.statusEffects.push(status);
    else Object.assign(CONFIG.statusEffects, { [status.id]: status }); // as dnd5e 6 keeps them
  }
}

/**
 * Not `toggleStatusEffect` for a new icon, since that cannot mark it as asked for by the rules.
 * @param {Actor} actor
 * @param {string} id
 * @param {boolean} active
 */
export async function setIcon(actor, id, active) {
  if (!active) return actor.toggleStatusEffect(id, { active });
  const effect = await ActiveEffect.implementation.fromStatusEffect(id);
  // dnd5e leaves out of `statuses` an icon that the actor has but is immune to.
  if (actor.statuses.has(id) || actor.effects.has(effect.id ?? "")) return undefined;
  if (id === CONFIG.specialStatusEffects.DEFEATED)
    effect.updateSource({ flags: { core: { overlay: true } } });
  const options = { keepId: true, [ID]: true };
  return actor.createEmbeddedDocuments("ActiveEffect", [effect.toObject()], options);
}

/**
 * An effect has no duration of its own: the bridge keeps the clocks, and writes the time left into the name.
 * @param {Bridge.Effect} effect
 * @returns {any} version 14's shape is not in the published types
 */
function effectData(effect) {
  const { _id, name, img, description, shown, ticks } = effect;
  const adds = Object.entries(effect.adds);
  const common = { _id, name, img, description, flags: { [ID]: { wound: JSON.stringify(effect), ticks } } };
  if (game.release.generation >= 14) {
    const changes = adds.map(([key, value]) => ({ key, type: "add", value: String(value) }));
    return { ...common, system: { changes }, showIcon: shown ? ALWAYS_SHOWN : NEVER_SHOWN };
  }
  // Version 13 draws an effect on the token only if it carries a status.
  const changes = adds.map(([key, value]) => ({ key, mode: ADD_MODE, value: String(value) }));
  return { ...common, changes, statuses: shown ? [`${ID}-wound`] : [] };
}

/** @param {Actor} actor */
export function woundEffects(actor) {
  return actor.effects.filter((effect) => Boolean(effect.getFlag(ID, "wound")));
}

/**
 * Makes the actor's wound effects these and no others.
 * @param {Actor} actor
 * @param {Bridge.Effect[]} wanted
 */
export async function setEffects(actor, wanted) {
  const held = new Map(woundEffects(actor).map((effect) => [effect.id ?? "", effect.getFlag(ID, "wound")]));
  const ended = [...held.keys()].filter((id) => !wanted.some(({ _id }) => _id === id));
  const changed = wanted.filter(
    (effect) => held.has(effect._id) && held.get(effect._id) !== JSON.stringify(effect),
  );
  const begun = wanted.filter(({ _id }) => !held.has(_id));
  if (ended.length) await actor.deleteEmbeddedDocuments("ActiveEffect", ended);
  if (changed.length) await actor.updateEmbeddedDocuments("ActiveEffect", changed.map(effectData));
  if (begun.length)
    await actor.createEmbeddedDocuments("ActiveEffect", begun.map(effectData), { keepId: true });
}
