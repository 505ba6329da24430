// Builds the page's elements. Strings always become text, never markup.

/** @typedef {Node | string | false | null | undefined} Part */
/** @typedef {Part | Part[]} Child */

/** @param {Child[]} children */
const nodes = (children) => /** @type {(Node | string)[]} */ (children.flat().filter(Boolean));

/**
 * An attribute that is false or undefined is left out, and one that is a function listens for that event.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Replaces an element's content. The keyboard's focus returns to the control with the same `data-key`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  element.replaceChildren(...nodes(children));
  if (key) focusOn(element, key);
}

/** @param {Element} within @param {string} key */
export function focusOn(within, key) {
  const control = within.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Parameters<typeof h>[1]} [attributes]
 */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", "data-key": label, onclick: () => onclick(), ...attributes }, label);

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** @param {string} label @param {Parameters<typeof h>[1]} attributes */
export const tick = (label, attributes) =>
  h("label", { class: "tick" }, h("input", { type: "checkbox", "data-key": label, ...attributes }), label);

/**
 * @param {Console.Choice[]} choices
 * @param {string} chosen
 * @param {Parameters<typeof h>[1]} [attributes]
 */
export function select(choices, chosen, attributes = {}) {
  const options = choices.map(({ value, label }) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", attributes, options);
}

/**
 * A labelled list that acts as soon as it is changed.
 * @param {string} label
 * @param {Console.Choice[]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} onchoose
 */
export const chooser = (label, choices, chosen, onchoose) =>
  field(
    label,
    select(choices, chosen, { "data-key": label, onchange: (event) => onchoose(event.target.value) }),
  );

/** @param {string} title @param {string} lede @param {Child[]} controls */
export const heading = (title, lede, ...controls) =>
  h(
    "header",
    { class: "heading" },
    h("div", {}, h("h1", {}, title), h("p", { class: "quiet" }, lede)),
    h("div", { class: "controls" }, ...controls),
  );

/** A sentence in which `backticks` mark a command or a path. @param {string} text */
export const withCode = (text) =>
  text.split("`").map((part, place) => (place % 2 ? h("code", {}, part) : part));

/** @param {string} kind @param {number} share from 0 to 1 */
export function bar(kind, share) {
  const filled = h("span");
  filled.style.width = `${Math.min(Math.max(share, 0), 1) * 100}%`;
  return h("span", { class: `bar ${kind}`, "aria-hidden": "true" }, filled);
}

/** @param {number} seconds since 1970 */
export function moment(seconds) {
  const date = new Date(seconds * 1000);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], { dateStyle: isToday ? undefined : "medium", timeStyle: "short" });
}

/** @param {string} text */
export function copyButton(text) {
  const copy = button("Copy", async () => {
    await navigator.clipboard.writeText(text);
    fill(copy, "Copied");
  });
  return copy;
}
