// One campaign: its party as last seen, and its cards as they come.

import { calculate, call, saveFile, watch } from "./api.js";
import { createChat } from "./chat.js";
import { button, chooser, fill, h, heading, moment } from "./dom.js";
import { figure } from "./figures.js";

/** @type {Console.View} */
export async function showCampaigns(view, signal, id) {
  /** @type {Console.Overview} */
  const { campaigns } = await call("overview", {}, signal);
  const campaign = campaigns.find((campaign) => campaign.id === id) ?? campaigns[0];
  if (!campaign) return fill(view, nonePaired());

  const choices = campaigns.map(({ id, name }) => ({ value: id, label: name }));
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
    campaigns.length > 1 &&
      chooser("Campaign", choices, campaign.id, (id) => (location.hash = `campaigns/${id}`)),
    markdown,
  );
  top.querySelector("p")?.replaceWith(state);

  await watch("campaign", { campaign: campaign.id }, signal, (/** @type {Console.Log} */ log) => {
    const figures = log.party.map((token) => h("div", { class: "panel" }, figure(token)));
    const none = h("p", { class: "quiet" }, "A character appears here once a result has changed its token.");
    fill(state, standing(log.campaign), log.problem && h("p", { class: "problem" }, log.problem));
    fill(party, h("h2", { class: "overline" }, "The party, as last seen"), figures.length ? figures : none);
    chat.show(log.cards);
  });
  fill(view, top, h("div", { class: "board" }, party, chat.element));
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
