"""A stat block's attacks and special abilities, as routines and features."""

import re
from typing import Any

from ...statblocks import Attack, Routine, Special, StatBlock
from ..names import match
from ..routines import MAX_BLOWS, is_unaimed
from ..schema.ruleset import RuleSet
from . import powers
from .powers import COUNT, Effect

BREATH = "breath-weapon"
SPECIAL_ATTACKS = "special-attacks"
DRAGON_BREATHS = "3/day"

SENTENCE_END = re.compile(r"(?<=\.)(?<!\bvs\.) +")
_LONGEST_NOTE = 600
_BREATH = re.compile(r"\bbreath(?:es?)?\b")
_BREATH_TYPES = {"flame": "fire", "frost": "cold", "chlorine": "poison", "steam": "fire"}
_DAILY = re.compile(rf"\b({COUNT}) ?(?:x|times)? ?(?:/|per|a) ?day", re.IGNORECASE)
_RECHARGE = re.compile(r"recharge ([1-6])", re.IGNORECASE)
_REGAINED = re.compile(
    r"(?<![\dd-])(\d+) ?(?:hp|hit points?|points?|/ ?r|per round)|^regenerat\w+\W+(\d+)\W*$"
)


def _note(attack: dict[str, Any], words: str) -> None:
    attack["note"] = f"{attack['note']} {words}".strip()[:_LONGEST_NOTE]


class Attacks:
    def __init__(self, rules: RuleSet, block: StatBlock) -> None:
        self._rules = rules
        self._block = block
        self._limited: str | None = None  # the attack whose uses are counted
        self.played: set[Special] = set()
        self.features: list[str] = []
        self.counters: dict[str, int] = {}
        self.notes: list[str] = []
        self.routines = [self._routine(routine) for routine in block.routines]
        for special in block.specials:
            if re.search(r"(?i)\bregenerat", special.name):
                self._regenerate(special)
            elif special not in self.played:
                self._place(special)

    def _routine(self, stated: Routine) -> list[dict[str, Any]]:
        """A hug goes with the pair of claws, wherever the block writes it."""
        attacks = [self._attack(each) for each in stated]
        pair = next((each for each in attacks if each["count"] == 2), None)
        for attack in [each for each in attacks if each is not pair]:
            hugs = [power for power in attack["powers"] if power.get("use") == "hug"]
            attack["powers"] = [power for power in attack["powers"] if power not in hugs]
            if pair and attack["name"] == "hug" and (attack["damage"] or hugs):
                attacks.remove(attack)
                hugs = [{"use": "hug", "with": {"amount": attack["damage"]}}] if attack["damage"] else hugs
            if pair:
                pair["powers"] += hugs[:1]
            elif hugs:
                _note(attack, f"hug {hugs[0]['with'].get('amount', '')}")
        return attacks

    def _attack(self, stated: Attack) -> dict[str, Any]:
        rules, name = self._rules, (stated.name or "attack").lower()
        if stated.name is None and _BREATH.match(stated.rider or ""):  # named only in its damage
            name = "breath"
        weapon = rules.weapons.get(match(name, rules.weapons) or "")
        if stated.count > MAX_BLOWS:
            self.notes.append(f"It has {stated.count} of {name}. Attack makes {MAX_BLOWS} of them.")
        attack: dict[str, Any] = {
            "name": name[:200],
            "count": min(max(stated.count, 1), MAX_BLOWS),
            "damage_type": stated.damage_type if stated.damage_type in rules.damage_types else None,
            "magical": any(re.match(r"(?i)magic weapons", each.name) for each in self._block.specials),
            "powers": [],
            "note": "",
        }
        if not stated.rolls_to_hit and stated.save and stated.damage:
            self._caught_in(stated, attack)
        elif _BREATH.search(name) and BREATH in rules.abilities:
            self._breathe(stated, attack)
        else:
            attack |= {
                "damage": stated.damage or (weapon.damage if weapon else None),
                "extra_damage": stated.extra_damage,
                "attack_bonus": stated.bonus,
                "missile": stated.ranged or bool(weapon and weapon.missile),
                "wielded": name in ("weapon", "weapons"),
                "area": stated.damage is None and is_unaimed(name),
            }
            self._add_rider(stated, attack)
            self._limit(attack, stated.uses or "")
        if attack.get("wielded") and stated.damage is None:
            self.notes.append("Its damage is by weapon. Give it one with Set up token.")
        elif not (attack.get("damage") or attack["powers"] or attack["note"]):
            attack["note"] = self._described(name) or "The stat block gives it no damage."
        attack["note"] = attack["note"][:_LONGEST_NOTE]
        return attack

    def _add_rider(self, stated: Attack, attack: dict[str, Any]) -> None:
        words = stated.rider or ("" if stated.damage else stated.name or "")
        if reading := powers.spelt_out(self._rules, words):
            attack["powers"], attack["note"] = reading
            return
        whole = powers.plainly_named(self._rules, words)
        for part in [words] if whole else re.split(r" ?; | \+ (?=[a-z])| and (?=\w+$)", words):
            power = powers.plainly_named(self._rules, part)
            if not (power and self._give(attack, power)) and stated.rider:
                _note(attack, self._described(part) or part)

    def _give(self, attack: dict[str, Any], power: Effect) -> bool:
        """False if the monster's description makes it something other than the rules know."""
        id, described = power["use"], self._specials_naming(power["use"])
        for special in described:
            if (usual := powers.as_described(self._rules, power, special)) is None:
                return False
            power = usual
        told = " ".join(self._sentences_naming(id))
        if id == BREATH or (told and not powers.is_usual(id, told)):
            _note(attack, told)
            return False
        if id == "blood-drain" and attack.get("damage"):
            power["with"].setdefault("amount", attack["damage"])
        if id == "paralysis" and self._spares_elves():
            power["with"]["spares-elves"] = 1
        attack["powers"].append(power)
        _note(attack, told)
        self.played.update(described)
        return True

    def _spares_elves(self) -> bool:
        about = [words for each in self._block.specials if "paraly" in (words := self._words(each).lower())]
        return bool(re.search(r"(?i)\bghouls?\b", self._block.name or "")) or any(
            "elves" in each for each in about
        )

    def _place(self, special: Special) -> None:
        """A power that is listed apart from the attacks. If its carrier is in doubt, the GM is reminded."""
        named = powers.plainly_named(self._rules, special.name)
        rolled = [
            each for routine in self.routines for each in routine if each.get("damage") or not each["area"]
        ]
        if named is None or not rolled or re.search(r"(?i)breath|gaze", special.name):
            return
        riders = (each.rider or "" for routine in self._block.routines for each in routine)
        if any((powers.named_in(self._rules, rider) or [None])[0] == named["use"] for rider in riders):
            return
        words = f"{special.name} {special.text}".lower()
        carriers = [each for each in rolled if re.search(rf"\b{re.escape(each['name'])}", words)]
        is_described = len(special.text.split()) > 6
        if is_described and named["use"] != "hug" and not re.search(r"\b(?:hits?\b(?! points)|touch)", words):
            return
        if named["use"] == "hug":
            carriers = [each for each in rolled if each["count"] == 2]
        elif not carriers and ("touch" in words or len({each["name"] for each in rolled}) == 1):
            carriers = rolled
        for attack in carriers or rolled:
            power = {"use": named["use"], "with": dict(named["with"])}
            if not (carriers and self._give(attack, power)) and special.name not in attack["note"]:
                _note(attack, self._words(special))

    def _caught_in(self, stated: Attack, attack: dict[str, Any]) -> None:
        assert stated.save is not None
        rider = stated.rider or ""
        rest, halves = re.subn(r"(?i)(?:on a failed save,? or |success: )half [^.]*\.?", "", rider)
        parts = [(stated.damage_type, str(stated.damage)), *stated.extra_damage.items()]
        attack["area"] = True
        if len(parts) == 1 and (halves or "half" not in rider.lower()):
            save = stated.save
            attack["powers"] = [
                powers.saved_against(
                    self._rules, parts[0][1], parts[0][0], save.against, save.dc, half=bool(halves)
                )
            ]
            attack["note"] = rest.strip(" .,")
        else:
            attack["note"] = f"{' and '.join(f'{dice} {kind}' for kind, dice in parts)}; {rider}"
        self._limit(attack, stated.uses or "")

    def _breathe(self, stated: Attack, attack: dict[str, Any]) -> None:
        """A dragon's does as the rule set says. Any other needs dice of its own."""
        described = [each for each in self._block.specials if _BREATH.search(each.name.lower())]
        stated_words = " ".join(filter(None, (attack["name"], stated.rider, stated.uses)))
        words = " ".join([stated_words, *map(self._words, described)]).lower()
        types = [_BREATH_TYPES.get(word, word) for word in re.findall(r"[a-z]+", words)]
        types = [
            each
            for each in dict.fromkeys([attack["damage_type"], *types])
            if each in self._rules.damage_types
        ]
        is_dragon = bool(re.search(r"(?i)\bdragon\b", self._block.name or "")) or "dragon" in self._block.tags
        dice = stated.damage or powers.options_in(self._rules, BREATH, words)[0].get("amount")
        attack["area"] = True
        if (power := powers.plainly_named(self._rules, stated.rider or "")) and power["use"] != BREATH:
            self._give(attack, power)
        elif (dice or (is_dragon and types)) and not re.search(r"\bor die\b|\bhd\b|hit die", words):
            attack["powers"] = [{"use": BREATH, "with": {"amount": dice} if dice else {}}]
            attack["damage_type"] = next(iter(types), None)
        attack["note"] = " ".join(filter(None, (stated.rider, *(each.text for each in described))))
        self.played.update(described if attack["powers"] else ())
        limit = _RECHARGE.search(words) or _DAILY.search(words)
        self._limit(attack, limit[0] if limit else stated.uses or (DRAGON_BREATHS if is_dragon else ""))

    def _limit(self, attack: dict[str, Any], uses: str) -> None:
        recharge, daily = _RECHARGE.search(uses), _DAILY.search(uses)
        if (
            (recharge or daily)
            and self._limited in (None, attack["name"])
            and SPECIAL_ATTACKS in self._rules.counters
        ):
            self._limited, attack["costs"] = attack["name"], SPECIAL_ATTACKS
            self.features.append("recharge" if recharge else "daily-attacks")
            self.counters[f"max-{SPECIAL_ATTACKS}"] = (
                powers.count_in(daily[1].lower()) if daily and not recharge else 1
            )
            self.counters |= {"recharge": int(recharge[1])} if recharge else {}
        elif uses:
            _note(attack, f"({uses})")

    def _regenerate(self, special: Special) -> None:
        words = self._words(special).lower()
        rate = _REGAINED.search(words)
        if (
            rate
            and "regeneration" in self._rules.features
            and not re.search(r"(?:/|per|every|each) ?(?:turn|hour|day)", words)
        ):
            self.features.append("regeneration")
            self.counters["regeneration"] = int(rate[1] or rate[2])
            if delay := re.search(rf"\b({COUNT}) rounds after", words):
                self.counters["regeneration-delay"] = powers.count_in(delay[1])
            self.played.add(special)

    def _specials_naming(self, id: str) -> list[Special]:
        named = ((each, powers.plainly_named(self._rules, each.name)) for each in self._block.specials)
        return [special for special, power in named if power and power["use"] == id]

    def _sentences_naming(self, id: str) -> list[str]:
        """These can stop a power, but give it no numbers: they may be about another creature."""
        sentences = SENTENCE_END.split(self._block.description)
        return [each for each in sentences if (powers.named_in(self._rules, each) or [None])[0] == id][:3]

    def _described(self, words: str) -> str:
        named = powers.named_in(self._rules, words)
        specials = self._specials_naming(named[0]) if named else []
        specials = specials or [each for each in self._block.specials if words.lower() in each.name.lower()]
        return " ".join(self._words(each) for each in specials if each.text)

    @staticmethod
    def _words(special: Special) -> str:
        return f"{special.name}: {special.text}" if special.text else special.name
