// The start page's offer of a shortcut, so that the next start needs no terminal.

import { call } from "./api.js";
import { button, copyButton, fill, h } from "./dom.js";

export async function shortcutPanel() {
  const port = Number(location.port || 80);
  const { script } = await call("shortcut", { port });
  return h("div", { class: "panel shortcut" }, script ? stepsForMac(script) : places(port));
}

/** @param {number} port */
function places(port) {
  const outcome = h("p", { class: "quiet", role: "status" });

  /** @param {string} place */
  async function make(place) {
    const { path } = await call("make-shortcut", { port, place });
    fill(outcome, `Done. Next time, open Trollbridge from your ${place}. The shortcut is ${path}`);
  }
  return [
    h("p", {}, "A shortcut starts the bridge and opens this page, with nothing to type."),
    h(
      "div",
      { class: "row" },
      button("Put it on the desktop", () => make("desktop")),
      button("Put it in the menu", () => make("menu")),
    ),
    outcome,
  ];
}

/** @param {string} script */
function stepsForMac(script) {
  const steps = [
    ["Copy this line: ", h("code", {}, script), " ", copyButton(script)],
    "Open Script Editor, which is in Applications > Utilities, and paste it into a new document.",
    "Choose File > Export. Name it Trollbridge, set File Format to Application, and save it on the desktop.",
  ];
  return h(
    "ol",
    { class: "steps" },
    steps.map((step) => h("li", {}, h("div", {}, step))),
  );
}
