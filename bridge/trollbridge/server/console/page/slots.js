// A rule being edited is plain data, as in its file. A slot is one place in it.

/** @typedef {any} Value */
/** @typedef {{ place: string, get: () => Value, set: (value: Value) => void }} Slot */

/** @param {Value} value @returns {value is Record<string, Value>} */
export const isKeyed = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** A list of one needs no brackets. @param {Value} value @returns {Value[]} */
export const listed = (value) => (value === undefined ? [] : [value].flat());

/** @param {Slot} slot @param {string | number} key */
const within = (slot, key) => (slot.place ? `${slot.place}.${key}` : `${key}`);

/**
 * The keys of what a slot holds. A bare value is short for the key `short`.
 * @param {Slot} slot
 * @returns {Record<string, Value>}
 */
export function keysIn(slot, short = "") {
  const value = slot.get();
  return isKeyed(value) ? value : (value ?? "") === "" || !short ? {} : { [short]: value };
}

/** Setting it to undefined takes the key away. @param {Slot} slot @param {string} key @returns {Slot} */
export function keySlot(slot, key, short = "") {
  return {
    place: within(slot, key),
    get: () => new Map(Object.entries(keysIn(slot, short))).get(key),
    set(value) {
      const all = Object.entries({ ...keysIn(slot, short), [key]: value });
      const kept = all.filter(([, each]) => each !== undefined);
      const isShort = kept.length === 1 && kept[0][0] === short && !isKeyed(kept[0][1]);
      slot.set(isShort ? kept[0][1] : kept.length ? Object.fromEntries(kept) : undefined);
    },
  };
}

/** @param {Slot} slot @param {Value[]} items */
export function setItems(slot, items) {
  slot.set(items.length > 1 ? items : items[0]);
}

/** @param {Slot} slot @param {number} index @returns {Slot} */
export function itemSlot(slot, index) {
  return {
    place: listed(slot.get()).length > 1 ? within(slot, index + 1) : slot.place,
    get: () => listed(slot.get())[index],
    set: (value) => setItems(slot, listed(slot.get()).with(index, value ?? "")),
  };
}

/** One that holds `blank` when it is cleared, and so keeps its place. @param {Slot} slot @param {Value} blank */
export const kept = (slot, blank) => ({
  ...slot,
  set: (/** @type {Value} */ value) => slot.set(value ?? blank),
});

/** @param {Slot} slot @param {string} from @param {string} to */
export function renameKey(slot, from, to) {
  const pairs = Object.entries(keysIn(slot));
  slot.set(Object.fromEntries(pairs.map(([key, value]) => [key === from ? to : key, value])));
}
