// Dialogs, built from the bridge's own description of each action.

import { orComplain } from "./api.js";
import { button, field, h, select, tick } from "./dom.js";

/**
 * Resolves to whether it was accepted. If `onaccept` meets a problem, the dialog stays open and shows it.
 * @param {string} title
 * @param {import("./dom.js").Child} content
 * @param {string} accept the main button's label
 * @param {(form: HTMLFormElement) => Promise<unknown>} [onaccept]
 * @returns {Promise<boolean>}
 */
export function ask(title, content, accept, onaccept) {
  const dialog = h("dialog", { "aria-label": title });
  const complaint = h("p", { class: "problem", role: "alert" });
  const buttons = [h("button", { class: "primary" }, accept), button("Cancel", () => dialog.close())];
  const parts = [h("h2", {}, title), content, complaint, h("div", { class: "row" }, buttons)];
  const form = h("form", { onsubmit: submit }, ...parts);
  dialog.append(form);

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    buttons[0].disabled = true;
    await orComplain(complaint, async () => {
      await onaccept?.(form);
      dialog.close("accepted");
    }).finally(() => (buttons[0].disabled = false));
  }

  document.querySelector(".view")?.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "accepted");
    });
  });
}

/** @param {string} title @param {string} text @param {string} accept */
export const confirmed = (title, text, accept) => ask(title, h("p", {}, text), accept);

/**
 * The rare ones are tucked away, along with any `extras`.
 * @param {Console.OptionForm[]} options
 * @param {Console.Options} values what the boxes start with, instead of their presets
 * @param {HTMLElement[]} [extras]
 */
export function optionBoxes(options, values, extras = []) {
  const boxes = (/** @type {boolean} */ rare) =>
    options
      .filter((option) => option.rare === rare)
      .sort((one, other) => Number(one.kind === "flag") - Number(other.kind === "flag"))
      .map((option) => box(option, values[option.id]));
  const tucked = [...extras, ...boxes(true)];
  return h(
    "div",
    { class: "options" },
    h("div", { class: "boxes" }, boxes(false)),
    tucked.length > 0 && h("details", {}, h("summary", {}, "More"), h("div", { class: "boxes" }, tucked)),
  );
}

/** @param {Console.OptionForm} option @param {Console.Options[string]} value */
function box(option, value = option.preset) {
  const common = { "data-option": option.id, required: option.required };
  if (option.kind === "flag")
    return tick(option.label, { "data-option": option.id, checked: Boolean(value) });
  if (option.kind === "choice") return field(option.label, select(option.choices, `${value}`, common));
  if (option.long)
    return h(
      "div",
      { class: "wide" },
      field(option.label, h("textarea", { rows: 5, ...common }, `${value}`)),
    );
  const type = option.kind === "number" ? "number" : "text";
  return field(option.label, h("input", { type, value: `${value}`, autocomplete: "off", ...common }));
}

/** What was entered in the boxes that `optionBoxes` made. @param {HTMLFormElement} form */
export function optionsIn(form) {
  /** @type {Console.Options} */
  const options = {};
  for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[data-option]"))) {
    const value = input.type === "checkbox" ? input.checked : input.value.trim();
    if (value !== "") options[`${input.dataset.option}`] = value;
  }
  return options;
}

/**
 * Cuts the lists down to what is open to the actor. One with nothing left stays whole, as for a scroll.
 * @param {HTMLElement} boxes
 * @param {Console.ActionForm} action
 * @param {Console.Seated | undefined} actor
 */
function narrow(boxes, action, actor) {
  for (const [id, open] of Object.entries(actor?.choices[action.id] ?? {})) {
    const choices = open.length > 1 ? open : (action.options.find((each) => each.id === id)?.choices ?? []);
    const list = /** @type {HTMLSelectElement} */ (boxes.querySelector(`[data-option="${id}"]`));
    const options = choices.map(({ value, label }) => new Option(label, value, false, value === list.value));
    list.replaceChildren(...options);
  }
}

/**
 * Asks who acts, on whom, and with what options.
 * @param {Console.ActionForm} action
 * @param {Console.Table} table
 * @param {{ actor: string, targets: string[], asPlayer: boolean }} selected
 * @param {(click: Console.Click) => Promise<unknown>} onaccept
 */
export function askForAction(action, { tokens, purposes }, selected, onaccept) {
  const choices = tokens.map((token) => ({ value: token.address, label: token.name }));
  const actors = action.actor ? choices : [{ value: "", label: "Nobody" }, ...choices];
  const targets = choices.map(({ value, label }) => {
    const checked = action.targets === "everyone" || selected.targets.includes(value);
    return tick(label, {
      type: action.targets === "one" ? "radio" : "checkbox",
      name: "targets",
      value,
      checked,
    });
  });
  const others = choices.map(({ value, label }) => tick(`With ${label}`, { name: "others", value }));
  const picked = tokens.filter(({ address }) => selected.targets.includes(address));
  const isShort =
    action.options.some((option) => option.for_monsters) && picked.every((token) => token.is_monster);
  const options = action.options.map((option) =>
    isShort ? { ...option, rare: !option.for_monsters } : option,
  );
  const dice = h("input", { name: "dice", placeholder: "attack 17; damage 3 4", autocomplete: "off" });
  const hint = h(
    "p",
    { class: "quiet" },
    `Give a purpose, then its faces. Purposes: ${purposes.join(", ")}.`,
  );
  const who = select(actors, action.actor || selected.asPlayer ? selected.actor : "", { name: "actor" });
  const boxes = optionBoxes(options, {}, [
    h("div", { class: "wide" }, field("Dice that you rolled by hand", dice), hint),
    ...(action.mob ? [h("fieldset", { class: "wide" }, h("legend", {}, "As a mob"), others)] : []),
  ]);
  who.onchange = () =>
    narrow(
      boxes,
      action,
      tokens.find(({ address }) => address === who.value),
    );
  who.dispatchEvent(new Event("change"));
  const content = [
    h("p", { class: "quiet" }, action.help),
    (action.actor || action.helper) && field("Who does it", who),
    action.targets !== "none" && h("fieldset", {}, h("legend", {}, "To whom"), targets),
    boxes,
    tick("As a player, who owns the party", { name: "player", checked: selected.asPlayer }),
  ];
  const answered = ask(action.label, content, action.label, (form) => {
    const entered = new FormData(form);
    const actor = `${entered.get("actor") ?? ""}`;
    return onaccept({
      action: action.id,
      actor,
      actors: entered.has("others") ? [actor, ...entered.getAll("others").map(String)] : [],
      targets: entered.getAll("targets").map(String),
      options: optionsIn(form),
      dice: dice.value,
      as_player: entered.has("player"),
    });
  });
  /** @type {HTMLElement | null} */ (document.querySelector("dialog [required]"))?.focus();
  return answered;
}
