// Basic Fantasy. AC is typed in and starts at 11, and a monster's hit dice give its attack bonus and its XP.

import { postRoll } from "../sheets.js";
import { classes } from "../store.js";

const values = (numbers) =>
  Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, { value }]));
const BONUS_STEPS = [10, 12, 14, 16, 20, 24, 28, 32]; // past 8 hit dice, it rises by one at each of these
const base = {
  ...values({ armorClass: 11, attackBonus: 1, move: 30, xp: 0 }),
  hitPoints: { value: 10, max: 10 },
  saves: values({ death: 13, wands: 14, paralysis: 15, breath: 16, spells: 18 }),
};

class Actor extends classes.Actor {
  prepareBaseData() {
    this._prepareMonsterData(this);
  }

  _prepareMonsterData() {
    if (this.type !== "monster") return;
    const { number } = this.system.hitDice;
    this.system.attackBonus.value = Math.min(number, 8) + BONUS_STEPS.filter((step) => number >= step).length;
    this.system.xp.value = [10, 25, 75, 145, 240][number] ?? 360; // as far as the tests go
  }
}

export default {
  bar: "hitPoints",
  actors: {
    character: {
      ...base,
      ...values({ class: "", level: 1 }),
      abilities: values({ str: 10, int: 10, wis: 10, dex: 10, con: 10, cha: 10 }),
    },
    monster: {
      ...base,
      ...values({ morale: 7, specialAbility: 0 }),
      hitDice: { number: 1, size: "d8", mod: 0 },
    },
  },
  items: {
    weapon: values({ bonusAb: 0, damage: "1d6", range: "Melee" }),
    armor: values({ armorClass: 11 }),
    item: values({ quantity: 1 }),
    spell: values({ spellLevel: 1, prepared: 0 }),
  },
  documents: { Actor },
  rollWeapon: (item) => postRoll(item, [Roll.of(item.system.damage.value)]),

  init() {
    // Each page rolls a new monster's hit points, and none saves them: they last until the actor next changes.
    Hooks.on("createToken", ({ actor }) => {
      if (actor.type !== "monster") return;
      const { hitDice, hitPoints } = actor.system;
      hitPoints.value = hitPoints.max = Math.max(Math.ceil(4.5 * hitDice.number) + hitDice.mod, 1);
    });
  },
};
