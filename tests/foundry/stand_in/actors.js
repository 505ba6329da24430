// Actors, their items and effects, and tokens. What a game system adds is in `CONFIG.rules`.

import { ActorSheet } from "./sheets.js";
import { Document, classes, collection, documents } from "./store.js";
import { checkedHTML, getProperty, insist, mergeObject, onlyKeys, setProperty } from "./utils.js";

const MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const EFFECT_FIELDS = [
  "_id",
  "name",
  "img",
  "description",
  "statuses",
  "disabled",
  "origin",
  "flags",
  "duration",
];
const isV14 = () => game.release.generation >= 14;

function statusCalled(id) {
  const status = isV14() ? CONFIG.statusEffects[id] : CONFIG.statusEffects.find((entry) => entry.id === id);
  insist(status, `"${id}" is no status id`);
  insist(status._id || !CONFIG.rules.statusId, `this system needs an _id on the status "${id}"`);
  return status;
}

class ActiveEffect extends Document {
  static clean(data) {
    onlyKeys(data, [...EFFECT_FIELDS, ...(isV14() ? ["system", "showIcon"] : ["changes"])], "an effect");
    insist(data.name?.trim(), "an effect needs a name");
    insist(!data._id || /^[a-zA-Z0-9]{16}$/.test(data._id), "an id is 16 letters and digits");
    checkedHTML(data.description ?? "");
    for (const change of data.changes ?? []) {
      insist(
        MODES[change.mode] && typeof change.value === "string",
        "a change has a numeric mode and a text value",
      );
    }
    for (const change of data.system?.changes ?? [])
      insist(MODES.includes(change.type), "a change has a type");
    return { statuses: [], disabled: false, ...data };
  }

  static implementation = this;

  static async fromStatusEffect(id) {
    const { _id = null, name, img } = statusCalled(id);
    return new this(
      { _id, name: game.i18n.localize(name), img, statuses: [id] },
      { parent: null, kind: "ActiveEffect" },
    );
  }

  cleanChanges(flat) {
    ActiveEffect.clean(Object.entries(flat).reduce(withPath, this.toObject()));
    return flat;
  }

  prepare() {
    super.prepare();
    this.statuses = new Set(this.statuses);
  }

  get active() {
    return !this.disabled;
  }

  applyTo(actor) {
    for (const { key, mode, type = MODES[mode], value } of this._source.system?.changes ??
      this._source.changes ??
      []) {
      const now = getProperty(actor, key);
      insist(now !== undefined, `an effect changes "${key}", which this actor lacks`);
      // dnd5e keeps bonuses and speeds as formulas, which an effect extends.
      const sum = typeof now === "string" ? `${now || 0} + ${value}` : now + Number(value);
      const results = {
        add: sum,
        override: Number(value),
        multiply: now * value,
        downgrade: Math.min(now, value),
      };
      for (const changed of [actor, actor.overrides])
        setProperty(changed, key, actor.cleanValue(key, results[type]));
    }
  }
}

function withPath(object, [path, value]) {
  setProperty(object, path, value);
  return object;
}

/** Writes to unknown and derived fields vanish without an error, as they do in Foundry. */
function storedOnly(owner, flat) {
  const isStored = (path) => !path.startsWith("system.") || getProperty(owner._source, path) !== undefined;
  return Object.fromEntries(Object.entries(flat).filter(([path]) => isStored(path)));
}

class Item extends Document {
  get actor() {
    return this.parent;
  }

  static clean(data) {
    return {
      ...data,
      system: mergeObject(structuredClone(CONFIG.rules.items[data.type] ?? {}), data.system ?? {}),
    };
  }

  cleanChanges(flat) {
    return storedOnly(this, flat);
  }
}

class Actor extends Document {
  static embedded = { items: "Item", effects: "ActiveEffect" };

  static clean(data) {
    const template = CONFIG.rules.actors[data.type];
    insist(template, `"${data.type}" is no type of actor`);
    return {
      ownership: { default: 0 },
      ...data,
      system: mergeObject(structuredClone(template), data.system ?? {}),
    };
  }

  cleanChanges(flat) {
    const stored = Object.entries(storedOnly(this, flat));
    return Object.fromEntries(stored.map(([path, value]) => [path, this.cleanValue(path, value)]));
  }

  /** What a system's data model makes of a value, whether it comes from an update or from an effect. */
  cleanValue(_path, value) {
    return value;
  }

  prepareBaseData() {}

  prepareDerivedData() {}

  prepare() {
    super.prepare();
    for (const embedded of [...this.items, ...this.effects]) embedded.prepare();
    const active = this.effects.filter((effect) => effect.active);
    this.statuses = new Set(active.flatMap((effect) => [...effect.statuses]));
    this.overrides = {};
    this.prepareBaseData();
    for (const effect of active) effect.applyTo(this);
    this.prepareDerivedData();
  }

  /** Shows the change on an open sheet. */
  render() {
    this.#sheet?.render();
  }

  #sheet = null;

  get sheet() {
    return (this.#sheet ??= new ActorSheet(this));
  }

  /** As a token's bar asks. */
  async modifyTokenAttribute(attribute, value, isDelta = false) {
    const bar = getProperty(this.system, attribute);
    const wanted = isDelta ? Math.min(Math.max(bar.value + value, bar.min ?? 0), bar.max) : value;
    return wanted === bar.value ? this : this.update({ [`system.${attribute}.value`]: wanted });
  }

  get isToken() {
    return Boolean(this.parent);
  }

  get token() {
    return this.parent;
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  async toggleStatusEffect(id, { active, overlay = false } = {}) {
    const status = statusCalled(id);
    // Only the effect that the icon itself made counts: not one that carries the status among others.
    const isIcon = (effect) =>
      status._id ? effect.id === status._id : effect.statuses.size === 1 && effect.statuses.has(id);
    const existing = this.effects.filter(isIcon).map((effect) => effect.id);
    if (existing.length) {
      if (active) return true;
      await this.deleteEmbeddedDocuments("ActiveEffect", existing);
      return false;
    }
    if (active === false) return undefined;
    const effect = await ActiveEffect.fromStatusEffect(id);
    effect.updateSource({ flags: { core: { overlay } } });
    return (await this.createEmbeddedDocuments("ActiveEffect", [effect.toObject()], { keepId: true }))[0];
  }
}

class TokenDocument extends Document {
  static clean(data) {
    return { x: 0, y: 0, width: 1, height: 1, hidden: false, sight: { enabled: false }, ...data };
  }

  /** An unlinked token has its own actor, which keeps the id of the one it was made from. */
  static companions(uuid, { actorId, actorLink }) {
    if (actorLink || !actorId) return [];
    return Document.creation("Actor", `${uuid}.`, game.actors.get(actorId).toObject(), { keepId: true });
  }

  #isBuilt = !isV14();

  /** Version 14 builds an unlinked token's actor only when it is asked for. Until then it has what is stored. */
  get isLazyDelta() {
    return !this.actorLink && !this.#isBuilt;
  }

  prepare() {
    super.prepare();
    const get = () => collection(this.uuid, "Actor").get(this.actorId)?.toObject();
    Object.defineProperty(this._source, "delta", { get, configurable: true });
  }

  get baseActor() {
    return game.actors.get(this.actorId);
  }

  get actor() {
    this.#isBuilt = true;
    return this.actorLink ? this.baseActor : (collection(this.uuid, "Actor").get(this.actorId) ?? null);
  }

  get object() {
    const control = () => (canvas.tokens.controlled = [this.object]);
    // A scene here has at most one wall, from north to south.
    const checkCollision = ({ x }) => (this.x - this.parent.wallAt) * (x - this.parent.wallAt) < 0;
    return { checkCollision, id: this.id, document: this, actor: this.actor, name: this.name, control };
  }

  static async createCombatants(tokens) {
    const combat = game.combat ?? (await classes.Combat.create({ active: true }));
    const absent = tokens.filter((token) => !combat.combatants.some((entry) => entry.token === token));
    const data = absent.map((token) => ({
      tokenId: token.id,
      sceneId: token.parent.id,
      actorId: token.actorId,
    }));
    return combat.createEmbeddedDocuments("Combatant", data);
  }
}

class Scene extends Document {
  static embedded = { tokens: "Token" };
}

Object.assign(classes, { ActiveEffect, Actor, Item, Scene, Token: TokenDocument });

export function fromUuidSync(uuid) {
  return documents.get(uuid) ?? null;
}
