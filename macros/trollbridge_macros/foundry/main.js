// Trollbridge for Foundry VTT. The rules live in the bridge; this module sends it clicks and does as it says.

import { bridge, reconnect, stayConnected } from "./bridge.js";
import { watchCalendar } from "./calendar.js";
import { renderCard } from "./chat.js";
import { click, press } from "./clicks.js";
import { watchDice } from "./dice-so-nice.js";
import { addStatuses } from "./effects.js";
import { watchFalls } from "./falls.js";
import { watchIcons } from "./icons.js";
import { fillHotbar } from "./macros.js";
import { missed } from "./missed.js";
import { listenToSocket, submitAutomatic } from "./relay.js";
import { selfTest } from "./self-test.js";
import { ID, catalogue, key, registerSettings } from "./settings.js";
import { askForCode, onBridgeChange, setUp, showIndicator } from "./setup.js";
import { addHUDButton, bindKeys } from "./shortcuts.js";
import { fitting } from "./systems/index.js";
import { watchTracker } from "./tracker.js";
import { listWounds } from "./wound-list.js";

const api = {
  click,
  actions: () => catalogue().actions.map(({ id }) => id),
  isConnected: () => bridge.state === "connected",
  selfTest,
  setUp,
};

Hooks.once("init", () => {
  registerSettings({ onPort: reconnect, onCatalogue: fillHotbar });
  bindKeys();
  Object.assign(game.modules.get(ID) ?? {}, { api });
});

Hooks.once("setup", () => {
  addStatuses();
  fitting().setUp();
});

Hooks.on("renderChatMessageHTML", (message, html) => renderCard(message, html, press));
Hooks.on("renderActorSheet", listWounds);
Hooks.on("renderActorSheetV2", (sheet) => void (fitting().listsEffects || listWounds(sheet)));
Hooks.on("renderTokenHUD", addHUDButton);
Hooks.on("renderPlayers", (_players, html) => showIndicator(html));

Hooks.once("ready", () => {
  listenToSocket();
  watchDice();
  watchIcons();
  watchFalls();
  fillHotbar();
  if (!game.user.isGM) return;

  missed().forEach(submitAutomatic);
  watchTracker();
  watchCalendar();
  bridge.onChange = onBridgeChange;
  stayConnected();
  // Only a world that has never been set up asks unbidden. A second GM's clicks go through the first's page.
  if (!game.settings.get(ID, "catalogue") && !key()) askForCode();
});
