// What a user sees: notifications, chat, the hotbar and dialogs.

import { Hooks, checkedHTML, escapeHTML, insist } from "./utils.js";

export function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/** Foundry shows a notification's message as markup. */
function notifier(level) {
  return (message) => {
    document
      .querySelector("#notifications")
      .append(element("li", { className: level, innerHTML: checkedHTML(message) }));
  };
}

export const notifications = { info: notifier("info"), warn: notifier("warning"), error: notifier("error") };

function renderMessage(message) {
  const content = message.isContentVisible ? message.content : "???";
  const html = element("li", {
    className: message.whisper.length ? "chat-message whisper" : "chat-message",
    innerHTML: `<b>${escapeHTML(message.speaker?.alias ?? message.author.name)}</b><div class="message-content">${content}</div>`,
  });
  html.dataset.messageId = message.id;
  html.querySelector("[data-apply]")?.addEventListener("click", () => CONFIG.rules.applyCard(message));
  Hooks.callAll("renderChatMessageHTML", message, html, {});
  const shown = document.querySelector(`[data-message-id="${message.id}"]`);
  if (shown) shown.replaceWith(html);
  else if (message.isContentVisible || message.rolls.length) document.querySelector("#chat").append(html);
}

function renderHotbar() {
  const macros = Object.values(game.user.hotbar)
    .map((id) => game.macros.get(id))
    .filter(Boolean);
  const buttons = macros.map((macro) =>
    element("button", { textContent: macro.name, onclick: () => macro.execute() }),
  );
  document.querySelector("#hotbar").replaceChildren(...buttons);
}

export function renderPlayers() {
  const html = document.querySelector("#players");
  html.replaceChildren(
    ...game.users.filter((user) => user.active).map((user) => element("div", { textContent: user.name })),
  );
  Hooks.callAll("renderPlayers", {}, html, {}, {});
}

export function renderAll() {
  for (const message of game.messages) renderMessage(message);
  renderHotbar();
  renderPlayers();
  Hooks.on("createChatMessage", renderMessage);
  Hooks.on("updateChatMessage", renderMessage);
  Hooks.on("deleteChatMessage", (message) =>
    document.querySelector(`[data-message-id="${message.id}"]`)?.remove(),
  );
  Hooks.on("updateUser", renderHotbar);
}

export class DialogV2 {
  /** Resolves to the callback's value, else the button's action; to null when the dialog is closed. */
  static wait({ window: { title }, content = "", buttons, classes = [], render }) {
    insist(buttons?.length, "a dialog needs a button");
    const dialog = element("dialog", { className: classes.join(" ") });
    dialog.innerHTML = `<h3>${escapeHTML(title)}</h3><form>${checkedHTML(content)}<footer></footer></form>`;
    const form = dialog.querySelector("form");
    return new Promise((resolve) => {
      for (const { action, label } of buttons) {
        form.lastChild.append(element("button", { type: "submit", textContent: label, value: action }));
      }
      form.onsubmit = async (event) => {
        event.preventDefault();
        const { action, callback } = buttons.find((button) => button.action === event.submitter.value);
        resolve((await callback?.(event, event.submitter, { element: dialog })) ?? action);
        dialog.remove();
      };
      dialog.onkeydown = (event) => {
        if (event.key !== "Escape") return;
        resolve(null);
        dialog.remove();
      };
      document.body.append(dialog);
      dialog.show();
      render?.(new Event("render"), { element: dialog });
    });
  }
}
