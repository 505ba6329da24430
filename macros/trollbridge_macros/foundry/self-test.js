// Tries each operation on a scratch actor in this very Foundry, and reports in words fit for a bug report.

import { bridge, send } from "./bridge.js";
import { post } from "./chat.js";
import { click } from "./clicks.js";
import { ask } from "./dialogs.js";
import { woundEffects } from "./effects.js";
import { KINDS } from "./operations.js";
import { ID, catalogue, reason, warn } from "./settings.js";
import { actorAt, combatantsOf, valueAt } from "./sheets.js";

const NAME = "Trollbridge self-test";
const DIE = { class: "Die", number: 1, faces: 20, modifiers: [], results: [{ result: 7, active: true }] };
const ROLL = {
  class: "Roll",
  formula: "1d20",
  total: 7,
  evaluated: true,
  options: {},
  terms: [{ ...DIE, evaluated: true, options: {} }],
};

/** @typedef {Record<string, () => Promise<[found: unknown, expected: unknown]>>} Checks */

/**
 * @param {Actor} actor
 * @returns {Checks}
 */
function actorChecks(actor) {
  const { hp = [] } = catalogue().homes;
  const effect = {
    _id: "trollbridgeTest0",
    name: NAME,
    img: "icons/svg/blood.svg",
    description: "",
    shown: true,
    ticks: false,
    adds: {},
  };
  const names = () => woundEffects(actor).map(({ name }) => name);
  return {
    async address() {
      return [actorAt(actor.uuid)?.uuid, actor.uuid];
    },
    async "hit points"() {
      // Some systems hold hit points to their maximum, which on a new actor is 0.
      await KINDS.value.set(actor, hp[0].replace(/value$/, "max"), 9);
      await KINDS.value.set(actor, hp[0], 3);
      return [valueAt(actor, hp[0]), 3];
    },
    async record() {
      await KINDS.record.set(actor, "", "tb1.test");
      return [KINDS.record.get?.(actor, ""), "tb1.test"];
    },
    async icon() {
      await KINDS.icon.set(actor, "prone", true);
      const shown = actor.statuses.has("prone");
      await KINDS.icon.set(actor, "prone", false);
      return [
        [shown, actor.statuses.has("prone")],
        [true, false],
      ];
    },
    async "wound effect"() {
      await KINDS.effects.set(actor, "", [effect]);
      await KINDS.effects.set(actor, "", [{ ...effect, name: "Renamed" }]);
      const renamed = names();
      await KINDS.effects.set(actor, "", []);
      return [
        [renamed, names()],
        [["Renamed"], []],
      ];
    },
    async item() {
      const types = game.documentTypes.Item.filter((type) => type !== "base");
      const type = types.find((name) => String(name) === "weapon") ?? types[0];
      const [item] = (await actor.createEmbeddedDocuments("Item", [{ name: NAME, type }])) ?? [];
      await KINDS.item.set(actor, `${item.id}.name`, "Renamed");
      return [KINDS.item.get?.(actor, `${item.id}.name`), "Renamed"];
    },
  };
}

/**
 * @param {Actor} actor an unlinked token's
 * @param {Combat} combat
 * @returns {Checks}
 */
function trackerChecks(actor, combat) {
  return {
    async initiative() {
      await KINDS.initiative.set(actor, "", 9, combat);
      return [combatantsOf(actor, combat)[0].initiative, 9];
    },
    async "defeated mark"() {
      await KINDS.defeated.set(actor, "", true, combat);
      return [combatantsOf(actor, combat)[0].defeated, true];
    },
  };
}

/** @param {string} html */
function textOf(html) {
  return new DOMParser().parseFromString(html.replaceAll("</div>", " "), "text/html").body.innerText.trim();
}

/**
 * The whole way, as a macro goes: to the bridge, through the profile and the rules, on to the sheet, and back by Undo.
 * @param {Actor} actor with 3 hit points
 * @returns {Checks}
 */
function clickChecks(actor) {
  const hitPoints = () => valueAt(actor, catalogue().homes.hp[0]);
  const cards = () => game.messages.filter(({ content }) => content.includes(NAME));
  return {
    async "a click"() {
      await KINDS.record.set(actor, "", "");
      const options = { amount: 1 };
      const isSent = await click("damage", {
        actor: "",
        targets: [actor],
        options,
        dialog: false,
        secret: true,
        again: true,
      });
      if (!isSent) throw new Error("it did not get through; the notification says why");
      const hurt = hitPoints();
      const [card] = cards();
      const undo = card?.getFlag(ID, "buttons").find(({ action }) => action === "undo");
      if (undo) await click("undo", { options: undo.options, dialog: false, secret: true, again: true });
      for (const posted of cards()) await posted.delete();
      if (card && !undo) throw new Error(textOf(card.content));
      return [
        [hurt, hitPoints()],
        [2, 3],
      ];
    },
  };
}

/** @type {Checks} */
const WORLD_CHECKS = {
  async bridge() {
    return [bridge.state === "connected" ? (await send({ type: "describe" })).type : bridge.state, "welcome"];
  },
  async "card with a roll"() {
    const _id = foundry.utils.randomID();
    const card = {
      content: `<p>${NAME}</p>`,
      rolls: [ROLL],
      speaker: "",
      user: "",
      readers: [],
      blind: false,
    };
    await post({ _id, ...card, buttons: [], question: "" });
    const message = game.messages.get(_id);
    await message?.delete();
    return [message?.rolls[0].total, ROLL.total];
  },
};

/**
 * @param {string} subject
 * @param {Checks} checks
 */
async function run(subject, checks) {
  const lines = [];
  for (const [name, check] of Object.entries(checks)) {
    try {
      const [found, expected] = (await check()).map((value) => JSON.stringify(value));
      if (found !== expected) throw new Error(`found ${found}, expected ${expected}`);
      lines.push(`ok      ${subject}: ${name}`);
    } catch (error) {
      lines.push(`FAILED  ${subject}: ${name}: ${reason(error)}`);
    }
  }
  return lines;
}

/**
 * @param {{ delete(): Promise<unknown> }[]} scratch gathers what must be cleaned up
 * @param {string[]} lines
 */
async function tryEverything(scratch, lines) {
  lines.push(...(await run("world", WORLD_CHECKS)));
  const types = game.documentTypes.Actor.filter((type) => type !== "base");
  const actor = await Actor.create({
    name: NAME,
    type: types.find((type) => String(type) === "character") ?? types[0],
  });
  if (!actor) throw new Error("Foundry would not make an actor");
  scratch.push(actor);

  const { scene } = canvas;
  const data = { name: NAME, actorId: actor.id, actorLink: false, hidden: true, x: 0, y: 0 };
  const [token] = (await scene?.createEmbeddedDocuments("Token", [data])) ?? [];
  if (token) scratch.push(token);
  if (token?.actor) {
    lines.push(...(await run("unlinked token", actorChecks(token.actor))));
    const combat = await Combat.create({
      active: false,
      combatants: [{ tokenId: token.id, sceneId: scene?.id, actorId: actor.id }],
    });
    if (combat) scratch.push(combat);
    if (combat) lines.push(...(await run("tracker", trackerChecks(token.actor, combat))));
  } else lines.push("skipped unlinked token and tracker: open a scene to try them");

  lines.push(
    ...(await run("actor", { ...actorChecks(actor), ...clickChecks(actor) })),
    "",
    `What the profile finds on a new ${actor.type}:`,
  );
  for (const [field, paths] of Object.entries(catalogue().homes)) {
    lines.push(
      `${field}: ${paths.map((path) => `${path} = ${JSON.stringify(valueAt(actor, path))}`).join(", ")}`,
    );
  }
}

/** Shows the report, and resolves to its text. It holds no key and no name from the campaign. */
export async function selfTest() {
  if (!game.user.isGM) return warn("only a GM can run the self-test.");
  const modules = [...game.modules.values()]
    .filter(({ active }) => active)
    .map(({ id, version }) => `${id} ${version}`);
  const lines = [
    `Foundry ${game.version}, ${game.system.id} ${game.system.version}`,
    bridge.welcome?.summary ?? "The bridge has not been reached.",
    `Modules: ${modules.join(", ")}`,
    `Browser: ${navigator.userAgent}`,
    "",
  ];
  /** @type {{ delete(): Promise<unknown> }[]} */
  const scratch = [];
  await tryEverything(scratch, lines).catch((error) => lines.push(`FAILED  setting up: ${reason(error)}`));
  for (const made of scratch.reverse()) {
    await made.delete().catch((error) => lines.push(`FAILED  cleaning up: ${reason(error)}`));
  }
  const failures = lines.filter((line) => line.startsWith("FAILED")).length;
  const report = [failures ? `${failures} of the checks failed.` : "Every check passed.", "", ...lines].join(
    "\n",
  );
  ask(NAME, `<textarea class="tb-report" readonly>${foundry.utils.escapeHTML(report)}</textarea>`, {
    close: "Close",
  });
  return report;
}
