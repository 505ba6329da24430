// One campaign: its party as last seen, and its cards as they come.

import { calculate, call, saveFile, watch } from "./api.js";
import { createChat } from "./chat.js";
import { confirmed } from "./dialogs.js";
import { button, chooser, fill, h, heading, moment } from "./dom.js";
import { figure } from "./figures.js";

/** @type {Console.View} */
export async function showCampaigns(view, signal, id) {
  let shown = "";
  let following = new AbortController();
  await watch("overview", {}, signal, (/** @type {Console.Overview} */ { campaigns }) => {
    const campaign = campaigns.find((campaign) => campaign.id === id) ?? campaigns[0];
    const choices = campaigns.map(({ id, name, keys }) => ({
      value: id,
      label: keys.length ? name : `${name} (not paired)`,
    }));
    if (shown === JSON.stringify(choices)) return;
    shown = JSON.stringify(choices);
    following.abort();
    following = new AbortController();
    if (campaign) follow(view, campaign, choices, AbortSignal.any([signal, following.signal]));
    else fill(view, nonePaired());
  });
}

/**
 * @param {HTMLElement} view
 * @param {Console.Campaign} campaign
 * @param {Console.Choice[]} choices
 * @param {AbortSignal} signal
 */
async function follow(view, campaign, choices, signal) {
  const state = h("div");
  const party = h("section", { class: "party" });
  const chat = createChat("Log");
  const markdown = button("Save the log as Markdown", async () => {
    markdown.disabled = true;
    const writing = calculate("markdown", { campaign: campaign.id }, signal);
    const text = await writing.finally(() => (markdown.disabled = false));
    saveFile(`${campaign.name}.md`, new Blob([text], { type: "text/markdown" }));
  });
  const top = heading(
    campaign.name,
    "",
    choices.length > 1 &&
      chooser("Campaign", choices, campaign.id, (id) => (location.hash = `campaigns/${id}`)),
    markdown,
    !campaign.keys.length && button("Remove this campaign", () => removeCampaign(campaign)),
  );
  top.querySelector("p")?.replaceWith(state);

  /** @param {Console.Member} token */
  function member(token) {
    async function remove() {
      const text = "Nothing changes in the VTT. It is listed again if a result changes its token.";
      if (!(await confirmed(`Remove ${token.name} from this list?`, text, "Remove"))) return;
      await call("remove-token", { campaign: campaign.id, address: token.address }, signal);
      await lookAgain();
    }
    const attributes = { class: "small", "aria-label": `Remove ${token.name}`, "data-key": token.address };
    return h("div", { class: "panel" }, figure(token, button("Remove", remove, attributes)));
  }

  const lookAgain = await watch(
    "campaign",
    { campaign: campaign.id },
    signal,
    (/** @type {Console.Log} */ log) => {
      const figures = log.party.map(member);
      const none = h(
        "p",
        { class: "quiet" },
        "A character appears here once a result has changed its token.",
      );
      fill(state, standing(log.campaign), log.problem && h("p", { class: "problem" }, log.problem));
      fill(party, h("h2", { class: "overline" }, "The party, as last seen"), figures.length ? figures : none);
      chat.show(log.cards);
    },
  );
  fill(view, top, h("div", { class: "board" }, party, chat.element));
}

/** @param {Console.Campaign} campaign */
export async function removeCampaign({ id, name }) {
  const text = "Its log is kept, and it is listed again if it pairs again.";
  if (await confirmed(`Remove ${name}?`, text, "Remove")) await call("remove-campaign", { campaign: id });
}

/** Its VTT, its rules, and whether it is connected. @param {Console.Campaign} campaign */
export function standing(campaign) {
  const heard = campaign.heard ? `Last heard ${moment(campaign.heard)}` : "Not connected";
  const state = !campaign.keys.length ? "Not paired" : campaign.connected ? "Connected" : heard;
  const words = [state, campaign.vtt, campaign.rules || "no rule set chosen yet"].join(" · ");
  return h("p", { class: `quiet standing ${campaign.connected ? "connected" : ""}` }, words);
}

const nonePaired = () =>
  h(
    "div",
    { class: "empty" },
    h("h1", {}, "No campaign yet"),
    h("p", {}, "Once a VTT has paired, its cards and its party’s wounds appear here as you play."),
    h("a", { class: "button primary", href: "#start" }, "Connect your VTT"),
  );
