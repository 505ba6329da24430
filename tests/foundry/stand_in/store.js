// The base document, and this page's copy of the world. A change takes effect when the server sends it back.

import {
  Collection,
  Hooks,
  expandObject,
  flattenObject,
  getProperty,
  insist,
  mergeObject,
  randomID,
} from "./utils.js";

export const classes = {};
export const documents = new Map();
const children = new Map();
const awaited = new Map();
let send;

export function collection(parentUuid, kind) {
  const key = `${parentUuid}/${kind}`;
  if (!children.has(key)) children.set(key, new Collection());
  return children.get(key);
}

export function load(sources, sender) {
  send = sender;
  for (const [uuid, source] of Object.entries(sources)) add(uuid, source);
  for (const loaded of documents.values()) loaded.prepare();
}

function add(uuid, source) {
  const parts = uuid.split(".");
  const [kind, id] = parts.slice(-2);
  const parent = documents.get(parts.slice(0, -2).join(".")) ?? null;
  insist(!documents.has(uuid), `${uuid} was made twice`);
  const added = new classes[kind](source, { uuid, parent, kind });
  documents.set(uuid, added);
  collection(parent?.uuid ?? "", kind).set(id, added);
  return added;
}

/** An error reaches the writer too, so that a test fails and does not hang. */
export async function receive(message) {
  const applied = new Promise((resolve) => resolve(apply(message)));
  awaited.get(message.id)?.(applied);
  await applied;
}

function apply({ writes, options, userId }) {
  const touched = writes.map(({ action, uuid, data }) => {
    const changed = action === "create" ? add(uuid, data) : documents.get(uuid);
    if (action === "update") mergeObject(changed._source, data);
    if (action === "delete") {
      documents.delete(uuid);
      collection(changed.parent?.uuid ?? "", changed.documentName).delete(changed.id);
    }
    return changed;
  });
  for (const changed of touched) changed.prepare();
  for (const parent of new Set(touched.map((changed) => changed.parent))) parent?.prepare();
  for (const shown of new Set(touched.flatMap((changed) => [changed, changed.parent]))) shown?.render?.();
  writes.forEach(({ action, data, silent }, index) => {
    if (silent) return;
    const changed = touched[index];
    const details = action === "update" ? [data, options] : [options];
    if (action === "update") changed._onUpdate(data, options, userId);
    Hooks.callAll(action + changed.documentName, changed, ...details, userId);
  });
  return touched;
}

function commit(writes, options = {}) {
  const id = randomID();
  send({ event: "write", id, writes, options });
  return new Promise((resolve) => awaited.set(id, resolve));
}

/** For tests. The server answers in order, so this page then has every change that was saved before. */
export async function catchUp() {
  await commit([]);
}

export class Document {
  /** Embedded collections: the field that holds each, and its kind. */
  static embedded = {};

  constructor(source, { uuid, parent, kind }) {
    Object.assign(this, { _source: source, uuid, parent, documentName: kind, id: source._id });
    for (const [field, child] of Object.entries(this.constructor.embedded))
      this[field] = collection(uuid, child);
  }

  /** Rebuild the prepared fields from the stored ones. */
  prepare() {
    Object.assign(this, { flags: {} }, structuredClone(this._source));
  }

  /** Check new data, and fill in its defaults. */
  static clean(data) {
    return data;
  }

  /** The changes that will be stored, of those asked for. */
  cleanChanges(flat) {
    return flat;
  }

  /** On the page that asks for an update, before it is sent. */
  _preUpdate() {}

  /** On every page, once an update is saved. Nobody waits for it. */
  _onUpdate() {}

  /** Other writes that go with an update, and fire no hooks. */
  sideEffects() {
    return [];
  }

  static creation(kind, prefix, data, options) {
    const source = classes[kind].clean(structuredClone(data));
    if (!options.keepId || !source._id) source._id = randomID();
    const uuid = `${prefix}${kind}.${source._id}`;
    insist(!documents.has(uuid), `${uuid} exists already`);
    const inner = Object.entries(classes[kind].embedded).flatMap(([field, child]) => {
      const held = source[field] ?? [];
      delete source[field];
      return held.flatMap((entry) => Document.creation(child, `${uuid}.`, entry, { keepId: true }));
    });
    return [
      { action: "create", uuid, data: source },
      ...inner,
      ...(classes[kind].companions?.(uuid, source) ?? []),
    ];
  }

  static async create(data, options = {}) {
    return (await this.createDocuments([data], options))[0];
  }

  static async createDocuments(list, options = {}) {
    insist(game.user.isGM || this.name === "ChatMessage", `a player may not create a ${this.name}`);
    const created = await commit(
      list.flatMap((data) => Document.creation(this.name, "", data, options)),
      options,
    );
    return created.filter((entry) => !entry.parent);
  }

  async createEmbeddedDocuments(kind, list, options = {}) {
    this.#needOwner();
    const allowed = list.filter((data) => {
      const draft = new classes[kind](data, { parent: this, kind });
      if (kind === "ActiveEffect") draft.prepare();
      return Hooks.call(`preCreate${kind}`, draft, data, options, game.user.id);
    });
    const created = await commit(
      allowed.flatMap((data) => Document.creation(kind, `${this.uuid}.`, data, options)),
      options,
    );
    return created.filter((entry) => entry.parent === this);
  }

  async updateEmbeddedDocuments(kind, list, options = {}) {
    const updated = [];
    for (const { _id, ...changes } of list)
      updated.push(await this.#child(kind, _id).update(changes, options));
    return updated.filter(Boolean);
  }

  async deleteEmbeddedDocuments(kind, ids, options = {}) {
    this.#needOwner();
    const children = ids.map((id) => this.#child(kind, id));
    const allowed = children.filter((child) => Hooks.call(`preDelete${kind}`, child, options, game.user.id));
    return commit(
      allowed.map(({ uuid }) => ({ action: "delete", uuid })),
      options,
    );
  }

  /** Resolves to undefined when nothing changes or a hook vetoes it. The hook sees the changes as they were given. */
  async update(changes, options = {}) {
    this.#needOwner();
    const asked = expandObject(flattenObject(changes));
    options = { ...options };
    await this._preUpdate(asked, options);
    if (!Hooks.call(`preUpdate${this.documentName}`, this, asked, options, game.user.id)) return undefined;
    const differs = ([path, value]) =>
      JSON.stringify(value) !== "{}" &&
      JSON.stringify(getProperty(this._source, path)) !== JSON.stringify(value);
    const diff = Object.entries(this.cleanChanges(flattenObject(asked))).filter(
      (change) => options.diff === false || differs(change),
    );
    if (!diff.length) return undefined;
    const data = expandObject(Object.fromEntries(diff));
    return (
      await commit([{ action: "update", uuid: this.uuid, data }, ...this.sideEffects(data)], options)
    )[0];
  }

  async delete(options = {}) {
    this.#needOwner();
    return (await commit([{ action: "delete", uuid: this.uuid }], options))[0];
  }

  updateSource(changes) {
    mergeObject(this._source, changes);
  }

  getFlag(scope, key) {
    insist(scope === "core" || game.modules.has(scope), `"${scope}" is no flag scope`);
    return getProperty(this.flags, `${scope}.${key}`);
  }

  setFlag(scope, key, value) {
    return this.update({ [`flags.${scope}.${key}`]: value });
  }

  testUserPermission(user, level) {
    if (user.isGM) return true;
    if (!this.ownership) return this.parent?.testUserPermission(user, level) ?? false;
    return (this.ownership[user.id] ?? this.ownership.default ?? 0) >= CONST.DOCUMENT_OWNERSHIP_LEVELS[level];
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  toObject() {
    const held = Object.keys(this.constructor.embedded).map((field) => [
      field,
      this[field].map((d) => d.toObject()),
    ]);
    return { ...structuredClone(this._source), ...Object.fromEntries(held) };
  }

  #needOwner() {
    insist(this.isOwner, `${game.user.name} may not change ${this.uuid}`);
    insist(documents.has(this.uuid), `${this.uuid} does not exist`);
  }

  #child(kind, id) {
    const child = collection(this.uuid, kind).get(id);
    insist(child, `${kind} "${id}" does not exist`);
    return child;
  }
}
