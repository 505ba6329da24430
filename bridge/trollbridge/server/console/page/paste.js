// A box for a table from anywhere, which shows what was understood before anything is saved.

import { calculate, call, inTurn, orComplain } from "./api.js";
import { tableChart } from "./charts.js";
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
  const replace = h("button", { class: "primary", value: "replace", hidden: true }, "Replace it");
  const namesake = h("p", { role: "status" });
  const pasted = () => ({ text: text.value, name: name.value, dice: dice.value });
  let pause = 0;

  const read = inTurn(async () => {
    const hint = text.value.trim() ? "Reading it…" : "Its rows and their odds will appear here.";
    if (!text.value.trim() || !preview.querySelector(".chart"))
      fill(preview, h("p", { class: "awaited quiet" }, hint));
    fill(complaint);
    if (!text.value.trim()) return offer(undefined);
    /** @type {Console.Chart | undefined} */
    const chart = await orComplain(complaint, () => calculate("preview", pasted(), signal));
    fill(
      preview,
      chart && tableChart(chart),
      chart?.notes?.map((note) => h("p", { class: "quiet" }, note)),
    );
    offer(chart);
  });

  /** @param {Console.Chart | undefined} chart */
  function offer(chart) {
    const isSaved = Boolean(chart?.is_saved);
    fill(namesake, isSaved && `You already have a table named ${chart?.name}.`);
    fill(save, isSaved ? "Keep both" : "Save this table");
    save.classList.toggle("primary", !isSaved);
    replace.hidden = !isSaved;
    save.disabled = replace.disabled = !chart;
  }

  /** A browser leaves a list's numbers out of the text that it copies. @param {ClipboardEvent} event */
  async function onpaste(event) {
    const html = event.clipboardData?.getData("text/html") ?? "";
    if (event.target !== text || !/<ol\b/i.test(html)) return;
    event.preventDefault();
    const page = await orComplain(complaint, () => call("page-text", { html }, signal));
    if (!page) return;
    text.setRangeText(page.text, text.selectionStart, text.selectionEnd, "end");
    oninput();
  }

  function oninput() {
    save.disabled = replace.disabled = true;
    clearTimeout(pause);
    pause = setTimeout(read, PAUSE);
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    save.disabled = replace.disabled = true;
    const details = { ...pasted(), replace: event.submitter === replace };
    const saved = await orComplain(complaint, () => call("save-table", details));
    save.disabled = replace.disabled = false;
    if (!saved) return;
    form.reset();
    location.hash = `rules/${saved.table}`;
  }

  const form = h(
    "form",
    { class: "panel", oninput, onpaste, onsubmit },
    field("The table", text),
    h("div", { class: "boxes" }, field("Name", name), field("Dice", dice)),
    namesake,
    h("div", { class: "row" }, save, replace, h("a", { class: "button", href: "#rules" }, "Back")),
    h(
      "p",
      { class: "quiet" },
      "Once saved, it is under Roll a table in every campaign. Edit then lets it roll by itself, and gives its rows effects.",
    ),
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
