// Draws the form for a value from the bridge's description of its shape. No key or effect is named here.

import { adder, choiceBox, choicesOf, helpOf, signButton, tickBox, typedBox } from "./boxes.js";
import { button, h } from "./dom.js";
import { isKeyed, itemSlot, kept, keySlot, keysIn, listed, renameKey, setItems } from "./slots.js";

/** @typedef {import("./slots.js").Slot} Slot */
/** @typedef {import("./dom.js").Child} Child */

/** @type {Record<Editor.Shape["sort"], (field: Editor.Field) => Child>} */
const CONTROLS = {
  text: typedBox,
  number: typedBox,
  flag: tickBox,
  choice: choiceBox,
  amount,
  model: ({ shape, slot, session }) => modelFields(shape.model ?? "", slot, session),
  list,
  map,
  rows,
  effects,
};

/** @param {Editor.Field} field */
const control = (field) => CONTROLS[field.shape.sort](field);

/**
 * The common keys, and any that are in use. The rest are drawn when they are asked for.
 * @param {string} name of the model
 * @param {Slot} slot
 * @param {Editor.Session} session
 * @param {string} [drawn] a key that has its box elsewhere
 */
export function modelFields(name, slot, session, drawn) {
  const { keys, short } = session.form.models[name];
  const given = keysIn(slot, short);
  const isOpen = session.unfolded.has(slot.place);
  const isSettings = !slot.place && !session.form.noun; // nearly all of those are in use
  const isUsed = (/** @type {Editor.Key} */ key) => key.name in given && !isSettings;
  const tucked = keys.filter((key) => !key.common && (isOpen || !isUsed(key)));
  /** @param {Editor.Key} key */
  function draw(key) {
    const inner = keySlot(slot, key.name, short);
    return keyField(key, key.required ? kept(inner, "") : inner, session);
  }
  function toggle() {
    if (!session.unfolded.delete(slot.place)) session.unfolded.add(slot.place);
    session.redraw();
  }
  const more = { class: "more", "aria-expanded": `${isOpen}`, "data-key": `more ${slot.place}` };
  return h(
    "div",
    { class: "fields" },
    keys.filter((key) => !tucked.includes(key) && key.name !== drawn).map(draw),
    tucked.length > 0 && button(isOpen ? "Fewer options" : "More options", toggle, more),
    isOpen && tucked.map(draw),
  );
}

/** @param {Editor.Key} key @param {Slot} slot @param {Editor.Session} session */
function keyField(key, slot, session) {
  const { shape, label } = key;
  const drawn = control({ shape, slot, session, key, label });
  const attributes = { class: `entry is-${shape.sort} key-${key.name}`, "data-place": slot.place };
  if (shape.sort === "flag")
    return h("div", attributes, h("label", { class: "tick" }, drawn, label), helpOf(key));
  const title = h("span", { class: "label" }, label);
  return h("div", attributes, title, drawn, shape.sort !== "rows" && helpOf(key));
}

/** Typed as it is said, or opened out to count by level and the like. @param {Editor.Field} field */
function amount(field) {
  const { shape, slot, session, label } = field;
  const model = shape.model ?? "";
  if (isKeyed(slot.get()))
    return h(
      "div",
      { class: "inset", role: "group", "aria-label": label },
      modelFields(model, slot, session),
    );
  async function openOut() {
    const inFull = slot.get() === undefined ? {} : await session.amountAt(slot.place);
    slot.set(inFull ?? { [session.form.models[model].keys[0].name]: slot.get() });
    session.redraw();
  }
  return h(
    "div",
    { class: "line" },
    typedBox(field),
    signButton("…", `${label}: count it by level, or limit it`, openOut),
  );
}

/** @param {Editor.Field} field */
function list({ shape, slot, session, key, label }) {
  const item = /** @type {Editor.Shape} */ (shape.item);
  const isChosen = item.sort === "choice";
  const choices = choicesOf(item, session);
  const usual = listed(key?.usual || undefined);
  const now = () => (slot.get() === undefined ? usual : listed(slot.get()));
  /** Some lists of text or numbers need their brackets. @param {unknown[]} items */
  function setAll(items) {
    if (!items.length) slot.set(usual.length ? [] : undefined);
    else slot.set(isChosen && items.length === 1 ? items[0] : items);
  }
  /** @param {unknown[]} items */
  function become(items, focus = `add ${slot.place}`) {
    setAll(items);
    session.redraw(focus);
  }
  const drawn = now().map((each, index) => {
    const name = isChosen
      ? (choices.find(({ value }) => value === each)?.label ?? each)
      : `${label} ${index + 1}`;
    const remove = signButton("×", `Remove ${name}`, () => become(now().toSpliced(index, 1)));
    if (isChosen) return h("span", { class: "chip" }, name, remove);
    /** @type {Slot} */
    const inner = {
      place: `${slot.place}.${index + 1}`,
      get: () => now()[index],
      set: (value) => setAll(now().with(index, value ?? "")),
    };
    return h("span", { class: "line" }, control({ shape: item, slot: inner, session, label: name }), remove);
  });
  const unused = choices.filter(({ value }) => !now().includes(value));
  const add = isChosen
    ? adder(label, "Add…", slot, unused, (value) => become([...now(), value]))
    : addButton(`Add to ${label}`, "Add", slot, () =>
        become([...now(), ""], `${slot.place}.${now().length + 1}`),
      );
  return h("div", { class: "row" }, drawn, add);
}

/** @param {Editor.Field} field */
function map({ shape, slot, session, label }) {
  const [keyShape, item] = /** @type {Editor.Shape[]} */ ([shape.key, shape.item]);
  const choices = choicesOf(keyShape, session);
  const keys = Object.keys(keysIn(slot));
  const isKeyedItem = item.sort === "model" && !session.form.models[item.model ?? ""].short;
  const blank = item.sort === "effects" ? [] : isKeyedItem ? {} : "";
  const drawn = keys.map((key) => {
    const inner = kept(keySlot(slot, key), blank);
    const name = choices.find(({ value }) => value === key)?.label ?? key;
    return h(
      "div",
      { class: "pair", "data-place": inner.place },
      keyShape.sort === "choice" ? h("b", {}, name) : keyBox(slot, key, `${label}: which`, session),
      h("div", {}, control({ shape: item, slot: inner, session, label: name || label })),
      removeKey(slot, key, `Remove ${name}`, session),
    );
  });
  /** @param {string} key */
  function add(key) {
    if (!Object.hasOwn(keysIn(slot), key)) keySlot(slot, key).set(blank);
    const { place } = keySlot(slot, key);
    session.redraw(key ? place : `key ${place}`);
  }
  const unused = choices.filter(({ value }) => !keys.includes(value));
  const more =
    keyShape.sort === "choice"
      ? adder(label, "Add…", slot, unused, add)
      : addButton(`Add to ${label}`, "Add", slot, () => add(""));
  return h("div", { class: "pairs" }, drawn, more);
}

/** A row is one line until it is opened, for a table may have hundreds. @param {Editor.Field} field */
function rows({ shape, slot, session }) {
  const model = shape.item?.model ?? "";
  const { short } = session.form.models[model];
  const keys = Object.keys(keysIn(slot)).sort((one, other) => parseInt(one) - parseInt(other));
  const drawn = keys.map((numbers) => {
    const row = kept(keySlot(slot, numbers), "");
    const isOpen = session.unfolded.has(`row ${row.place}`);
    function toggle() {
      if (!session.unfolded.delete(`row ${row.place}`)) session.unfolded.add(`row ${row.place}`);
      session.redraw();
    }
    const words = {
      shape: { sort: /** @type {const} */ ("text") },
      slot: keySlot(row, short, short),
      session,
    };
    const opener = { class: "small", "aria-expanded": `${isOpen}`, "data-key": `open ${row.place}` };
    return h(
      "li",
      { class: "table-row", role: "group", "aria-label": `Row ${numbers}`, "data-place": row.place },
      keyBox(slot, numbers, "Numbers", session),
      typedBox({ ...words, label: "Text" }),
      button("Effects", toggle, opener),
      removeKey(slot, numbers, `Remove row ${numbers}`, session),
      isOpen
        ? h("div", { class: "inset" }, modelFields(model, row, session, short))
        : h("p", { class: "sentence", "data-sentences": row.place }),
    );
  });
  function add() {
    const ends = Object.keys(keysIn(slot)).map((numbers) => Number(/(\d+)\D*$/.exec(numbers)?.[1] ?? 0));
    const last = Math.max(0, ...ends);
    const row = keySlot(slot, `${last + 1}`);
    row.set("");
    session.redraw(`${row.place}.${short}`);
  }
  const paste = button("Paste rows…", () => session.pasteRows(), { class: "small" });
  return [
    h("ol", {}, drawn),
    h("div", { class: "row" }, addButton("Add a row", "Add a row", slot, add), paste),
  ];
}

/** @param {Editor.Field} field */
function effects({ slot, session, label }) {
  const { effects: kinds } = session.form;
  const now = () => listed(slot.get());
  /** @param {unknown[]} others */
  function become(others, focus = `add ${slot.place}`) {
    setItems(slot, others);
    session.redraw(focus);
  }
  const drawn = now().map((effect, index) => {
    const first = Object.keys(effect).find((key) => kinds.some(({ value }) => value === key));
    const kind = /** @type {Editor.Kind} */ (kinds.find(({ value }) => value === first));
    const inner = itemSlot(slot, index);
    const raise = () => become(now().toSpliced(index - 1, 2, now()[index], now()[index - 1]));
    return h(
      "li",
      {
        class: "inset",
        role: "group",
        "aria-label": kind.label,
        "data-place": now().length > 1 && inner.place,
      },
      h(
        "header",
        {},
        h("b", {}, kind.label),
        index > 0 && signButton("↑", "Move this effect up", raise),
        signButton("×", "Remove this effect", () => become(now().toSpliced(index, 1))),
      ),
      modelFields(kind.model, inner, session),
    );
  });
  /** @param {string} first */
  const add = (first) =>
    become(
      [...now(), { [first]: "" }],
      [slot.place, ...(now().length ? [now().length + 1] : []), first].join("."),
    );
  return [
    h("ol", { class: "effects" }, drawn),
    adder(`${label}: add an effect`, "Add an effect…", slot, kinds, add),
    h("p", { class: "sentence", "data-sentences": slot.place }),
  ];
}

/** A box for a key itself. It refuses one that is in use, whose value would be lost.
 * @param {Slot} slot @param {string} key @param {string} label @param {Editor.Session} session
 */
function keyBox(slot, key, label, session) {
  const box = h("input", {
    class: "key",
    value: key,
    "aria-label": label,
    "data-key": `key ${keySlot(slot, key).place}`,
  });
  box.addEventListener("change", () => {
    const wanted = box.value.trim();
    const isTaken = wanted !== key && Object.hasOwn(keysIn(slot), wanted);
    box.setCustomValidity(isTaken ? `There is already one for ${wanted}.` : "");
    if (!box.reportValidity()) return;
    const from = keySlot(slot, key).place;
    renameKey(slot, key, wanted);
    session.renamed(from, keySlot(slot, wanted).place);
  });
  return box;
}

/** @param {Slot} slot @param {string} key @param {string} label @param {Editor.Session} session */
const removeKey = (slot, key, label, session) =>
  signButton("×", label, () => {
    keySlot(slot, key).set(undefined);
    session.redraw(`add ${slot.place}`);
  });

/** @param {string} label @param {string} text @param {Slot} slot @param {() => unknown} onclick */
const addButton = (label, text, slot, onclick) =>
  button(text, onclick, { class: "small", "aria-label": label, "data-key": `add ${slot.place}` });
