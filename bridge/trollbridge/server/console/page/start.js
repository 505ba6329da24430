// The first page: the pairing code, each VTT's steps, and the campaigns that have paired.

import { call, download, watch } from "./api.js";
import { removeCampaign, standing } from "./campaigns.js";
import { confirmed } from "./dialogs.js";
import { button, copyButton, fill, h, moment, withCode } from "./dom.js";
import { shortcutPanel } from "./shortcut.js";

/** @type {Console.View} */
export async function showStart(view, signal) {
  const pairing = h("section", { class: "panel pairing" });
  const paired = h("section");
  const vtts = h("div", { class: "columns" });
  const lookAgain = await watch("overview", {}, signal, (/** @type {Console.Overview} */ overview) => {
    fill(pairing, pairingCode(overview, change));
    fill(paired, overview.campaigns.length > 0 && campaignList(overview.campaigns, change));
    fill(vtts, overview.vtts.map(vttSteps));
  });
  fill(
    view,
    h("div", { class: "columns" }, invitation(), pairing),
    paired,
    h("h2", {}, "Connect your VTT"),
    vtts,
    h("h2", {}, "Start it again without a terminal"),
    await shortcutPanel(),
  );

  /** @type {Change} */
  async function change(name, details) {
    await call(name, details);
    await lookAgain();
  }
}

/** @typedef {(name: string, details?: object) => Promise<void>} Change */

const invitation = () =>
  h(
    "section",
    { class: "invitation" },
    h("h1", {}, "The bridge is up."),
    h("p", {}, "One click in your VTT rolls the attack, splinters the shield and remembers the wound."),
    h("p", {}, "See it work first: the practice table needs no VTT."),
    h("a", { class: "button primary", href: "#practice" }, "Try the practice table"),
  );

/** @param {Console.Overview} overview @param {Change} change */
const pairingCode = (overview, change) => [
  h("h2", { class: "overline" }, "Pairing code"),
  h("output", { class: "code", "aria-label": "Pairing code" }, overview.code),
  h(
    "p",
    { class: "quiet" },
    `It works once, until ${moment(overview.expires)}. The port is ${location.port}.`,
  ),
  h(
    "div",
    { class: "row" },
    copyButton(overview.code),
    button("New code", () => change("new-code")),
  ),
];

/** @param {Console.Vtt} vtt */
function vttSteps(vtt) {
  const get = button(`Download for ${vtt.title}`, () => download(vtt.name));
  const steps = [get, ...vtt.steps.map(withCode)].map((step) => h("li", {}, h("div", {}, step)));
  const content = vtt.problem
    ? h("p", { class: "problem" }, vtt.problem)
    : h("ol", { class: "steps" }, steps);
  return h("section", { class: "panel" }, h("h3", {}, vtt.title), content);
}

/** @param {Console.Campaign[]} campaigns @param {Change} change */
function campaignList(campaigns, change) {
  const rows = campaigns.map((campaign) =>
    h(
      "li",
      {},
      h("div", {}, h("a", { href: `#campaigns/${campaign.id}` }, campaign.name), standing(campaign)),
      h(
        "ul",
        { class: "keys" },
        campaign.keys.map((key) => keyRow(campaign, key, change)),
        !campaign.keys.length &&
          h(
            "li",
            {},
            button("Remove", () => removeCampaign(campaign), { class: "small", "data-key": campaign.id }),
          ),
      ),
    ),
  );
  return [h("h2", {}, "Your campaigns"), h("ul", { class: "panel paired" }, rows)];
}

/** @param {Console.Campaign} campaign @param {Console.Key} key @param {Change} change */
function keyRow(campaign, key, change) {
  async function revoke() {
    const warning = `That copy of ${campaign.name} is shut out until it pairs again. Its tokens and its log are kept.`;
    if (await confirmed("Revoke this key?", warning, "Revoke")) {
      await change("revoke", { campaign: campaign.id, key: key.digest });
    }
  }
  const words = `Key for ${key.origin || campaign.vtt}, paired ${moment(key.paired)}`;
  return h(
    "li",
    {},
    h("span", { class: "quiet" }, words),
    button("Revoke", revoke, { class: "small", "data-key": key.digest }),
  );
}
