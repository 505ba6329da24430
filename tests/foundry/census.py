"""Has every actor in a JSON list attack and be attacked, through the real module, and counts what happens.

python -m tests.foundry.census ose trollsmyth monsters.json
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser import OFFLINE, find_chromium
from tests.foundry import cast
from tests.foundry.evening import Evening

SPARRING_PARTNERS = {"ose": cast.RED, "swords-wizardry": cast.SW_FIGHTER, "dnd5e": cast.DND_CLERIC}
TAKE_CARD = """async () => {
  const message = game.messages.contents.at(-1);
  const card = [...document.querySelectorAll(".tb-card")].at(-1);
  await message.delete();
  return [card.classList[1], card.lastChild.textContent];
}"""


def attack(gm, attacker, target):
    """The card's kind and last line. The blow is taken back, so that the next one starts afresh."""
    gm.click("attack", attacker, [target], dice="attack 19")
    kind, text = gm.run(TAKE_CARD)
    if kind != "tb-refusal":
        gm.click("undo")
        gm.run(TAKE_CARD)
    return kind, text


def census(gm, partner, actors):
    outcomes = defaultdict(list)
    for actor in actors:
        monster = gm.place(actor | {"_id": None, "effects": []}, actorLink=False)
        for role, pair in (("attacks", (monster, partner)), ("is attacked", (partner, monster))):
            kind, text = attack(gm, *pair)
            reason = text.replace(actor["name"], "X") if kind == "tb-refusal" else "yes"
            outcomes[f"{role}: {reason}"].append(actor["name"])
        gm.run("async (a) => void (await fromUuidSync(a).token.delete())", monster)
    return outcomes


def main(system, ruleset, file):
    actors = json.loads(Path(file).read_bytes())
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE)
        evening = Evening(browser, Path(folder), system, 13)
        gm = evening.begin(ruleset)
        outcomes = census(gm, gm.place(SPARRING_PARTNERS[system]), actors)
        evening.close()
    print(f"{len(actors)} actors, {len(evening.errors)} errors on the page")
    for outcome, names in sorted(outcomes.items()):
        print(f"{len(names):5} {outcome}", "" if outcome.endswith("yes") else names)


if __name__ == "__main__":
    main(*sys.argv[1:])
