"""The closed lists of words that rule files are written in."""

import re
from functools import lru_cache
from typing import Annotated, Final, Literal, NamedTuple, get_args

from pydantic import AfterValidator

from ...dice import Expression, parse

Role = Literal["pc", "boss", "henchman", "minion"]
Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Unit = Literal["round", "turn", "minute", "hour", "day", "week"]

Stat = Literal[
    Ability,
    "ac",  # more is better, whichever way AC runs
    "move",
    "attack",
    "missile",  # attacks with missiles, on top of "attack"
    "attacked",  # added to attacks against the bearer
    "damage",
    "damage-die",  # steps on the ladder of dice
    "saves",
    "checks",
    "morale",
    "carry",
    "hands",
]

Trait = Literal[
    "no-action",
    "helpless",  # can be given a coup de grace, and cannot raise a shield
    "advantage",
    "disadvantage",
    "missile-disadvantage",
    "fear",  # disadvantage while the feared thing is in sight
    "fearless",
    "exposed",  # attacks against the bearer have advantage
    "elusive",  # attacks against the bearer have disadvantage
    "low",  # melee attacks against the bearer have advantage, missiles disadvantage
    "defenceless",  # melee hits on the bearer are critical
    "fails-body-saves",  # STR and DEX saves
    "hampered",  # disadvantage on DEX saves
    "severed",  # the wound's part of the body is gone
    "resists-all",
    "resists-mundane",  # halves damage that is not magical
]

Moment = Literal[
    "damaged",
    "dealt-damage",
    "below-half",
    "zero",
    "exactly-zero",
    "hit-at-zero",
    "critical",
    "fumble",
    "above-zero",
    "magical-healing",
    "treated",
    "stand",
    "end-turn",
    "end-fight",
    "short-rest",
    "rest",
    "day",  # a day or more passes at once
    "new-night",  # the next evening of play
    "no-reason",
]

Fact = Literal[
    Ability,  # the modifier, not the score
    "level",  # or hit dice
    "hp",
    "max-hp",
    "missing-hp",
    "max-reason",
    "wounds",
    "helmet",
    "shield",
    "armour",
    "weapon",
    "plain-weapon",
    "magical-ac",
    "potions",
    "gear",
    "slots",
    "can-act",
    "damage",
    "overkill",
    "magical",
    "attacker",
    "surprised",
    "target-feels-pain",
]

ABILITIES: Final[tuple[Ability, ...]] = get_args(Ability)
UNITS: Final[tuple[Unit, ...]] = get_args(Unit)
MOMENTS: Final[tuple[Moment, ...]] = get_args(Moment)
FACTS: Final[tuple[Fact, ...]] = get_args(Fact)


class Test(NamedTuple):
    """A fact or a condition, as in "helmet", "not stunned" or "level 6+"."""

    fact: str
    at_least: int
    wanted: bool


@lru_cache(maxsize=1024)
def read_test(text: str) -> Test:
    found = re.fullmatch(r"(not )?([\w-]+)(?: (-?[0-9]{1,9})\+)?", text.strip().lower())
    if found is None:
        raise ValueError(f'"{text}" is not a test: write it like "helmet", "not stunned" or "level 6+"')
    return Test(found[2], int(found[3] or 1), not found[1])


class Duration(NamedTuple):
    """As in "1 round", "2d4+9 weeks" or "1 turn per level"."""

    dice: Expression
    unit: Unit
    per: str | None


@lru_cache(maxsize=1024)
def read_duration(text: str) -> Duration:
    span, _, per = text.strip().lower().partition(" per ")
    dice, _, unit_name = span.rpartition(" ")
    for unit in UNITS:
        if unit_name.removesuffix("s") == unit:
            return Duration(parse(dice), unit, per or None)
    units = ", ".join(f"{unit}s" for unit in UNITS)
    raise ValueError(f'"{text}" is not a length of time: write it like "2d6 rounds", in {units}')


def _test(text: str) -> str:
    read_test(text)
    return text


def _duration(text: str) -> str:
    read_duration(text)
    return text


TestText = Annotated[str, AfterValidator(_test)]
DurationText = Annotated[str, AfterValidator(_duration)]
