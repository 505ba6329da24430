"""Has every actor in a JSON list attack and be attacked, through the real module, and counts what happens.

python -m tests.foundry.census ose trollsmyth monsters.json
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser import launched
from tests.foundry import cast
from tests.foundry.evening import Evening
from tests.foundry.tabs import Tabs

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
    with launched() as browser, TemporaryDirectory() as folder:
        tabs = Tabs(browser)
        evening = Evening(tabs, Path(folder), system, 13)
        gm = evening.begin(ruleset)
        outcomes = census(gm, gm.place(SPARRING_PARTNERS[system]), actors)
        errors = tabs.take_back()
        evening.close()
    print(f"{len(actors)} actors, {len(errors)} errors on the page")
    for outcome, names in sorted(outcomes.items()):
        print(f"{len(names):5} {outcome}", "" if outcome.endswith("yes") else names)


if __name__ == "__main__":
    main(*sys.argv[1:])
