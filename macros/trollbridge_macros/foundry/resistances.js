// The rules know no types of damage, so the GM's card says when a dnd5e sheet has something that they left out.

import { paragraph } from "./dialogs.js";
import { actorAt, nameOf, valueAt } from "./sheets.js";

const TRAITS = { di: "is immune to", dr: "resists", dv: "is vulnerable to" };
const HIT_POINTS = ["system.attributes.hp.value", "system.attributes.hp.temp"];

/** @param {Actor | null} actor */
function reminder(actor) {
  const traits = Object.entries(TRAITS).flatMap(([trait, verb]) => {
    const types = actor && valueAt(actor, `system.traits.${trait}.value`);
    return Array.isArray(types) && types.length ? [`${verb} ${types.join(", ")}`] : [];
  });
  return traits.length ? paragraph(`${nameOf(actor)} ${traits.join("; ")}.`) : "";
}

/**
 * @param {Bridge.Post[]} cards
 * @param {Bridge.Operation[]} operations
 */
export function withResistances(cards, operations) {
  const losses = operations.filter(
    ({ key, expect, value }) => HIT_POINTS.includes(key) && Number(value) < Number(expect),
  );
  const reminders = [...new Set(losses.map(({ token }) => token))].map(actorAt).map(reminder).join("");
  if (!reminders) return cards;
  const advice = paragraph(
    "That is not counted above. If it applies, press Undo and deal the right amount with Damage.",
  );
  const note = `<div class="tb-for-gm tb-reminder" hidden>${reminders}${advice}</div>`;
  const canBeUndone = (/** @type {Bridge.Post} */ card) =>
    card.buttons.some(({ action }) => action === "undo");
  return cards.map((card) => (canBeUndone(card) ? { ...card, content: card.content + note } : card));
}
