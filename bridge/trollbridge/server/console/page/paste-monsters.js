// A box for stat blocks, which shows what was understood before anything is saved.

import { calculate, call, inTurn, orComplain } from "./api.js";
import { field, fill, h, heading } from "./dom.js";

const PAUSE = 300; // milliseconds without typing, after which the text is read
const EXAMPLE = "Scree Cat: AC 5, HD 3, #AT 3, D 1-3/1-3/2-8, MV 120' (40'), Save F2, ML 8";

// These outlive the view, so that nothing typed is lost by looking at another page.
const text = h("textarea", { rows: 14, placeholder: EXAMPLE, spellcheck: "false", required: true });
const name = h("input", { placeholder: "From the text", maxlength: 100 });

/** @param {{ name: string, lines: string[], notes: string[] }} monster */
function account({ name, lines, notes }) {
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, name || "A monster with no name"),
    lines.map((line) => h("p", {}, line)),
    notes.map((note) => h("p", { class: "quiet" }, `Left to you: ${note}`)),
  );
}

/** @type {Console.View} */
export async function showPasteMonsters(view, signal) {
  const preview = h("div", { class: "charts" });
  const complaint = h("p", { class: "problem", role: "alert" });
  const outcome = h("div", { role: "status" });
  const save = h("button", { class: "primary", disabled: true }, "Save");
  const pasted = () => ({ text: text.value, name: name.value });
  let pause = 0;

  const read = inTurn(async () => {
    fill(complaint);
    /** @type {Parameters<typeof account>[0][] | undefined} */
    const monsters = text.value.trim()
      ? await orComplain(complaint, () => calculate("read-monsters", pasted(), signal))
      : undefined;
    fill(
      preview,
      monsters?.map(account) ?? h("p", { class: "awaited quiet" }, "What is understood will appear here."),
    );
    save.disabled = !monsters;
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
    /** @type {{ path: string, names: string[], left_out: string[] } | undefined} */
    const saved = await orComplain(complaint, () => call("save-monsters", pasted()));
    save.disabled = Boolean(saved);
    if (!saved) return;
    const what = saved.names.length > 3 ? `${saved.names.length} monsters` : saved.names.join(", ");
    fill(
      outcome,
      h("p", {}, `Saved ${what} in ${saved.path}.`),
      saved.left_out.map((why) => h("p", { class: "problem" }, `Not saved: ${why}`)),
    );
  }

  const form = h(
    "form",
    { class: "panel", oninput, onsubmit },
    field("The stat blocks", text),
    h("div", { class: "boxes" }, field("Name, if there is just one", name)),
    h("div", { class: "row" }, save, h("a", { class: "button", href: "#rules" }, "Back")),
    h("p", { class: "quiet" }, "Once saved, they are under Set up token in every campaign."),
    outcome,
  );
  fill(
    view,
    heading("Paste monsters", "One stat block or a whole bestiary, from a page or a PDF."),
    h("div", { class: "paste" }, h("div", { class: "columns" }, form, h("div", {}, complaint, preview))),
  );
  text.focus();
  await read();
}
