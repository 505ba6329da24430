// Old-School Essentials. A character's scores, AC and movement are class instances with private fields, so
// copying or serialising them loses every value.

import { classes } from "../store.js";
import { postRoll } from "../sheets.js";

const modifier = (score) => [3, 5, 8, 12, 15, 17].filter((top) => score > top).length - 3;
const SCALES = [
  ["system.ac.value", "system.aac.value"],
  ["system.thac0.value", "system.thac0.bba"],
];
const values = (names, value) => Object.fromEntries(names.split(" ").map((name) => [name, { value }]));

class Hidden {
  static of(fields) {
    const hidden = new Hidden();
    for (const [name, value] of Object.entries(fields))
      Object.defineProperty(hidden, name, { get: () => value });
    return hidden;
  }
}

function armourClass(actor, scale, bare, better) {
  const worn = actor.items.filter((item) => item.type === "armor" && item.system.equipped);
  const suit = worn.find((item) => item.system.type !== "shield")?.system[scale].value ?? bare;
  const shield = worn.find((item) => item.system.type === "shield")?.system[scale].value ?? 0;
  const { mod } = actor.system[scale];
  return Hidden.of({ value: suit + better * (shield + mod + actor.system.scores.dex.mod), mod, shield });
}

class Actor extends classes.Actor {
  prepareDerivedData() {
    const { system } = this;
    const isLaden = this.type === "character" && this.items.some(({ system: item }) => item.weight > 400);
    const base = Math.floor(system.movement.base * (isLaden ? 0.75 : 1));
    system.movement = Hidden.of({ base, encounter: base / 3 });
    if (this.type !== "character") return;
    const scores = Object.entries(system.scores).map(([name, { value }]) => [
      name,
      { value, mod: value ? modifier(value) : 0 },
    ]);
    system.scores = Hidden.of(Object.fromEntries(scores));
    system.ac = armourClass(this, "ac", 9, -1);
    system.aac = armourClass(this, "aac", 10, 1);
  }

  async targetAttack(data, type) {
    for (let left = game.user.targets.size || 1; left > 0; left--) await this.rollAttack(data, { type });
  }

  rollAttack({ item }) {
    return postRoll(this.items.get(item._id), [Roll.of(item.system.damage || "0")]);
  }

  async applyDamage(amount = 0, multiplier = 1) {
    const { value, max } = this.system.hp;
    const left = value - Math.floor(parseInt(amount) * multiplier);
    return this.update({ "system.hp.value": Math.min(Math.max(left, 0), max) });
  }

  /** Each scale follows the other, but only for a dotted key. */
  update(changes, options) {
    const both = { ...changes };
    for (const [one, other] of SCALES) {
      if (one in changes) both[other] = 19 - changes[one];
      else if (other in changes) both[one] = 19 - changes[other];
    }
    return super.update(both, options);
  }
}

class Item extends classes.Item {
  /** For a weapon that can be thrown, the system first asks which is meant. Here it is thrown. */
  rollWeapon(options = {}) {
    const range = this.actor.type !== "character" ? "attack" : this.system.missile ? "missile" : "melee";
    this.actor.targetAttack({ item: this._source, actor: this.actor, roll: {} }, range, options);
  }
}

class Combatant extends classes.Combatant {
  get isDefeated() {
    return this.defeated || this.actor?.system.hp.value === 0;
  }
}

const common = {
  retainer: { enabled: false },
  config: { ignoreBonusDamage: false },
  hp: { hd: "1d8", value: 20, max: 20 },
  ac: { value: 0, mod: 0 },
  aac: { value: 0, mod: 0 },
  thac0: { value: 19, bba: 0, mod: { missile: 0, melee: 0 } },
  saves: values("death wand paralysis breath spell", 0),
  movement: { base: 120 },
};
const quantity = { value: 1, max: 0 };

export default {
  bar: "hp",
  actors: {
    character: {
      ...common,
      details: { class: "", level: 1, xp: { value: 0, next: 2000, bonus: 0, share: 100 } },
      scores: values("str int wis dex con cha", 0),
    },
    monster: { ...common, details: { xp: 0, morale: 0 } },
  },
  items: {
    weapon: { equipped: false, damage: "1d6", bonus: 0, melee: true, missile: false, quantity },
    armor: { equipped: false, type: "light", ac: { value: 9 }, aac: { value: 10 }, quantity },
    item: { quantity, treasure: false },
    spell: { lvl: 1, memorized: 0, cast: 0 },
  },
  documents: { Actor, Combatant, Item },
  rollWeapon: (item) => item.rollWeapon(),
  applyCard: ({ rolls }) =>
    canvas.tokens.controlled.forEach(({ actor }) => actor.applyDamage(String(rolls[0].total), 1)),

  init() {
    const defaults = { initiative: "group", rerollInitiative: "reset", ignoreAttackBonusOnDamageRoll: false };
    for (const [name, value] of Object.entries(defaults))
      game.settings.register("ose", name, { scope: "world", default: value });
  },
};
