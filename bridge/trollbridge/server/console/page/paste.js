// A box for a table from anywhere, which shows what was understood before anything is saved.

import { calculate, call, inTurn, orComplain } from "./api.js";
import { tableChart } from "./charts.js";
import { studied } from "./choices.js";
import { field, fill, h, heading } from "./dom.js";

const PAUSE = 300; // milliseconds without typing, after which the text is read

const EXAMPLE = `Fumbles (2d6)
2 or less   The weapon breaks.
3-6   It flies 1d10 feet.
7-11   A stumble, and no more.
12+   It all looked deliberate.`;

// These outlive the view, so that nothing typed is lost by looking at another page.
const text = h("textarea", { rows: 14, placeholder: EXAMPLE, spellcheck: "false", required: true });
const name = h("input", { placeholder: "From the text", maxlength: 200 });
const dice = h("input", { placeholder: "From the text", maxlength: 200 });

/** @type {Console.View} */
export async function showPaste(view, signal) {
  const preview = h("div", { class: "charts" });
  const complaint = h("p", { class: "problem", role: "alert" });
  const save = h("button", { class: "primary", disabled: true }, "Save this table");
  const pasted = () => ({ ...studied, text: text.value, name: name.value, dice: dice.value });
  let pause = 0;

  const read = inTurn(async () => {
    const hint = text.value.trim() ? "Reading it…" : "Its rows and their odds will appear here.";
    if (!text.value.trim() || !preview.querySelector(".chart"))
      fill(preview, h("p", { class: "awaited quiet" }, hint));
    fill(complaint);
    if (!text.value.trim()) return;
    /** @type {Console.Chart | undefined} */
    const chart = await orComplain(complaint, () => calculate("preview", pasted(), signal));
    fill(
      preview,
      chart && tableChart(chart),
      chart?.notes?.map((note) => h("p", { class: "quiet" }, note)),
    );
    save.disabled = !chart;
  });

  function oninput() {
    save.disabled = true;
    clearTimeout(pause);
    pause = setTimeout(read, PAUSE);
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    save.disabled = true;
    const saved = await orComplain(complaint, () => call("save-table", pasted()));
    save.disabled = false;
    if (!saved) return;
    form.reset();
    location.hash = `rules/${saved.table}`;
  }

  const form = h(
    "form",
    { class: "panel", oninput, onsubmit },
    field("The table", text),
    h("div", { class: "boxes" }, field("Name", name), field("Dice", dice)),
    h("div", { class: "row" }, save, h("a", { class: "button", href: "#rules" }, "Back")),
    h("p", { class: "quiet" }, "Once saved, it is under Roll a table in every campaign."),
  );
  const lede = "From a blog, a spreadsheet, Markdown or a Foundry export, just as it stands.";
  fill(
    view,
    heading("Paste a table", lede),
    h("div", { class: "columns" }, form, h("div", {}, complaint, preview)),
  );
  text.focus();
  await read();
}
