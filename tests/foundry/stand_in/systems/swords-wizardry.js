// Swords & Wizardry. AC is typed in, items cannot be equipped, and a stock monster has no hit points.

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
  actors: {
    character: {
      ...base,
      level: { value: 1 },
      xp: { value: 0 },
      class: "",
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
  },

  init() {
    // The system rolls a new token's hit points but does not save them: they last until the actor next changes.
    Hooks.on("createToken", ({ actor, actorLink }) => {
      if (!game.user.isGM || actorLink || actor.type !== "npc" || actor.system.hp.max) return;
      actor.system.hp.value = actor.system.hp.max = Math.ceil(4.5 * (parseInt(actor.system.hd) || 1));
    });
  },

  cleanChanges(_actor, flat) {
    if ("system.ac.value" in flat) flat["system.aac.value"] = 19 - flat["system.ac.value"];
    else if ("system.aac.value" in flat) flat["system.ac.value"] = 19 - flat["system.aac.value"];
    return flat;
  },
};
