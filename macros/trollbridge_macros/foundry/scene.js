// Which tokens a click is about. Selection and targets belong to the page on which it is made.

import { woundEffects } from "./effects.js";
import { ID } from "./settings.js";

const UNITS = [
  { name: /^(ft|feet|foot|')/i, feet: 1 },
  { name: /^(yd|yard)/i, feet: 3 },
  { name: /^(m\.?$|met)/i, feet: 5 / 1.5 }, // as the rule books convert it
];

/** @typedef {string | Actor | TokenDocument | foundry.canvas.placeables.Token} Someone */

/**
 * Linked tokens of one actor give one address.
 * @param {Iterable<Someone | Combatant>} tokens
 */
export function addresses(tokens) {
  const found = [...tokens].map((token) => {
    if (typeof token === "string") return token;
    return token instanceof Actor ? token.uuid : token.actor?.uuid;
  });
  return [...new Set(found.filter((address) => address !== undefined))];
}

export function selected() {
  return addresses(canvas.tokens?.controlled ?? []);
}

export function targeted() {
  return addresses(game.user.targets);
}

function placed() {
  return canvas.scene?.tokens.contents ?? [];
}

/** Everyone on the tracker, or else everyone on the scene that players can know of. */
export function company() {
  const fighting = addresses(game.combat?.combatants ?? []);
  return fighting.length ? fighting : addresses(placed().filter((token) => !token.hidden));
}

/**
 * Version 14 builds an unlinked token's actor when it is first asked for, which for a whole world takes seconds.
 * So one that is not built yet is looked at only if what it has stored mentions the word.
 * @param {string} word one of this module's flags
 */
export function actorsThatMayHave(word) {
  const mentions = (/** @type {any} */ stored) =>
    [stored, ...(stored?.effects ?? [])].some((part) => part?.flags?.[ID]?.[word]);
  const mayHave = (/** @type {any} */ token) =>
    !token.isLazyDelta || mentions(token._source.delta) || mentions(token.baseActor);
  const unlinked = game.scenes.contents.flatMap((scene) =>
    scene.tokens.filter((token) => !token.actorLink && mayHave(token)),
  );
  return [...game.actors, ...unlinked.map((token) => token.actor)].filter((actor) => actor !== null);
}

/** Every wounded actor in the world, wherever its token is. */
export function wounded() {
  return actorsThatMayHave("wound").filter((actor) => woundEffects(actor).length > 0);
}

/** @param {string | undefined} address */
function tokenAt(address) {
  return address ? placed().find((token) => token.actor?.uuid === address) : undefined;
}

/**
 * The empty squares between two tokens, across and down.
 * @param {TokenDocument} one
 * @param {TokenDocument} other
 */
function gap(one, other) {
  const square = canvas.scene?.grid.size ?? 1;
  const across = (one.x - other.x) / square;
  const down = (one.y - other.y) / square;
  return [
    Math.max(across - other.width, -across - one.width, 0),
    Math.max(down - other.height, -down - one.height, 0),
  ];
}

/**
 * The tokens in the squares around a target.
 * @param {string | undefined} address
 */
export function beside(address) {
  const target = tokenAt(address);
  const touching = target ? placed().filter((token) => Math.max(...gap(token, target)) < 1) : [];
  return addresses(touching).filter((other) => other !== address);
}

/**
 * Null if the scene is not measured in feet, yards or metres.
 * @param {string | undefined} from
 * @param {string | undefined} to
 */
export function feetBetween(from, to) {
  const [one, other, grid] = [tokenAt(from), tokenAt(to), canvas.scene?.grid];
  const unit = UNITS.find(({ name }) => name.test(grid?.units.trim() ?? ""));
  if (!one || !other || !grid || !unit) return null;
  return Math.round((Math.hypot(...gap(one, other)) + 1) * grid.distance * unit.feet);
}

/**
 * Stands for one round of one fight.
 * @param {Combat | null | undefined} combat
 */
export function roundOf(combat, round = combat?.round) {
  return combat && round ? `${combat.id}:${round}` : "";
}
