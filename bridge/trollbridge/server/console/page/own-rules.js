// The GM's own rules on the House rules page: what can be added or changed, the files, and the way back.

import { call } from "./api.js";
import { studied } from "./choices.js";
import { confirmed } from "./dialogs.js";
import { button, h, select } from "./dom.js";

const UP_FRONT = 4; // sorts of rule that have a button of their own

/** @type {Record<string, string>} */
const KINDS = { ruleset: "rule set", addon: "add-on", tables: "tables", monsters: "monsters" };

/** @param {string} section @param {string} [id] */
export const editorLink = (section, id = "") => `#edit/${section}:${encodeURIComponent(id)}`;

/** Goes to the rules that have just been saved. @param {Editor.Saved} saved */
export function showSaved({ ruleset, addons, id }) {
  Object.assign(studied, { ruleset, addons });
  location.hash = `rules/${id}`;
}

/** @param {Console.Rules} rules */
export function toolbar({ sections, settings, is_own, ruleset }) {
  const paste = [
    h("a", { class: "button primary", href: "#paste" }, "Paste a table"),
    h("a", { class: "button", href: "#paste-monsters" }, "Paste monsters"),
  ];
  if (!sections.length) return h("div", { class: "row" }, paste);
  const link = (/** @type {string} */ label, /** @type {string} */ href) =>
    h("a", { class: "button", href }, label);
  const go = (/** @type {{ target: HTMLSelectElement }} */ event) => (location.hash = event.target.value);
  const others = sections
    .slice(UP_FRONT)
    .map(({ id, noun }) => ({ value: editorLink(id), label: `New ${noun}` }));
  const groups = sections.map(({ id, title, entries }) =>
    group(
      title,
      entries.map(({ value, label }) => [editorLink(id, value), label]),
    ),
  );
  return [
    h(
      "div",
      { class: "row" },
      paste,
      sections.slice(0, UP_FRONT).map(({ id, noun }) => link(`New ${noun}`, editorLink(id))),
      select([{ value: "", label: "Add something else…" }, ...others], "", {
        "aria-label": "Add something else",
        onchange: go,
      }),
    ),
    h(
      "div",
      { class: "row" },
      link("Change a ruling", editorLink(settings[0].value)),
      h(
        "select",
        { "aria-label": "Change something", onchange: go },
        h("option", { value: "" }, "Change something else…"),
        group(
          "Settings",
          settings.map(({ value, label }) => [editorLink(value), label]),
        ),
        groups,
      ),
      is_own && link("Name, base and add-ons", editorLink("", ruleset)),
      link(is_own ? "Start other rules from these" : "Start your own rules from these", editorLink("")),
    ),
  ];
}

/** @param {string} label @param {string[][]} options each a value and its label */
const group = (label, options) =>
  options.length > 0 &&
  h(
    "optgroup",
    { label },
    options.map(([value, text]) => h("option", { value }, text)),
  );

/** @param {Console.Rules} rules @param {() => unknown} lookAgain */
export function ownRules(rules, lookAgain) {
  const { files, folder, changes, own_entries, is_own } = rules;

  /** @param {string} name @param {object} details */
  async function send(name, details) {
    /** @type {{ parents?: Record<string, string> }} */
    const { parents = {} } = await call(name, details);
    if (Object.hasOwn(parents, rules.ruleset)) studied.ruleset = parents[rules.ruleset];
    await lookAgain();
  }

  /** @param {string} name */
  async function removeFile(name) {
    if (await confirmed(`Delete ${name}?`, "You can undo this afterwards.", "Delete it"))
      await send("remove-file", { name });
  }

  /** @param {string} label @param {string} about @param {() => unknown} onclick */
  const small = (label, about, onclick) =>
    button(label, onclick, { class: "small", "aria-label": `${label} ${about}` });

  const entries = own_entries.map(({ section, id, name, state }) =>
    line(
      [
        state === "deleted" ? name : h("a", { href: editorLink(section, id) }, name),
        h("span", { class: "quiet" }, ` ${state}`),
      ],
      state === "deleted" &&
        small("Put back", name, () => send("remove-rule", { ...studied, section, id, keep_original: true })),
    ),
  );
  const undoable = changes.map(({ number, title }) =>
    line(
      [title],
      small("Undo", title, () => send("undo-change", { number })),
    ),
  );
  const listed = files.map(({ name, kind, errors, notes }) =>
    h(
      "li",
      {},
      h(
        "p",
        { class: "spread" },
        h("span", {}, h("b", {}, name), h("span", { class: "quiet" }, ` ${KINDS[kind] ?? ""}`)),
        small("Delete", name, () => removeFile(name)),
      ),
      errors.map((error) => h("p", { class: "problem" }, error)),
      notes.map((note) => h("p", { class: "quiet" }, note)),
    ),
  );
  return [
    h("h2", {}, "Your own rules"),
    is_own && h("p", {}, "To play them, pick ", h("b", {}, rules.name), " under Set up in your VTT."),
    entries.length > 0 && h("ul", { class: "listing" }, entries),
    button("Try them at the practice table", () => tryOut(rules)),
    undoable.length > 0 && h("h3", { class: "overline" }, "Last changes"),
    undoable.length > 0 && h("ul", { class: "listing" }, undoable),
    h("h3", { class: "overline" }, "Files"),
    files.length
      ? h("ul", { class: "files" }, listed)
      : h("p", {}, "None yet. Found a good table on a blog?"),
    h("p", { class: "quiet" }, "A file saved in ", h("code", {}, folder), " counts from the next click."),
  ];
}

/** @param {import("./dom.js").Part[]} words @param {import("./dom.js").Part} control */
const line = (words, control) => h("li", { class: "spread" }, h("span", {}, words), control);

/** @param {Console.Chosen} chosen */
async function tryOut({ ruleset, addons }) {
  /** @type {Console.Table} */
  const table = await call("practice");
  if (table.ruleset === ruleset) await call("change-addons", { ruleset, addons });
  else {
    const isUnderWay = table.cards.length > 1; // the first is Initiative
    const warning = "The fight that is on the practice table will be lost.";
    if (isUnderWay && !(await confirmed("Start another fight?", warning, "Start it"))) return;
    await call("lay-table", { ruleset, addons });
  }
  location.hash = "practice";
}
