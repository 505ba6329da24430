"""Tests, amounts and lengths of time: all that a rule file can ask or count. None is an expression."""

import re
from bisect import bisect
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag

from ...dice import parse
from ..model import EMPTY, Map, Model, Some, as_text, key
from .vocabulary import UNITS, Unit

Value = TypeVar("Value")
Steps = Annotated[Map[int, Value], Field(min_length=1)]
"""A value from each level or score upwards. Below the first step, the first value holds."""

Small = Annotated[int, Field(ge=-1000, le=1000)]
Share = Annotated[float, Field(ge=0, le=100)]

_NAME = r"(?!d[0-9%])[a-z][a-z0-9-]*"
_TEST = re.compile(
    r"(?P<not>not )?(?P<fact>[\w-]+)"
    r"(?: (?P<from>-?[0-9]{1,9})\+| (?P<relation>at least|at most|over|under|is) "
    r"(?:(?P<number>-?[0-9]{1,9})|(?:(?P<percent>[0-9]{1,4})% of )?(?P<other>[\w-]+)))?"
)


def at_step(steps: Mapping[int, Value], reached: int) -> Value:
    ordered = sorted(steps)
    return steps[ordered[max(bisect(ordered, reached) - 1, 0)]]


class Test(NamedTuple):
    """As in "helmet", "not stunned", "level 6+" or "overkill at least 50% of max-hp"."""

    fact: str
    relation: str
    than: int | str  # a number, or another fact
    percent: int  # of that other fact
    wanted: bool


@lru_cache(maxsize=2048)
def read_test(text: str) -> tuple[Test, ...]:
    """Its alternatives, as in "elf or dwarf"."""
    tests = []
    for alternative in " ".join(text.lower().split()).split(" or "):
        found = _TEST.fullmatch(alternative)
        if found is None:
            examples = '"helmet", "not stunned", "level 6+", "elf or dwarf" or "hp under 50% of max-hp"'
            raise ValueError(f'"{text}" is not a test: write it like {examples}')
        than = found["other"] or int(found["from"] or found["number"] or 1)
        relation, percent = found["relation"] or "at least", int(found["percent"] or 100)
        tests.append(Test(found["fact"], relation, than, percent, not found["not"]))
    return tuple(tests)


TestText = Annotated[str, AfterValidator(lambda text: read_test(text) and text)]
Tests = Some[TestText]


@lru_cache(maxsize=2048)
def is_name(roll: str) -> bool:
    """Rather than dice or a number."""
    return re.fullmatch(_NAME, roll) is not None


RollText = Annotated[
    str, BeforeValidator(as_text), AfterValidator(lambda text: text if is_name(text) else str(parse(text)))
]


class Formula(Model):
    roll: RollText = key(
        "1", "Dice, a number, `hit-die`, a fact or a named amount. 1, if absent.", names="roll"
    )
    cases: Map[TestText, "Amount"] = key(
        EMPTY, "Amounts by test. The first that holds takes the place of `roll`.", names="test"
    )
    steps: Steps[RollText] | None = key(None, "Steps of dice by `per`, or by level, in place of `roll`.")
    per: str | None = key(None, "A fact: the roll is made once for each.", names="fact")
    every: Annotated[int, Field(ge=1)] = key(1, "Once for each so many of the fact.")
    round: Literal["down", "up"] = key("down", "Which way `every` and `percent` round.")
    at_least_once: bool = key(False, "`true` to roll even if the fact is 0.")
    plus: Map[str, "Number"] = key(EMPTY, "Facts to add, each times its number.", names="fact")
    percent: Annotated[float, Field(ge=0, le=100_000)] = key(100, "The share of the total that counts.")
    at_least: "Number | None" = key(None, "The least that it comes to.")
    at_most: "Number | None" = key(None, "The most that it comes to.")

    @property
    def is_plain(self) -> bool:
        """It is dice or a number, and reads nothing of a token."""
        bounded = self.percent != 100 or self.at_most is not None
        return not (is_name(self.roll) or self.cases or self.steps or self.per or self.plus or bounded)


def _as_formula(value: object) -> Any:
    """From such text as "2d6", "level", "1d4 + con" or "25% of max-hp"."""
    if not isinstance(value, str):
        return {"roll": value} if isinstance(value, int) else value
    if share := re.fullmatch(rf"([0-9]+(?:\.[0-9]+)?)% of ({_NAME})", value.strip()):
        return {"roll": share[2], "percent": share[1]}
    if added := re.fullmatch(rf"(.+?) *\+ *({_NAME})", value.strip()):
        return {"roll": added[1], "plus": {added[2]: 1}}
    return {"roll": value}


Amount = Annotated[Formula, BeforeValidator(_as_formula, json_schema_input_type=Formula | str | int)]

Number = Annotated[
    Annotated[int, Field(ge=-1_000_000_000, le=1_000_000_000), Tag("number")]
    | Annotated[Amount, Tag("amount")],
    Discriminator(lambda value: "number" if isinstance(value, int | float) else "amount"),
]
"""An amount where a plain number is usual, and is kept as one."""


class Length(Formula):
    unit: Unit = key(..., "What the amount counts.")


def as_length(value: object) -> Any:
    """From such text as "1 round", "2d4+9 weeks", "1d4 + con rounds" or "1 turn per level"."""
    if not isinstance(value, str):
        return value
    span, _, per = value.strip().lower().partition(" per ")
    amount, _, unit = span.rpartition(" ")
    if unit.removesuffix("s") not in UNITS:
        units = ", ".join(f"{unit}s" for unit in UNITS)
        raise ValueError(f'"{value}" is not a length of time: write it like "2d6 rounds", in {units}')
    return {**_as_formula(amount), "unit": unit.removesuffix("s"), **({"per": per} if per else {})}


Duration = Annotated[Length, BeforeValidator(as_length, json_schema_input_type=Length | str)]
