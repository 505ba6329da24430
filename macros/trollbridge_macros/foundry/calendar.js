// World time ticks clocks too, but never for a span that the tracker has counted or that has passed once already.

import { woundEffects } from "./effects.js";
import { submitAutomatic } from "./relay.js";
import { addresses, wounded } from "./scene.js";
import { ID } from "./settings.js";

const SHORTEST_ROUND = 6; // seconds; smaller steps come from a running clock, and are counted by the minute
const MINUTE = 60; // also the longest round: in a fight, a step no longer than this is the tracker's
const YEAR = 366 * 24 * 60 * 60; // a longer jump either way is the GM setting the calendar

let counted = 0;

export function watchCalendar() {
  const latest = game.settings.get(ID, "latestTime");
  counted = latest - game.time.worldTime > YEAR ? game.time.worldTime : Math.max(latest, game.time.worldTime);
  Hooks.on("updateWorldTime", onTime);
}

/**
 * @param {number} now
 * @param {number} step
 */
function onTime(now, step) {
  if (Math.abs(now - counted) > YEAR) counted = now;
  if (step < 0) game.settings.set(ID, "latestTime", counted); // so that a reload does not forget the rewind

  const reached = step < SHORTEST_ROUND ? now - (now % MINUTE) : now;
  const seconds = Math.floor(reached - counted);
  if (seconds <= 0) return;
  counted = reached;

  const tracked = step <= MINUTE ? game.combats.filter((combat) => combat.started) : [];
  const fighting = addresses(tracked.flatMap((combat) => combat.combatants.contents));
  const ticking = wounded().filter((actor) =>
    woundEffects(actor).some((effect) => effect.getFlag(ID, "ticks")),
  );
  const targets = addresses(ticking).filter((address) => !fighting.includes(address));
  const id = `time:${foundry.utils.randomID()}`; // each token's record says how far it has come
  if (targets.length)
    submitAutomatic({ id, action: "time", targets, options: { seconds }, until: Math.floor(reached) });
}
