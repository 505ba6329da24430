"""Reads the words beside an attack as a power. Words that it cannot account for leave the power to the GM."""

import re
from typing import Any, NamedTuple

from ...dice import DiceError, parse
from ...statblocks import Special
from ..names import match
from ..schema.ruleset import RuleSet

Effect = dict[str, Any]

DICE = r"\d+d\d+(?: ?[-+] ?\d+\b)?|\d+-\d+"
_NUMBERS = {"a": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "thrice": 3, "four": 4}
COUNT = rf"\d+|{'|'.join(_NUMBERS)}"

# By option: where the words give its value.
_OPTIONS = {
    "modifier": r"(?<![\w)])([-+]\d)(?![\dd])(?! (?:to )?hit)",
    "turns": rf"({DICE}|\d+) turns?",
    "rounds": rf"(?:for |\(|^|(?<=[a-z] ))({DICE}|\d+) rounds?",
    "amount": rf"\b({COUNT}) (?:experience |energy )?levels?|({DICE})(?! (?:turn|round|day|hour))",
}
_FILLER = re.compile(
    r"\b(?:a|an|and|at|attacks?|automatic|avoid|be|bonus|both|causes?|claws?|damage|deadly|death|die|each|extra|fatal"
    r"|for|hits?|hp|if|in|is|lethal|negates|on|or|paws?|penalty|per|plus|points?|rounds?|save|saving|single|the|throw"
    r"|additional|arms|same|victim|to|touch|versus|vs|with|bite|sting|gaze|stone)\b|[^a-z\d]"
)
# What a monster's own description of a power must say, for it to be the one that the rules know.
_USUAL = {
    "poison": r"\b(?:death|die|dies|fatal|lethal|deadly|kills?)\b",
    "paralysis": r"paraly|turns|rounds",
    "drain": r"\blevels?\b",
    "petrification": r"stone|petrif",
    "blood-drain": r"per round|each round|/round",
    "hug": r"\bboth\b",
    "disease": r"^(?!.*(?:chance|%)).*\bsave",
}
_SAYS_NOTHING = re.compile(r"(?:see (?:main entry|below|above))?\.?", re.IGNORECASE)

_SAVE = r"DC (?P<dc>\d+) (?P<kind>\w{3})\w* saving throw"
_HARM = r"\d+ \((?P<dice>[^()]+)\) (?P<type>\w+) damage"
_ANYONE = (
    r"(?:the target|if the target is a creature(?: other than an (?P<spared>elf or undead|undead))?, it)"
    r" must (?:make|succeed on) a "
)
_SPELT_OUT = re.compile(
    rf"{_ANYONE}{_SAVE}(?:(?:, taking| or take) {_HARM}(?P<half> on a failed save, or half as much[^.]*)?"
    r"| or (?:be|become) (?:knocked )?(?P<condition>\w+)(?: for (?P<lasts>\d+ (?:minute|hour))s?)?)(?:\.|$)",
    re.IGNORECASE,
)


class Reading(NamedTuple):
    effects: list[Effect]
    left: str  # the words that the effects do not cover


def count_in(word: str) -> int:
    return _NUMBERS.get(word) or int(word)


def named_in(rules: RuleSet, words: str) -> tuple[str, str] | None:
    """The power with the longest name that stands in the words, and the other words."""
    names = [
        (name.replace("-", " ").lower(), id)
        for id, ability in rules.abilities.items()
        if ability.power
        for name in (id, ability.name, *ability.aliases)
    ]
    for name, id in sorted(names, key=lambda pair: -len(pair[0])):
        if re.search(rf"\b{re.escape(name)}\b", words.lower()):
            own = sorted((each for each, its in names if its == id), key=len, reverse=True)
            return id, re.sub(rf"\b(?:{'|'.join(map(re.escape, own))})\b", " ", words.lower())
    return None


def options_in(rules: RuleSet, id: str, words: str) -> tuple[dict[str, str], str]:
    """The options of that power that the words give, and the other words."""
    given = {}
    for option, pattern in _OPTIONS.items():
        if option in rules.abilities[id].options and (found := re.search(pattern, words)):
            value = next(filter(None, found.groups()))
            try:
                given[option] = str(parse(str(_NUMBERS.get(value, value)).lstrip("+")))
            except DiceError:
                continue
            words = words.replace(found[0], " ", 1)
    return given, words


def plainly_named(rules: RuleSet, words: str) -> Effect | None:
    """Such as "poison (+2 save)" or "drains 2 levels", but never "strength drain" or "immune to poison"."""
    named = named_in(rules, words)
    if named is None:
        return None
    given, rest = options_in(rules, *named)
    return None if _FILLER.sub("", rest) else {"use": named[0], "with": given}


def is_usual(id: str, description: str) -> bool:
    return re.search(_USUAL.get(id, ""), description.lower()) is not None


def as_described(rules: RuleSet, power: Effect, special: Special) -> Effect | None:
    """With what the monster's own description adds. None if that is of some other thing by the same name."""
    id, text = power["use"], special.text.lower()
    if _SAYS_NOTHING.fullmatch(text):
        return power
    if not (plainly_named(rules, f"{special.name} {text}") or is_usual(id, text)):
        return None
    if id == "poison" and len(re.findall(r"turns?|rounds?|hours?|days?", text)) > len(
        re.findall(r"in \S+ turn", text)
    ):
        return None
    given = options_in(rules, id, re.split(r"\. (?=[a-z])", text)[0])[0]
    return {"use": id, "with": given | power["with"]}


def spelt_out(rules: RuleSet, words: str) -> Reading | None:
    """5e says what a failed save does, in a few set sentences."""
    found = _SPELT_OUT.match(words)
    if found is None:
        return None
    kind, dc = found["kind"].lower(), int(found["dc"])
    if found["dice"]:
        effect = saved_against(
            rules, found["dice"], found["type"].lower(), kind, dc, half=bool(found["half"])
        )
    elif condition := match(found["condition"], rules.conditions):
        lasts = {"lasts": found["lasts"]} if found["lasts"] else {}
        effect = {"save": kind, "dc": dc, "fail": {"inflict": condition, **lasts}}
    else:
        return None
    if found["spared"]:
        effect = {"if": [f"not {tag}" for tag in found["spared"].split(" or ")], "then": effect}
    return Reading([effect], words[found.end() :].strip())


def saved_against(
    rules: RuleSet, dice: str, type: str | None, kind: str, dc: int | None, *, half: bool
) -> Effect:
    damage = {"damage": dice, "type": type if type in rules.damage_types else None}
    return {**damage, "half_on": kind, "dc": dc} if half else {"save": kind, "dc": dc, "fail": damage}
