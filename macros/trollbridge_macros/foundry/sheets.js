// Reads actors for the bridge. An address is an actor's UUID, which tells five unlinked goblins apart.

import { ID, catalogue } from "./settings.js";

const SETTING = "settings.";
const SPOTS = [
  [0.5, 0.5],
  [0.25, 0.25],
  [0.25, 0.75],
  [0.75, 0.25],
  [0.75, 0.75],
]; // within a token

/**
 * @param {string} address
 * @returns {Actor | null}
 */
export function actorAt(address) {
  // Not `fromUuidSync`, which throws for a token that has been linked since, and would then hold up every click.
  const [kind, id, , tokenId] = address.split(".");
  const found = kind === "Scene" ? game.scenes.get(id)?.tokens.get(tokenId)?.actor : game.actors.get(id);
  return found?.uuid === address ? found : null;
}

/**
 * Its token on the scene in view, else on the players' scene. This tab may be looking at another.
 * @param {Actor | null} actor
 */
export function tokenOf(actor) {
  if (!actor || actor.token) return actor?.token ?? undefined;
  const tokens = [canvas.scene, game.scenes.active].flatMap((scene) => scene?.tokens.contents ?? []);
  const linked = tokens.filter((token) => token.actorLink && token.actorId === actor.id);
  return linked.find((token) => !token.hidden) ?? linked[0];
}

/**
 * Whether the players can see an actor's token. Their own characters are in sight unless the GM hides them.
 * @param {Actor} actor
 */
function isVisible(actor) {
  const token = tokenOf(actor);
  if (!token || token.hidden || actor.hasPlayerOwner) return !token?.hidden;
  const isViewed = game.users.some((user) => !user.isGM && user.viewedScene === token.parent?.id);
  return (
    (token.parent === game.scenes.active || isViewed) &&
    !actor.statuses.has("invisible") &&
    !isWalledOff(token)
  );
}

/**
 * Whether walls hide its middle and its corners from every player's token. Only the scene in view has walls to ask.
 * @param {TokenDocument} token
 */
function isWalledOff({ parent: scene, x, y, width, height }) {
  if (!scene?.tokenVision || scene !== canvas.scene) return false;
  const eyes = scene.tokens.filter(
    (other) => other.sight.enabled && Boolean(other.object && other.actor?.hasPlayerOwner),
  );
  const points = SPOTS.map(([across, down]) => ({
    x: x + across * width * scene.grid.size,
    y: y + down * height * scene.grid.size,
  }));
  const isBlind = (/** @type {TokenDocument} */ { object }) =>
    points.every((point) => object?.checkCollision(point, { type: "sight", mode: "any" }));
  return eyes.length > 0 && eyes.every(isBlind);
}

/**
 * Players know the GM's creatures by their tokens' names, which may be a disguise.
 * @param {Actor | null} actor
 */
export function nameOf(actor) {
  const token = actor?.hasPlayerOwner ? actor.token : tokenOf(actor);
  return token?.name || actor?.name || "";
}

/**
 * Values are read one by one, by name, since some systems keep them behind getters.
 * @param {object} document
 * @param {string} path
 * @returns {unknown}
 */
export function valueAt(document, path) {
  const value = path.startsWith(SETTING) ? settingAt(path) : foundry.utils.getProperty(document, path);
  if (value instanceof Set) return [...value];
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value); // JSON would blank it
  return [String, Boolean, Array, Object].some((type) => value?.constructor === type) ? value : null;
}

/**
 * The path at which the profile finds a field on this actor, or "" if it has none.
 * @param {Actor} actor
 * @param {string} field
 */
export function homeOf(actor, field) {
  return catalogue().homes[field]?.find((path) => valueAt(actor, path) !== null) ?? "";
}

/**
 * NaN if the sheet has none. That is neither above 0 nor at it.
 * @param {Actor} actor
 * @param {"hp" | "max_hp" | "temp_hp"} field
 */
export function hitPoints(actor, field = "hp") {
  return parseFloat(String(valueAt(actor, homeOf(actor, field))));
}

/**
 * @param {string} path such as "settings.ascendingAC", for one of the game system's own
 * @returns {any} null if this version of the system has no such setting
 */
function settingAt(path) {
  const [settings, name] = [/** @type {any} */ (game.settings), path.slice(SETTING.length)];
  return settings.settings.has(`${game.system.id}.${name}`) ? settings.get(game.system.id, name) : null;
}

/**
 * @param {Actor} actor
 * @param {string} path
 */
function isUnderEffect(actor, path) {
  return foundry.utils.getProperty(actor.overrides, path) !== undefined;
}

/**
 * What a write to that path replaces: the value that the sheet shows, less what active effects have made of it.
 * @param {Actor} actor
 * @param {string} path
 */
export function storedAt(actor, path) {
  return valueAt(isUnderEffect(actor, path) ? actor._source : actor, path);
}

/**
 * @param {object} document
 * @param {string[]} paths
 * @returns {[string, unknown][]}
 */
function valuesAt(document, paths) {
  return paths.map((path) => [path, valueAt(document, path)]);
}

/**
 * Most paths are blank on any one actor or item, and those are left out.
 * @param {object} document
 * @param {string[]} paths
 */
function filledAt(document, paths) {
  return Object.fromEntries(valuesAt(document, paths).filter(([, value]) => value !== null));
}

/**
 * @param {Actor} actor
 * @param {Combat | null | undefined} combat
 */
export function combatantsOf(actor, combat) {
  return combat?.combatants.filter((combatant) => combatant.actor?.uuid === actor.uuid) ?? [];
}

/**
 * The tracker that an actor is on, else the one in view. This tab may be looking at another scene.
 * @param {Actor} actor
 */
export function trackerFor(actor) {
  return (
    game.combats.find((combat) => combat.active && combatantsOf(actor, combat).length > 0) ?? game.combat
  );
}

/**
 * @param {Actor} actor
 * @param {Bridge.Read} read
 */
function sheetOf(actor, { paths, extra }) {
  const { actor: actorPaths = [], item: itemPaths = [], item_types: itemTypes = [] } = extra ?? {};
  const pathsOf = (/** @type {Item} */ { name }) =>
    extra?.named?.some((word) => name.toLowerCase().includes(word))
      ? [...itemPaths, ...(extra.of_named ?? [])]
      : itemPaths;
  const items = actor.items.filter((item) => itemTypes.includes(item.type)).sort((a, b) => a.sort - b.sort);
  const owners = game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
  const combatants = combatantsOf(actor, trackerFor(actor));
  const underEffect = paths.filter((path) => isUnderEffect(actor, path));
  return {
    address: actor.uuid,
    name: nameOf(actor),
    kind: actor.type,
    owners: owners.map((user) => user.id),
    visible: isVisible(actor),
    listable: Boolean(tokenOf(actor)?.hidden) || combatants.length > 0, // a hidden token joins as hidden
    values: filledAt(actor, paths),
    stored: Object.fromEntries(valuesAt(actor._source, underEffect)),
    record: String(actor.getFlag(ID, "record") ?? ""),
    icons: [...actor.statuses].sort(),
    initiative: combatants[0]?.initiative ?? null,
    extra: {
      values: filledAt(actor, actorPaths),
      items: items.map((item) => ({
        id: item.id,
        name: item.name,
        type: item.type,
        values: filledAt(item, pathsOf(item)),
      })),
    },
  };
}

/** @param {Bridge.Read} read */
export function readSheets(read) {
  const actors = read.tokens.map(actorAt).filter((actor) => actor !== null);
  return {
    type: "values",
    id: read.id,
    sheets: actors.map((actor) => sheetOf(actor, read)),
    icons: Object.values(CONFIG.statusEffects).map((status) => status.id),
  };
}
