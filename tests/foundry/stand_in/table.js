// Users, the combat tracker, chat, rolls and macros.

import { Document, classes, collection, documents } from "./store.js";
import { checkedHTML, insist, onlyKeys } from "./utils.js";

class User extends Document {
  active = false;
  targets = new Set();

  get isGM() {
    return this.role >= 3;
  }

  testUserPermission(user) {
    return user.isGM || user === this;
  }

  async assignHotbarMacro(macro, slot) {
    slot ??= Array.from({ length: 50 }, (_, index) => index + 1).find((free) => !this.hotbar[free]);
    insist(slot, "the hotbar is full");
    return this.update({ [`hotbar.${slot}`]: macro.id });
  }
}

function byInitiative(a, b) {
  return (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || (a.id > b.id ? 1 : -1);
}

class Combatant extends Document {
  static clean(data) {
    return { initiative: null, defeated: false, group: null, ...data };
  }

  prepare() {
    super.prepare();
    this.group = collection(this.parent.uuid, "CombatantGroup").get(this._source.group) ?? null;
    this.initiative = this.group?.initiative ?? this.initiative;
  }

  /** When the order changes, the turn stays with whoever had it, as part of the same operation. */
  sideEffects(changes) {
    const { combatant, turns, uuid } = this.parent;
    if (!combatant || !("initiative" in changes)) return [];
    const after = turns.map(({ id, initiative }) => ({ id, initiative, ...(id === this.id && changes) }));
    const turn = after.sort(byInitiative).findIndex(({ id }) => id === combatant.id);
    return [{ action: "update", uuid, data: { turn }, silent: true }];
  }

  get token() {
    return documents.get(`Scene.${this.sceneId}.Token.${this.tokenId}`) ?? null;
  }

  get actor() {
    return this.token?.actor ?? null;
  }

  get isDefeated() {
    return this.defeated || this.actor.statuses.has("dead");
  }
}

class Combat extends Document {
  static embedded = { groups: "CombatantGroup", combatants: "Combatant" };
  settings = { skipDefeated: false };

  static clean(data) {
    return { round: 0, turn: null, ...data };
  }

  prepare() {
    super.prepare();
    for (const combatant of this.combatants) combatant.prepare();
    this.turns = this.combatants.contents.sort(byInitiative);
  }

  get started() {
    return this.round > 0;
  }

  get combatant() {
    return this.turns[this.turn];
  }

  startCombat() {
    return this.update({ round: 1, turn: 0 });
  }

  nextTurn() {
    return this.turn + 1 < this.turns.length
      ? this.update({ turn: this.turn + 1 }, { direction: 1 })
      : this.nextRound();
  }

  previousTurn() {
    const back = this.turn ? { turn: this.turn - 1 } : { round: this.round - 1, turn: this.turns.length - 1 };
    return this.update(back, { direction: -1 });
  }

  /** A system whose rounds take time moves the world's clock too, and the order of the two hooks is not promised. */
  async nextRound() {
    const delta = CONFIG.time.roundTime;
    const moved = this.update({ round: this.round + 1, turn: 0 }, { direction: 1, worldTime: { delta } });
    if (delta) await game.time.advance(delta);
    return moved;
  }
}

const TERM_FIELDS = {
  Die: ["number", "faces", "modifiers", "results"],
  OperatorTerm: ["operator"],
  NumericTerm: ["number"],
};

function spell({ operator, number, results }) {
  if (!results) return operator ?? `(${number})`;
  return results.reduce((sum, { result, active }) => sum + (active ? result : 0), 0);
}

export class Roll {
  /** Only evaluated rolls are taken, and their terms must add up to their total. */
  static fromData(data) {
    onlyKeys(data, ["class", "formula", "total", "evaluated", "options", "terms"], "a roll");
    insist(data.class === "Roll" && data.evaluated === true, "the roll is not evaluated");
    const parts = data.terms.map((term, index) => {
      onlyKeys(term, ["class", "evaluated", "options", ...TERM_FIELDS[term.class]], term.class);
      insist(term.evaluated === true, "a term is not evaluated");
      insist((term.class === "OperatorTerm") === (index % 2 === 1), "operators and operands must alternate");
      if (term.class !== "Die") return spell(term);
      const more = term.results.length - term.number;
      insist(
        more === 0 || (more > 0 && /[xr]/.test(term.modifiers.join())),
        "a die has a result for each throw",
      );
      insist(
        term.results.every(({ result }) => result >= 1 && result <= term.faces),
        "no such face",
      );
      return spell(term);
    });
    insist(
      new Function(`return ${parts.join(" ")}`)() === data.total,
      `${parts.join(" ")} is not ${data.total}`,
    );
    return Object.assign(new Roll(), data);
  }

  /** A game system's own roll of dice and numbers added up. Tests put the next faces in `CONFIG.faces`. */
  static of(formula, options = {}) {
    const terms = formula.match(/\d+d\d+|\d+|[-+]/g).map((word) => {
      const [number, faces] = word.split("d").map(Number);
      if (!faces)
        return /\d/.test(word) ? { class: "NumericTerm", number } : { class: "OperatorTerm", operator: word };
      const results = Array.from({ length: number }, () => ({
        result: CONFIG.faces.shift() ?? 1,
        active: true,
      }));
      return { class: "Die", number, faces, modifiers: [], results };
    });
    const total = new Function(`return ${terms.map(spell).join(" ")}`)();
    const evaluated = terms.map((term) => ({ ...term, evaluated: true, options: {} }));
    return Roll.fromData({ class: "Roll", formula, total, evaluated: true, options, terms: evaluated });
  }

  get dice() {
    const dice = this.terms.filter((term) => term.class === "Die");
    return dice.map(({ faces, results }) => ({ faces, values: results.map(({ result }) => result) }));
  }

  get isCritical() {
    return this.options.isCritical;
  }
}

class ChatMessage extends Document {
  static clean(data) {
    onlyKeys(
      data,
      ["_id", "author", "blind", "content", "flags", "flavor", "rolls", "sound", "speaker", "whisper"],
      "a message",
    );
    insist(!data._id || /^[a-zA-Z0-9]{16}$/.test(data._id), "an id is 16 letters and digits");
    insist(
      game.user.isGM || !data.author || data.author === game.user.id,
      "a player may not post as another",
    );
    for (const id of data.whisper ?? []) insist(game.users.has(id), `"${id}" is no user`);
    checkedHTML(data.content);
    const rolls = (data.rolls ?? []).map((roll) => ({ ...Roll.fromData(roll) }));
    const content = data.content.replace(/(<[^<>]*) hidden(?=[ >])/g, "$1"); // the server drops it if it has no value
    return { author: game.user.id, whisper: [], blind: false, ...data, content, rolls };
  }

  static getSpeaker({ actor, token } = {}) {
    return {
      actor: actor?.id ?? null,
      token: token?.id ?? null,
      alias: token?.name ?? actor?.name ?? game.user.name,
    };
  }

  prepare() {
    super.prepare();
    this.author = game.users.get(this.author);
    this.rolls = this.rolls.map(Roll.fromData);
  }

  testUserPermission(user) {
    return user.isGM || user === this.author;
  }

  get isContentVisible() {
    if (!this.whisper.length) return true;
    return this.whisper.includes(game.user.id) || (this.author === game.user && !this.blind);
  }
}

const AsyncFunction = (async () => {}).constructor;

class Macro extends Document {
  static clean(data) {
    return { type: "chat", ownership: { default: 0 }, ...data };
  }

  async execute(scope = {}) {
    insist(this.testUserPermission(game.user, "LIMITED"), `${game.user.name} may not run "${this.name}"`);
    insist(this.type === "script", "a chat macro only prints its command");
    return new AsyncFunction("scope", this.command)(scope);
  }
}

class CombatantGroup extends Document {}
class Folder extends Document {}
class Setting extends Document {}

Object.assign(classes, { ChatMessage, Combat, Combatant, CombatantGroup, Folder, Macro, Setting, User });
