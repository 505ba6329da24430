// The editor's controls for one value: text, a number, a tick or a choice.

import { button, h, select, withCode } from "./dom.js";

/** @typedef {import("./slots.js").Slot} Slot */

/** @param {Editor.Shape} shape @param {Editor.Session} session @returns {Console.Choice[]} */
export const choicesOf = (shape, session) => shape.choices ?? session.form.lists[shape.names ?? ""] ?? [];

/** A box in which anything can be typed, so that the bridge can say what is wrong with it.
 * @param {Editor.Field} field
 */
export function typedBox({ shape, slot, session, key, label }) {
  const isWords = shape.sort === "text";
  const hints = choicesOf(shape, session);
  const box = h("input", {
    ...named(slot, label, key),
    value: slot.get() ?? "",
    placeholder: slot.place === "name" ? session.form.name : `${key?.usual ?? ""}`,
    list: hints.length > 0 && session.hintsFor(hints),
    autocomplete: "off",
    class: shape.sort,
    oninput() {
      const text = isWords && !shape.names ? box.value : box.value.trim();
      const isNumber =
        !isWords && (shape.sort === "number" ? /^[-+]?\d{1,15}(\.\d+)?$/ : /^[-+]?\d{1,15}$/).test(text);
      slot.set(text.trim() === "" ? undefined : isNumber ? Number(text) : text);
      session.changed();
    },
  });
  return box;
}

/** @param {Editor.Field} field */
export function choiceBox({ shape, slot, session, key, label }) {
  const chosen = `${slot.get() ?? ""}`;
  const known = choicesOf(shape, session);
  const usual = known.find(({ value }) => value === key?.usual)?.label;
  const blank = { value: "", label: !key || key.required ? "Choose…" : usual ? `${usual} (usual)` : "—" };
  const stray =
    chosen && known.every(({ value }) => value !== chosen) ? [{ value: chosen, label: chosen }] : [];
  return select([blank, ...known, ...stray], chosen, {
    ...named(slot, label, key),
    onchange(event) {
      slot.set(event.target.value || undefined);
      session.changed();
    },
  });
}

/** @param {Editor.Field} field */
export function tickBox({ slot, session, key, label }) {
  const wasGiven = session.wasGiven(slot.place);
  const checked = Boolean(slot.get() ?? key?.usual);
  const box = h("input", { type: "checkbox", checked, ...named(slot, label, key) });
  box.addEventListener("change", () => {
    slot.set(wasGiven || box.checked !== Boolean(key?.usual) ? box.checked : undefined);
    session.changed();
  });
  return box;
}

/** A list that adds whatever is picked from it.
 * @param {string} label @param {string} prompt @param {Slot} slot @param {Console.Choice[]} choices
 * @param {(value: string) => void} onpick
 */
export const adder = (label, prompt, slot, choices, onpick) =>
  select([{ value: "", label: prompt }, ...choices], "", {
    class: "adder",
    "aria-label": label,
    "data-key": `add ${slot.place}`,
    onchange: (event) => onpick(event.target.value),
  });

/** @param {string} sign @param {string} label @param {() => unknown} onclick */
export const signButton = (sign, label, onclick) =>
  button(sign, onclick, { class: "sign", "aria-label": label, title: label, "data-key": label });

/** The help is written for files, where a tick is `true`. @param {Editor.Key} key */
export function helpOf({ help, shape }) {
  const plain = help.replace(/^`true`,? (if|to) /, "Tick $1 ").replace(/^`false` (if|to) /, "Untick $1 ");
  return h("p", { class: "help quiet" }, withCode(shape.sort === "flag" ? plain : help));
}

/** @param {Slot} slot @param {string} label @param {Editor.Key} [key] */
const named = (slot, label, key) => ({
  "aria-label": label,
  "aria-required": key?.required && "true",
  "data-key": slot.place,
});
