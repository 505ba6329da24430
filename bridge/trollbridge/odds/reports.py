"""What the odds give back: plain data, ready for JSON. Chances run from 0 to 1."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from .fates import OUTCOMES, Fate, Outcome
from .tally import margin

Method = Literal["exact", "sampled"]


class Odds(TypedDict):
    method: Method
    samples: int  # 0 if it is exact
    margin: float  # each main chance is within this of the truth, with 95% confidence


class Total(TypedDict):
    """One total, or a run of them where there are too many to list."""

    low: int
    high: int
    chance: float


class RollOdds(Odds):
    dice: str
    mean: float
    totals: list[Total]


class Prospects(TypedDict):
    outcomes: dict[Outcome, float]  # they add up to 1
    lasting_wound: float


class RowOdds(TypedDict):
    numbers: str
    text: str
    chance: float


class TableOdds(Odds, Prospects):
    table: str
    name: str
    token: str
    column: str | None
    rows: list[RowOdds]


class FighterOdds(Prospects):
    name: str
    fled: float  # a part of those who are left able to fight


class FightOdds(Odds):
    wins: dict[str, float]
    draw: float  # nobody is left
    endless: float
    rounds: float | None  # the mean; None if it may never end
    risks: dict[str, dict[str, float]]  # by side: of a death, a maiming, and losing everyone
    fighters: dict[str, FighterOdds]
    policy: list[str]  # what was taken for granted, in sentences


def precision(samples: int, chances: Iterable[float]) -> Odds:
    if not samples:
        return {"method": "exact", "samples": 0, "margin": 0.0}
    return {"method": "sampled", "samples": samples, "margin": max(margin(each, samples) for each in chances)}


def prospects(fates: Iterable[tuple[Fate, float]]) -> Prospects:
    outcomes = dict.fromkeys(OUTCOMES, 0.0)
    lasting = 0.0
    for fate, chance in fates:
        outcomes[fate.outcome] += chance
        lasting += chance * fate.lasting_wound
    return {"outcomes": outcomes, "lasting_wound": lasting}
