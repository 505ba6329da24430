// Swords & Wizardry. AC is typed in, items cannot be equipped, and a stock monster has no hit points.
// After version 3 it has data models, which hold numbers to limits and keep some as text.

import { classes } from "../store.js";
import { postRoll } from "../sheets.js";
import { getProperty, randomID, setProperty } from "../utils.js";

const LIMITS = {
  "system.hp.value": [0, Infinity],
  "system.ac.value": [-9, 10],
  "system.aac.value": [0, 28],
  "system.tHAACB": [0, 19],
  "system.tHAC0": [1, 20],
  "system.save.value": [1, 20],
};
const CHARACTERS_TEXT = ["system.level.value", "system.xp.value", "system.moveRate.value"];
const SCALES = [
  ["system.tHAACB", "system.tHAC0"],
  ["system.ac.value", "system.aac.value"],
];
const hasModels = () => parseInt(game.system.version) > 3;

class Actor extends classes.Actor {
  cleanValue(path, value) {
    if (!hasModels()) return value;
    if (path in LIMITS) return Math.min(Math.max(value, LIMITS[path][0]), LIMITS[path][1]);
    return this.type === "character" && CHARACTERS_TEXT.includes(path) ? String(value) : value;
  }

  prepareDerivedData() {
    if (hasModels() && this.type === "character") this.system.moveRate.value = 12; // from its load
  }

  /** Each scale follows the other, unless the new number is the one that the sheet shows already. */
  _preUpdate(changes) {
    const isNew = (path) => ![undefined, getProperty(this, path)].includes(getProperty(changes, path));
    for (const pair of SCALES) {
      const [from, to] = isNew(pair[0]) ? pair : pair.toReversed();
      if (isNew(from)) setProperty(changes, to, 19 - getProperty(changes, from));
    }
  }
}

class Item extends classes.Item {
  async roll() {
    return postRoll(this, [Roll.of(this.system.damageFormula)]);
  }
}

/** Every GM's page that is asked writes the hit points, with no limit and no method to wrap. */
function run({ operation, target, amount }) {
  const { actor } = canvas.scene.tokens.get(target);
  if (operation === "damage") actor.update({ system: { hp: { value: actor.system.hp.value - amount } } });
}

function rpc(request) {
  if (game.user.isGM) run(request);
  else game.socket.emit("system.swords-wizardry", { requestId: randomID(), type: "rpc", ...request });
}

class Combat extends classes.Combat {
  _onUpdate(changes, options, userId) {
    return this.combatTurn(changes, options, userId);
  }

  async combatTurn(changes) {
    if ("round" in changes && game.user.isGM) await this.roundStart();
    if ("turn" in changes && this.combatant.token.isOwner) this.combatant.token.object.control();
  }

  /** A d6 for each side. Here the party always rolls 1 and its foes 6. */
  async roundStart() {
    for (const combatant of this.turns)
      await combatant.update({ initiative: combatant.token.disposition > 0 ? 1 : 6 });
    await this.update({ turn: 0 });
    await ChatMessage.create({ content: "Party Initiative: 1<br>Opponent Initiative: 6" });
  }
}

const values = (names, value) => Object.fromEntries(names.split(" ").map((name) => [name, { value }]));
const base = {
  hp: { value: 4, max: 4 },
  save: { value: 15 },
  ac: { value: 9 },
  aac: { value: 10 },
  moveRate: { value: 12 },
  tHAACB: 0,
  tHAC0: 19,
};

export default {
  bar: "hp",
  actors: {
    character: {
      ...base,
      level: { value: 1 },
      xp: { value: 0 },
      xpBonus: { value: 0 },
      class: "",
      spellSlots: { 1: { max: 0, memorized: [] }, 2: { max: 0, memorized: [] } },
      abilities: values("str dex con int wis cha", 10),
      modifiers: values("toHit damage missileToHit ac", 0),
    },
    npc: { ...base, cl: 0, hd: 1, morale: 0, xp: { value: 100 } },
    container: {},
  },
  items: {
    weapon: { quantity: 1, missile: false, modifier: "0", damageFormula: "1d6" },
    armor: { quantity: 1, effectOnAC: 0 },
    item: { quantity: 1 },
    spell: { spellLevel: 1 },
  },
  documents: { Actor, Combat, Item },
  rpc,
  handleRPC: (request) => game.user.isGM && run(request),
  rollWeapon: (item) => item.roll(),
  applyCard({ rolls }) {
    for (const { id } of game.user.targets)
      this.rpc({ recipient: "GM", operation: "damage", target: id, amount: rolls[0].total });
  },

  init() {
    game.socket.on("system.swords-wizardry", (request) => this.handleRPC(request));
    // The system rolls a new token's hit points but does not save them: they last until the actor next changes.
    Hooks.on("createToken", ({ actor, actorLink }) => {
      if (!game.user.isGM || actorLink || actor.type !== "npc" || actor.system.hp.max) return;
      actor.system.hp.value = actor.system.hp.max = Math.ceil(4.5 * (parseInt(actor.system.hd) || 1));
    });
  },
};
