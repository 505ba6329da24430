"""Holds every weapon of every actor in a JSON list against its own sheet, through the real module.

python -m tests.foundry.census ose bx monsters.json

An actor counts if each weapon has the sheet's bonus to hit, and does the sheet's least and most damage.
"""

import json
import re
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser import launched
from tests.foundry import cast
from tests.foundry.evening import Evening
from tests.foundry.tabs import Tabs

PLENTY = 10_000  # hit points
DUMMIES = {
    "ose": cast.ose_monster("Dummy", PLENTY, ac=9),
    "swords-wizardry": cast.SW_OGRE | {"system": {"hp": {"value": PLENTY, "max": PLENTY}}},
    "basicfantasyrpg": cast.BF_FIGHTER
    | {"system": {"hitPoints": {"value": PLENTY, "max": PLENTY}}, "items": []},
    "dnd5e": cast.DND_WOLF | {"system": {"attributes": {"hp": {"value": PLENTY, "max": PLENTY}}}},
}
# What each system's own roll adds up for a monster's weapon: its bonus to hit, and its formula for damage.
SHEET_ROLLS = {
    "ose": "[19 - actor.thac0.value + Number(item.bonus), `${item.damage || 0} + ${Number(item.bonus)}`]",
    "swords-wizardry": "[19 - actor.tHAC0 + Number(item.modifier), item.damageFormula]",
    "basicfantasyrpg": "[actor.attackBonus.value + Number(item.bonusAb.value), item.damage.value]",
    "dnd5e": "[Number(labels.attacks[0].modifier), labels.damages.map(({ formula }) => formula).join('+')]",
}
WEAPONS = """async (address) => {
  const { mayHurt, weaponsOf } = await import("./modules/trollbridge/weapons.js");
  const owner = fromUuidSync(address);
  const actor = owner.system;
  return weaponsOf(owner).filter(mayHurt)
    .map(({ id, name, system: item, labels }) => [id, name, ROLLS]);
}"""
TAKE_CARD = """async () => {
  const card = [...document.querySelectorAll(".tb-card")].at(-1);
  for (const message of game.messages.contents) await message.delete();
  return [card.classList[1] === "tb-refusal", [...card.children].map((line) => line.textContent).join("\\n")];
}"""
FACES = (lambda sides: 1, lambda sides: sides)


def worked_out(formula, face):
    """By plain arithmetic, so as to share no mistake with the bridge's dice. Words count for nothing."""
    text = re.sub(r"(\d*)d(\d+)", lambda die: str(int(die[1] or 1) * face(int(die[2]))), str(formula))
    text = re.sub(r"[+\s]*[a-z].*", "", text)
    assert re.fullmatch(r"[-+*\d\s]*", text), formula
    return eval(text or "0")


class Census:
    def __init__(self, evening, system, ruleset):
        self.evening, self.system = evening, system
        self.gm = evening.begin(ruleset)
        self.dummy = self.gm.place(DUMMIES[system])
        self.least = 0 if system == "dnd5e" else 1

    def play(self, *click, **wishes):
        """Whether it was refused, and the card's words. It is taken back, so that the next starts afresh."""
        self.gm.click(*click, **wishes)
        is_refused, text = self.gm.run(TAKE_CARD)
        if not is_refused:
            self.gm.click("undo")
        return is_refused, text

    def fault_in(self, monster, item, to_hit, formula):
        for face in FACES:
            self.evening.face = face
            is_refused, text = self.play("attack", monster, [self.dummy], item=item, dice="attack 19")
            if is_refused:
                return f"refused: {text.splitlines()[-1]}"
            total = re.search(r"\[19\].*?(?:= (-?\d+))?, against", text)
            taken = re.search(r"takes ([\d,]+) damage", text)
            if int(total[1] or 19) != 19 + to_hit:
                return "another bonus to hit"
            if int(taken[1].replace(",", "") if taken else 0) != max(worked_out(formula, face), self.least):
                return "other damage"
        return ""

    def outcomes(self, actor):
        monster = self.gm.place(actor | {"_id": None, "effects": []}, actorLink=False)
        weapons = self.gm.run(WEAPONS.replace("ROLLS", SHEET_ROLLS[self.system]), monster)
        faults = [
            self.fault_in(monster, id, *rolls).replace(f"{name}'s", "a weapon's")
            for id, name, rolls in weapons
        ]
        is_refused, text = self.play("damage", targets=[monster], options={"amount": 1})
        self.gm.run("async (a) => void (await fromUuidSync(a).token.delete())", monster)
        attacks = next(filter(None, faults), "as its sheet does") if faults else "has no dice on its sheet"
        is_hurt = f"refused: {text.splitlines()[-1]}" if is_refused else "yes"
        return [line.replace(actor["name"], "X") for line in (f"attacks: {attacks}", f"is hurt: {is_hurt}")]


def main(system, ruleset, file):
    actors = json.loads(Path(file).read_bytes())
    outcomes = defaultdict(list)
    with launched() as browser, TemporaryDirectory() as folder:
        tabs = Tabs(browser)
        evening = Evening(tabs, Path(folder), system, 13)
        census = Census(evening, system, ruleset)
        for actor in actors:
            for outcome in census.outcomes(actor):
                outcomes[outcome].append(actor["name"])
        errors = tabs.take_back()
        evening.close()
    print(f"{len(actors)} actors, {len(errors)} errors on the page")
    for outcome, names in sorted(outcomes.items()):
        print(f"{len(names):5} {outcome}", "" if outcome.endswith(("yes", "does")) else names)


if __name__ == "__main__":
    main(*sys.argv[1:])
