// For what a game system does with no hook to stop it.

import { ID } from "./settings.js";

/**
 * Puts a function around a method or a getter of a kind of document. It is called with the original first, as
 * libWrapper has it; and that does the wrapping if it is there, so that other modules can wrap the same method.
 * @param {"Actor" | "Combat" | "Combatant" | "Item"} kind
 * @param {string} name
 * @param {(this: any, wrapped: (...args: any[]) => any, ...args: any[]) => unknown} wrapper
 */
export function wrap(kind, name, wrapper) {
  const { prototype } = CONFIG[kind].documentClass;
  if (!(name in prototype)) return console.warn(`Trollbridge: this game system's ${kind} has no ${name}.`);
  const { libWrapper } = /** @type {any} */ (globalThis);
  if (libWrapper)
    return void libWrapper.register(ID, `CONFIG.${kind}.documentClass.prototype.${name}`, wrapper, "MIXED");

  const found = descriptorOf(prototype, name);
  const slot = found.get ? "get" : "value";
  Object.defineProperty(prototype, name, {
    ...found,
    [slot](/** @type {unknown[]} */ ...args) {
      return wrapper.call(this, found[slot].bind(this), ...args);
    },
  });
}

/**
 * @param {object} prototype
 * @param {string} name
 * @returns {PropertyDescriptor}
 */
function descriptorOf(prototype, name) {
  return (
    Object.getOwnPropertyDescriptor(prototype, name) ?? descriptorOf(Object.getPrototypeOf(prototype), name)
  );
}
