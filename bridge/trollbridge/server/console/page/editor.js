// The form for one house rule. The bridge checks it as it is typed, and reads its effects back.

import { calculate, call, inTurn, orComplain } from "./api.js";
import { tableChart } from "./charts.js";
import { remembered, studied } from "./choices.js";
import { ask, confirmed } from "./dialogs.js";
import { button, field, fill, focusOn, h, heading, tick } from "./dom.js";
import { modelFields } from "./fields.js";
import { showSaved } from "./own-rules.js";
import { keysIn } from "./slots.js";

const PAUSE = 350; // milliseconds without typing, after which the rule is checked

/** @type {Record<string, Editor.Draft | undefined>} Nothing typed is lost by a reload, or a look at another page. */
const drafts = remembered("drafts", {});

/** @type {Console.View} `detail` is a section, then a colon and an id unless the rule is new. */
export async function showEditor(view, signal, detail) {
  const [section, id = ""] = detail.split(":").map(decodeURIComponent);
  const asked = { ...studied, section, id };
  const complaint = h("p", { class: "problem", role: "alert" });
  /** @type {Editor.Form | undefined} */
  const opened = await orComplain(complaint, () => call("open-rule", asked, signal));
  if (!opened) return fill(view, complaint, h("p", {}, h("a", { href: "#rules" }, "Back to House rules")));
  const form = opened;
  const address = JSON.stringify(asked);
  const draft = drafts[address] ?? {
    opened: form.value,
    value: form.value,
    takes: {},
    rules_name: form.first_name,
  };
  /** @type {import("./slots.js").Slot} */
  const root = { place: "", get: () => draft.value, set: (value) => (draft.value = value ?? {}) };
  /** @type {Editor.Verdict} */
  let verdict = { mistakes: [], places: [], notes: [], is_stale: false };
  let hasTriedToSave = false;
  let pause = 0;
  let charted = {};
  const afterClick = clickWaiter(signal);

  const fields = h("div", { "data-place": "" });
  const hints = h("div", { hidden: true });
  const outlook = h("div", { class: "outlook" });
  const chart = h("div", { class: "charts" });
  const news = h(
    "p",
    { role: "status" },
    drafts[address] && "Here are your changes, which are not saved yet.",
  );
  const hinted = new Map();

  /** @type {Editor.Session} */
  const session = {
    form,
    unfolded: new Set(),
    changed() {
      drafts[address] = JSON.stringify(draft.value) === JSON.stringify(draft.opened) ? undefined : draft;
      clearTimeout(pause);
      pause = setTimeout(check, PAUSE);
    },
    redraw(focus) {
      draw();
      const control = [...fields.querySelectorAll("[data-key]")]
        .map((each) => each.getAttribute("data-key") ?? "")
        .find((key) => `${key}.`.startsWith(`${focus}.`));
      if (control) focusOn(fields, control);
      session.changed();
    },
    renamed(from, to) {
      // The focus is on its way to another control, which a redraw now would take from under it.
      afterClick(() => {
        if (session.unfolded.delete(`row ${from}`)) session.unfolded.add(`row ${to}`);
        const focus = document.activeElement?.getAttribute("data-key") ?? "";
        session.redraw(focus.startsWith(`${from}.`) ? to + focus.slice(from.length) : focus);
      });
    },
    wasGiven: (place) => place.split(".").reduce((value, key) => value?.[key], draft.opened) !== undefined,
    hintsFor(choices) {
      if (!hinted.has(choices)) {
        hinted.set(choices, `hints-${hinted.size}`);
        const options = choices.map(({ value }) => h("option", { value }));
        hints.append(h("datalist", { id: hinted.get(choices) }, options));
      }
      return hinted.get(choices);
    },
    async amountAt(place) {
      /** @type {Editor.Verdict} */
      const { amounts } = await call("check-rule", { ...asked, ...draft }, signal);
      return amounts?.[place];
    },
    async pasteRows() {
      const text = h("textarea", { rows: 12, required: true, spellcheck: "false" });
      await ask(
        "Paste rows",
        field("These take the place of all the rows, and their effects", text),
        "Use these rows",
        async () => {
          const { dice, rows, notes } = await call("read-rows", { text: text.value }, signal);
          root.set({ ...keysIn(root), dice, rows });
          fill(news, notes.join(" "));
          session.redraw();
        },
      );
    },
  };

  const check = inTurn(async () => {
    const details = JSON.parse(JSON.stringify({ ...asked, ...draft }));
    fill(complaint);
    verdict = (await orComplain(complaint, () => call("check-rule", details, signal))) ?? verdict;
    showVerdict();
    chart.classList.toggle("stale", verdict.mistakes.length > 0);
    if (!verdict.has_chart) return;
    charted = details;
    drawChart();
  });
  const drawChart = inTurn(async () =>
    fill(chart, tableChart(await calculate("chart-rule", charted, signal))),
  );

  function draw() {
    fill(fields, modelFields(form.model, root, session));
    showVerdict();
  }

  function showVerdict() {
    showMistakes(fields, verdict.mistakes, hasTriedToSave || verdict.is_stale);
    showSentences(fields, verdict.sentences ?? {});
    const places = verdict.places.map(({ value, label, taken }) =>
      tick(`This takes the place of the old rule for ${label}`, {
        checked: draft.takes[value] ?? taken,
        onchange(event) {
          draft.takes[value] = event.target.checked;
          session.changed();
        },
      }),
    );
    naming.hidden = !verdict.makes_rules;
    const notes = verdict.notes.map((note) => h("p", { class: "quiet" }, note));
    fill(outlook, places, notes, verdict.is_stale && button("Drop my changes, and open it afresh", reopen));
  }

  function forget() {
    clearTimeout(pause);
    drafts[address] = undefined;
  }

  function reopen() {
    forget();
    dispatchEvent(new HashChangeEvent("hashchange"));
  }

  /** @param {string} name @param {object} details */
  async function send(name, details) {
    fill(complaint);
    save.disabled = true;
    /** @type {Editor.Verdict | undefined} */
    const answer = await orComplain(complaint, () => call(name, details)).finally(
      () => (save.disabled = false),
    );
    if (answer?.saved) {
      forget();
      showSaved(answer.saved);
    } else if (answer) {
      [verdict, hasTriedToSave] = [answer, true];
      showVerdict();
      fill(complaint, "Not saved yet. Put right what is marked.");
      fields.querySelector(".mistake")?.scrollIntoView({ block: "center" });
    }
  }

  /** @param {boolean} keepOriginal */
  async function remove(keepOriginal) {
    const [title, accept] = keepOriginal
      ? [`Drop your changes to ${form.name}?`, "Put it back"]
      : [`Delete ${form.name}?`, "Delete it"];
    if (await confirmed(title, "You can undo this on the House rules page.", accept))
      await send("remove-rule", { ...asked, keep_original: keepOriginal });
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    return send("save-rule", { ...asked, ...draft });
  }

  const save = h("button", { class: "primary" }, "Save");
  const rulesName = h("input", { value: draft.rules_name, maxlength: 200 });
  rulesName.addEventListener("input", () => (draft.rules_name = rulesName.value));
  const naming = h("div", { hidden: true }, field("Save it in new rules, named", rulesName));
  const saving = h(
    "section",
    { class: "panel saving" },
    news,
    naming,
    outlook,
    complaint,
    h(
      "div",
      { class: "row" },
      save,
      h("a", { class: "button", href: "#rules", onclick: forget }, "Cancel"),
      form.can_put_back && button("Put back the original", () => remove(true)),
      form.can_delete && button("Delete", () => remove(false)),
    ),
  );
  const title = form.is_new ? `New ${form.noun}` : form.name;
  const editing = h(
    "form",
    { class: "editing", onsubmit },
    h("div", { class: "panel" }, fields, hints),
    h("aside", {}, saving, chart),
  );
  fill(view, heading(title, form.lede), editing);
  signal.addEventListener("abort", () => clearTimeout(pause));
  draw();
  if (form.is_new) fields.querySelector("input")?.focus();
  await check();
}

/** Gives a way to put work off until any click that is under way has landed. @param {AbortSignal} signal */
function clickWaiter(signal) {
  let isDown = false;
  addEventListener("pointerdown", () => (isDown = true), { signal, capture: true });
  addEventListener("pointerup", () => (isDown = false), { signal, capture: true });
  return (/** @type {() => void} */ work) => {
    if (isDown) addEventListener("pointerup", () => setTimeout(work), { signal, once: true });
    else setTimeout(work);
  };
}

/**
 * Each goes beside its field, or else beside the nearest thing that holds it.
 * @param {HTMLElement} fields
 * @param {Editor.Mistake[]} mistakes
 * @param {boolean} isFinished until then, a box that is still empty is no mistake
 */
function showMistakes(fields, mistakes, isFinished) {
  for (const old of fields.querySelectorAll(".mistake")) old.remove();
  for (const old of fields.querySelectorAll("[aria-invalid]")) old.ariaInvalid = null;
  const holders = [fields, ...fields.querySelectorAll("[data-place]")];
  for (const { place, cause, is_blank } of mistakes) {
    if (is_blank && !isFinished) continue;
    const holder = holders.findLast((each) => `${place}.`.startsWith(`${each.getAttribute("data-place")}.`));
    const told = h("p", { class: "problem mistake", role: "alert" }, cause);
    if (holder) holder.append(told);
    else fields.prepend(told);
    fields.querySelector(`[data-key="${CSS.escape(place)}"]`)?.setAttribute("aria-invalid", "true");
  }
}

/** @param {HTMLElement} fields @param {Record<string, string>} sentences by place */
function showSentences(fields, sentences) {
  for (const element of fields.querySelectorAll("[data-sentences]")) {
    const place = element.getAttribute("data-sentences");
    const within = Object.entries(sentences).filter(([each]) => `${each}.`.startsWith(`${place}.`));
    // A closed row tells of its cells too, each by its column.
    const told = within.map(([each, text]) =>
      [...each.slice(`${place}.`.length).split(".").slice(1, -1), text].join(": "),
    );
    fill(element, told.join("\n"));
  }
}
