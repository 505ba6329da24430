// dnd5e 5 and 6. Nearly everything is derived, and it has its own list of statuses. Version 6 moved speed.

import { classes, documents } from "../store.js";
import { postRoll } from "../sheets.js";

const BLOODIED = { _id: "dnd5ebloodied000", name: "Bloodied", statuses: ["bloodied"] };
const PAGE = Math.random(); // the system goes by the user, so that a GM's second tab adds errors of its own
const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];
const DAMAGE_TRAITS = ["di", "dr", "dv"];
const XP_BY_CR = [10, 200, 450, 700, 1100, 1800]; // as far as the tests go
const SUITS = ["light", "medium", "heavy", "natural"];
const sum = (formula) =>
  String(formula ?? "")
    .split("+")
    .reduce((total, part) => total + (Number(part) || 0), 0);
const isSix = () => parseInt(game.system.version) >= 6;
const speeds = ({ attributes: { movement } }) => (isSix() ? movement.speeds : movement);

function template(details) {
  const slots = Array.from({ length: 9 }, (_, index) => [`spell${index + 1}`, { value: 0, override: null }]);
  return {
    abilities: Object.fromEntries(ABILITIES.map((name) => [name, { value: 10, proficient: 0 }])),
    attributes: {
      ac: { calc: "default", flat: null },
      hp: { value: 0, max: null, temp: 0, tempmax: 0, dt: null },
      movement: {},
    },
    spells: { ...Object.fromEntries(slots), pact: { value: 0, override: null } },
    traits: {
      ...Object.fromEntries(DAMAGE_TRAITS.map((name) => [name, { value: [], bypasses: [], custom: "" }])),
      dm: { amount: {}, bypasses: [] },
      ci: { value: [], custom: "" },
    },
    details,
  };
}

function armourClass(actor) {
  const { attributes, abilities } = actor.system;
  const { calcs, calc = calcs[0], flat, bonus, override } = attributes.ac;
  if (Number.isFinite(override)) return override;
  if (calc === "flat" && !isSix()) return flat; // a flat AC takes no bonus, not even an effect's
  const worn = actor.items.filter((item) => item.type === "equipment" && item.system.equipped);
  const suit = worn.find((item) => SUITS.includes(item.system.type.value))?.system;
  const shield = worn.find((item) => item.system.type.value === "shield")?.system.armor.value ?? 0;
  const dex = suit?.type.value === "heavy" ? 0 : Math.min(suit?.armor.dex ?? Infinity, abilities.dex.mod);
  return (calc === "natural" ? flat : (suit?.armor.value ?? 10) + dex) + shield + sum(bonus);
}

function formulaOf({ number, denomination, bonus, custom }) {
  return custom?.enabled
    ? custom.formula
    : [denomination && `${number}d${denomination}`, bonus].filter(Boolean).join(" + ");
}

/** The system words each item's attack and damage, with every bonus counted in and one label for each type. */
function weaponLabels({ system: weapon }, { abilities, attributes }) {
  const activity = Object.values(weapon.activities).find(({ type }) => type === "attack");
  if (!activity) return { attacks: [], damages: [] };
  const sort = weapon.type?.value ?? "";
  const finesse = weapon.properties?.includes("fin") || sort === "natural";
  const usual = sort.endsWith("R") || (finesse && abilities.dex.mod > abilities.str.mod) ? "dex" : "str";
  const { ability, bonus, flat } = activity.attack ?? {};
  const mod = (abilities[ability] ?? abilities[usual]).mod + sum(weapon.magicalBonus);
  const base = activity.damage?.includeBase === false ? "" : formulaOf(weapon.damage?.base ?? {});
  const withMod = /\dd\d/.test(base) && !base.includes("@mod") ? `${base} + @mod` : base;
  const parts = [
    { text: withMod, types: weapon.damage?.base?.types },
    ...(activity.damage?.parts ?? []).map((part) => ({ text: formulaOf(part), types: part.types })),
  ].filter(({ text }) => text);
  const byType = Map.groupBy(parts, ({ types }) => types?.[0] ?? null);
  return {
    attacks: [{ modifier: String(flat ? sum(bonus) : mod + attributes.prof + sum(bonus)) }],
    damages: [...byType].map(([damageType, alike]) => ({
      damageType,
      formula: alike
        .map(({ text }) => text)
        .join(" + ")
        .replaceAll("@mod", mod)
        .replace(/@abilities\.(\w+)\.mod/g, (_, name) => abilities[name].mod)
        .replace("+ -", "- "),
      firstDamage: true,
    })),
  };
}

class Actor extends classes.Actor {
  prepareBaseData() {
    const { system } = this;
    const stored = speeds(system)?.walk;
    const walk = sum(stored ?? 30);
    const common = { bonus: "", fromSpecies: stored ? undefined : { walk: "30" } };
    system.attributes.movement = isSix() ? { speeds: { walk }, ...common } : { walk, ...common };
    system.attributes.ac.bonus = "";
  }

  prepareDerivedData() {
    const { abilities, attributes, details, spells } = this.system;
    const classes = this.items.filter((item) => item.type === "class");
    if (this.type === "character")
      details.level = classes.reduce((total, item) => total + item.system.levels, 0);
    if (this.type === "npc") details.xp = { value: XP_BY_CR[details.cr] ?? 200 * details.cr };
    attributes.prof = Math.floor((Math.max(details.level ?? details.cr ?? 0, 1) + 7) / 4);
    attributes.hd = { max: details.level ?? (parseInt(attributes.hp.formula) || 0) };
    for (const ability of Object.values(abilities)) {
      ability.mod = Math.floor((ability.value - 10) / 2);
      ability.save = { value: ability.mod + ability.proficient * attributes.prof };
    }
    attributes.hp.max ??= (details.level ?? 0) * (8 + abilities.con.mod);
    attributes.hp.effectiveMax = attributes.hp.max + attributes.hp.tempmax;
    attributes.hp.value = Math.min(attributes.hp.value, attributes.hp.effectiveMax);
    attributes.ac.value = armourClass(this);
    const { ci } = this.system.traits;
    ci.value = new Set(ci.value);
    for (const condition of ci.value) this.statuses.delete(condition);
    const moving = speeds(this.system);
    moving.walk = this.statuses.has("unconscious")
      ? 0
      : Math.max(0, moving.walk + sum(attributes.movement.bonus));
    for (const slot of Object.values(spells)) slot.max = slot.override ?? 0;
    spells.pact.level = spells.pact.max ? Math.ceil(details.level / 2) : 0;
    for (const trait of DAMAGE_TRAITS.map((name) => this.system.traits[name]))
      Object.assign(trait, { value: new Set(trait.value), bypasses: new Set(trait.bypasses) });
    for (const item of this.items) {
      if (item.system.activities) item.labels = weaponLabels(item, this.system);
      if (item.system.properties) item.system.properties = new Set(item.system.properties);
    }
  }

  /** Version 6 stores an AC's override and a speed, where version 5 stored how to reckon AC. */
  static clean(data) {
    const cleaned = super.clean(data);
    const { ac, movement } = cleaned.system.attributes;
    if (!isSix()) return cleaned;
    cleaned.system.attributes.movement = { speeds: { walk: null, ...movement, ...movement.speeds } };
    const override = ac.calc === "flat" ? ac.flat : (ac.override ?? null);
    cleaned.system.attributes.ac = { override, flat: ac.flat, calcs: ac.calcs ?? [ac.calc] };
    return cleaned;
  }

  cleanValue(path, value) {
    return path === "system.attributes.hp.value" ? Math.max(0, value) : value;
  }

  async _preUpdate(changes, options) {
    await this.beforeHitPoints(changes, options);
    options.dnd5e.page = PAGE;
  }

  _onUpdate(changes, options, userId) {
    if (options.dnd5e.page === PAGE) this.afterHitPoints(changes, options, userId);
  }

  beforeHitPoints(_changes, options) {
    options.dnd5e = { ...options.dnd5e, hp: { ...this.system.attributes.hp } };
  }

  /** Each write of hit points sets or clears bloodied, and each loss asks whoever concentrates for a save. */
  afterHitPoints(changes, { dnd5e, isRest }) {
    if (!changes.system?.attributes?.hp) return;
    this.updateBloodied();
    const { value, temp } = this.system.attributes.hp;
    const lost = dnd5e.hp.value + dnd5e.hp.temp - value - temp;
    if (lost > 0 && !isRest && dnd5e.concentrationCheck !== false)
      this.challengeConcentration({ dc: Math.max(10, Math.floor(lost / 2)) });
  }

  challengeConcentration({ dc }) {
    if (this.statuses.has("concentrating"))
      classes.ChatMessage.create({ content: `Concentration, DC ${dc}` });
  }

  updateBloodied() {
    this.#marked = this.#marked.then(() => this.#markBloodied());
  }

  #marked = Promise.resolve();

  async #markBloodied() {
    const { value, effectiveMax } = this.system.attributes.hp;
    const isBloodied = value <= effectiveMax / 2;
    if (!effectiveMax || isBloodied === this.effects.has(BLOODIED._id)) return;
    if (isBloodied) await this.createEmbeddedDocuments("ActiveEffect", [BLOODIED], { keepId: true });
    else await this.deleteEmbeddedDocuments("ActiveEffect", [BLOODIED._id]);
  }

  async modifyTokenAttribute(_attribute, value, isDelta) {
    const { hp } = this.system.attributes;
    return this.applyDamage(isDelta ? -value : hp.value + hp.temp - value, { isDelta });
  }

  /** A bare number gets past resistances. */
  async applyDamage(damages, options = {}) {
    const { hp } = this.system.attributes;
    const { amount, temp } = this.calculateDamage(
      Array.isArray(damages) ? damages : [{ value: damages }],
      options,
    );
    const cushioned = Math.min(hp.temp, Math.max(amount, 0));
    const updates = {
      "system.attributes.hp.temp": Math.max(hp.temp - cushioned, temp),
      "system.attributes.hp.tempmax": hp.tempmax,
      "system.attributes.hp.value": Math.min(Math.max(hp.value - amount + cushioned, 0), hp.effectiveMax),
    };
    if (Hooks.call("dnd5e.preApplyDamage", this, amount, updates, options)) await this.update(updates);
    return this;
  }

  calculateDamage(damages, options) {
    const { dr } = this.system.traits;
    const scale = (type) => (type === "healing" ? -1 : dr.value.has(type) ? 0.5 : 1);
    const parts = damages.map((part) => ({ ...part, value: Math.trunc(part.value * scale(part.type)) }));
    const total = (isTemporary) =>
      parts.reduce((sum, { type, value }) => sum + ((type === "temphp") === isTemporary ? value : 0), 0);
    Object.assign(parts, { amount: total(false), temp: total(true) });
    Hooks.call("dnd5e.calculateDamage", this, parts, options);
    return parts;
  }
}

class ChatMessage extends classes.ChatMessage {
  getAssociatedActor() {
    return documents.get(this.speaker.actor);
  }
}

export default {
  bar: "attributes.hp",
  hasNewSheets: true,
  roundTime: 6,
  statuses: `bleeding blinded burning charmed cursed deafened diseased exhaustion frightened grappled incapacitated
    invisible paralyzed petrified poisoned prone restrained stunned unconscious concentrating dead sleeping stable`,
  statusesById: true, // in version 6, the one for Foundry 14
  statusId: (id) => `dnd5e${id}`.padEnd(16, "0").slice(0, 16),
  actors: {
    character: template({ xp: { value: 0 } }),
    npc: template({ cr: 0, type: { value: "" } }),
    vehicle: template({}),
  },
  items: {
    weapon: {
      equipped: false,
      quantity: 1,
      properties: [],
      type: { value: "" },
      damage: { base: {} },
      activities: {},
    },
    equipment: { equipped: false, quantity: 1, type: { value: "" }, armor: {} },
    consumable: { quantity: 1, type: { value: "" } },
    loot: { quantity: 1 },
    class: { levels: 1, hd: { denomination: "d8" } },
  },
  documents: { Actor, ChatMessage },

  rollWeapon(item) {
    const options = { properties: [...item.system.properties], isCritical: Boolean(CONFIG.isCritical) };
    return postRoll(
      item,
      item.labels.damages.map(({ formula, damageType: type }) => Roll.of(formula, { ...options, type })),
    );
  },

  applyCard(origin) {
    const parts = origin.rolls.map(({ total, options }) => ({
      value: total,
      type: options.type,
      properties: new Set(options.properties),
    }));
    for (const { actor } of canvas.tokens.controlled) actor.applyDamage(parts, { isDelta: true, origin });
  },

  // The page that made a change follows it up, and nobody waits for that.
  init() {
    const add = (actor, id, userId) =>
      userId === game.user.id && actor.toggleStatusEffect(id, { active: true });
    Hooks.on("createActiveEffect", ({ statuses, parent }, _options, userId) => {
      if (statuses.has("unconscious")) add(parent, "prone", userId);
    });
    game.settings.register("dnd5e", "autoApplyDowned", { scope: "world", default: "none" }); // version 6
    Hooks.on("updateActor", (actor, changes, _options, userId) => {
      if (
        changes.system?.attributes?.hp?.value === 0 &&
        game.settings.get("dnd5e", "autoApplyDowned") === "all"
      )
        add(actor, actor.type === "npc" ? "dead" : "unconscious", userId);
    });
  },
};
