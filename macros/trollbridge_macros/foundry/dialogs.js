// The one kind of dialog that the module shows.

import { ID } from "./settings.js";

/** Something that the user can put right, and is told of in a notification. */
export class Mistake extends Error {}

/** @param {string} text */
export function paragraph(text, className = "") {
  return `<p class="${className}">${foundry.utils.escapeHTML(text)}</p>`;
}

/**
 * @param {HTMLFormElement | null} form
 * @returns {Bridge.Options}
 */
function entered(form) {
  const fields = /** @type {HTMLInputElement[]} */ ([
    ...(form?.querySelectorAll("input[name]:enabled, select[name], textarea[name]") ?? []),
  ]);
  return Object.fromEntries(
    fields.map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value.trim()]),
  );
}

/**
 * Resolves to the button pressed and what was entered, or to null if the dialog is closed.
 * @param {string} title
 * @param {string} content HTML
 * @param {Record<string, string>} labels by button; the first is the default
 * @param {string} className
 * @param {(dialog: HTMLElement) => void} [onShown]
 * @returns {Promise<{ pressed: string, values: Bridge.Options } | null>}
 */
export async function ask(title, content, labels, className = "tb-dialog", onShown) {
  /** @type {foundry.applications.api.DialogV2.Button[]} */
  const buttons = Object.entries(labels).map(([pressed, label], place) => ({
    action: pressed,
    label,
    default: place === 0,
    callback: (_event, button) => ({ pressed, values: entered(button.form) }),
  }));
  const config = {
    window: { title },
    classes: [ID, className],
    content: `<div class="tb-form">${content}</div>`,
    buttons,
    render: (/** @type {Event} */ _event, /** @type {any} */ dialog) => onShown?.(dialog.element),
  };
  return /** @type {any} */ (await foundry.applications.api.DialogV2.wait(config));
}
