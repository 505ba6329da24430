// Clicks of the tracker and the calendar that the bridge has not had. The world keeps them through a reload.

import { ID } from "./settings.js";

/** @type {Map<string, import("./relay.js").Draft>} */
const pending = new Map();
/** @type {Set<string>} */
const handedIn = new Set();
let writing = Promise.resolve();

/** @returns {import("./relay.js").Draft[]} */
export function missed() {
  return JSON.parse(game.settings.get(ID, "missed"));
}

/** @param {import("./relay.js").Draft} draft */
export function begin(draft) {
  pending.set(draft.id, draft);
}

/** @param {import("./relay.js").Draft} draft */
export function finish({ id }) {
  pending.delete(id);
  handedIn.add(id);
  rewrite([]);
}

/** For when the bridge is away. While it is there, a write to the world for every turn would be wasted. */
export function keepPending() {
  rewrite([...pending.values()]);
}

/** @param {import("./relay.js").Draft[]} more */
function rewrite(more) {
  const write = async () => {
    const all = new Map([...missed(), ...more].map((draft) => [draft.id, draft]));
    const text = JSON.stringify([...all.values()].filter(({ id }) => !handedIn.has(id)));
    if (text !== game.settings.get(ID, "missed")) await game.settings.set(ID, "missed", text);
  };
  writing = writing.then(write).catch(console.error);
}
