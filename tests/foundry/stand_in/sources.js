// Puts a game system's own methods in the place of the stand-in's, with the little else that they lean on.

import { postRoll } from "./sheets.js";
import { classes } from "./store.js";
import { getProperty } from "./utils.js";

function supportAny() {
  Math.clamp = (number, least, most) => Math.min(Math.max(number, least), most);
  Number.isNumeric = (value) => typeof value !== "object" && value !== "" && !isNaN(value);
  foundry.utils.deepClone = structuredClone.bind(globalThis);
  foundry.utils.hasProperty = (object, path) => getProperty(object, path) !== undefined;
  Object.defineProperty(game, "userId", { get: () => game.user.id });
}

const SUPPORT = {
  ose() {
    // Its dialog asks whether a weapon is thrown. Here it is.
    const { api } = foundry.applications;
    api.DialogV2 = class extends api.DialogV2 {
      constructor({ buttons }) {
        super();
        this.render = buttons.find(({ action }) => action === "missile").callback;
      }
    };
  },

  "swords-wizardry"([{ rpc, handleRPC }]) {
    Object.assign(CONFIG.rules, { rpc, handleRPC });
    classes.Item.prototype.getRollData = function () {
      return { item: this };
    };
    globalThis.AttackRoll = class {
      constructor(_formula, { item }) {
        this.render = () => postRoll(item, [Roll.of(item.system.damageFormula)]);
      }
    };
    Object.assign(Roll.prototype, { evaluate: () => ({ total: 3, getTooltip() {} }) });
    Hooks.once("setup", () => {
      Object.assign(canvas, { animatePan() {}, stage: { scale: { x: 1 } } });
      canvas.tokens.get = (id) => canvas.scene.tokens.get(id)?.object;
    });
  },

  dnd5e() {
    const { prototype } = classes.Actor;
    const { prepareDerivedData } = prototype;
    const isPhysical = { isPhysical: true };
    CONFIG.DND5E = {
      damageTypes: { bludgeoning: isPhysical, piercing: isPhysical, slashing: isPhysical },
      healingTypes: { healing: {}, temphp: {}, maximum: {} },
    };
    globalThis.simplifyBonus = Number;
    game.settings.register("dnd5e", "disableConcentration", { scope: "world", default: false });
    Object.assign(prototype, {
      getRollData() {},
      _displayTokenEffect() {},
      getConcentrationDC: (lost) => Math.max(10, Math.floor(lost / 2)),
      prepareDerivedData() {
        prepareDerivedData.call(this);
        const { attributes, traits } = this.system;
        attributes.hp.damage = attributes.hp.effectiveMax - attributes.hp.value;
        traits.dm.bypasses = new Set(traits.dm.bypasses);
        Object.defineProperties(this.system, {
          _source: { value: this._source.system },
          parent: { value: this },
        });
      },
      afterHitPoints(changes, options, userId) {
        return this.onUpdateHP.call(this.system, changes, options, userId);
      },
      beforeHitPoints(changes, options) {
        return this.preUpdateHP.call(this.system, changes, options);
      },
    });
  },
};

export async function take({ methods, modules }) {
  supportAny();
  for (const [kind, text] of methods) {
    const Real = new Function("Base", `return class extends Base { ${text} }`)(
      Object.getPrototypeOf(classes[kind]),
    );
    const taken = Object.getOwnPropertyDescriptors(Real.prototype);
    delete taken.constructor;
    Object.defineProperties(classes[kind].prototype, taken);
  }
  const load = (text) => import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
  SUPPORT[game.system.id]?.(await Promise.all(modules.map(load)));
}
