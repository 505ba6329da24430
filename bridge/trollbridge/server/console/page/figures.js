// A token: its hit points, its numbers in force, and its wounds with their clocks.

import { bar, h } from "./dom.js";

/** Without its numbers. @param {Console.Figure} token */
export const asPlayersSee = (token) =>
  token.side === "party" ? token : { ...token, calling: "", hp: null, max_hp: null, summary: "" };

/** @param {Console.Figure} token @param {import("./dom.js").Child} [marks] shown beside its name */
export function figure(token, marks) {
  const share = token.hp !== null && token.max_hp ? token.hp / token.max_hp : null;
  const points = token.max_hp ? `${token.hp} / ${token.max_hp} hp` : `${token.hp} hp`;
  return h(
    "div",
    { class: `figure ${token.side === "party" ? "friend" : "foe"} ${token.dead ? "dead" : ""}` },
    h(
      "div",
      { class: "who" },
      h("span", { class: "disc", "aria-hidden": "true" }, initials(token.name)),
      h("div", {}, h("b", {}, token.name), h("span", { class: "quiet" }, token.calling)),
      marks,
    ),
    token.hp !== null &&
      h("div", { class: "health" }, share !== null && bar("", share), h("span", {}, points)),
    token.summary && h("p", { class: "quiet" }, token.summary),
    token.wounds.length > 0 && h("ul", { class: "wounds" }, token.wounds.map(wound)),
  );
}

/** @param {string} name */
function initials(name) {
  const words = name.trim().split(/\s+/).slice(0, 2);
  return words.map((word) => [...word][0]?.toUpperCase()).join("");
}

/** @param {Console.Wound} wound */
function wound({ title, effects, endings, grave }) {
  const details = [effects, endings].filter(Boolean).join("; ");
  return h("li", { class: grave && "grave" }, h("b", {}, title), details && ` ${details}`);
}
