// The parts of `foundry.utils` and `Hooks` that modules lean on, and the checks that make this stand-in strict.

const isPlain = (value) => value?.constructor === Object;

export function insist(condition, complaint) {
  if (!condition) throw new Error(`Foundry would not take this: ${complaint}`);
}

export function onlyKeys(data, allowed, what) {
  for (const key of Object.keys(data)) insist(allowed.includes(key), `${what} has no field "${key}"`);
}

export function getProperty(object, path) {
  return path.split(".").reduce((value, key) => value?.[key], object);
}

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  keys.reduce((parent, key) => (parent[key] ??= {}), object)[last] = value;
}

export function deleteProperty(object, path) {
  const keys = path.split(".");
  const last = keys.pop();
  return delete keys.reduce((parent, key) => parent[key], object)[last];
}

export function flattenObject(object, prefix = "") {
  const flat = {};
  for (const [key, value] of Object.entries(object)) {
    if (isPlain(value) && Object.keys(value).length)
      Object.assign(flat, flattenObject(value, `${prefix}${key}.`));
    else flat[prefix + key] = value;
  }
  return flat;
}

export function expandObject(flat) {
  const object = {};
  for (const [path, value] of Object.entries(flat)) setProperty(object, path, value);
  return object;
}

export function mergeObject(target, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (isPlain(value) && isPlain(target[key])) mergeObject(target[key], value);
    else target[key] = structuredClone(value);
  }
  return target;
}

export function randomID(length = 16) {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (n) => (n % 36).toString(36)).join("");
}

export function escapeHTML(text) {
  return String(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

// The part of Foundry's ALLOWED_HTML_TAGS and ALLOWED_HTML_ATTRIBUTES that a card or a dialog might want.
const PLAIN_TAGS = "b br code div em hr i li ol p span strong summary ul".split(" ");
const ANY_TAG = /^(class|id|title|style|hidden|autofocus|role|data-.*|aria-.*)$/;
const ATTRIBUTES = {
  ...Object.fromEntries(PLAIN_TAGS.map((tag) => [tag, []])),
  button: ["disabled", "name", "type", "value"],
  details: ["open"],
  optgroup: ["disabled", "label"],
  input: ["checked", "disabled", "name", "value", "placeholder", "type", "min", "max", "required"],
  label: ["for"],
  option: ["disabled", "selected", "label", "value"],
  select: ["name", "disabled", "required"],
  textarea: ["rows", "cols", "name", "readonly"],
};

/** Foundry silently strips other markup from chat, dialogs and notifications. Here it is an error. */
export function checkedHTML(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const element of template.content.querySelectorAll("*")) {
    const allowed = ATTRIBUTES[element.localName];
    insist(allowed, `<${element.localName}> is not allowed markup`);
    for (const name of element.getAttributeNames())
      insist(
        ANY_TAG.test(name) || allowed.includes(name),
        `<${element.localName} ${name}> is not allowed markup`,
      );
  }
  return html;
}

const listeners = {};
export const Hooks = {
  on(name, listener) {
    (listeners[name] ??= []).push(listener);
  },
  once(name, listener) {
    Hooks.on(name, listener); // only `init`, `setup` and `ready` are awaited once, and each fires once
  },
  callAll(name, ...args) {
    for (const listener of listeners[name] ?? []) listener(...args);
  },
  /** False when a listener vetoes. */
  call(name, ...args) {
    return (listeners[name] ?? []).every((listener) => listener(...args) !== false);
  },
};

/** Foundry's collections are maps that iterate over their values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this.values()];
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  map(change) {
    return this.contents.map(change);
  }
  some(test) {
    return this.contents.some(test);
  }
  getName(name) {
    return this.find((entry) => entry.name === name);
  }
}
