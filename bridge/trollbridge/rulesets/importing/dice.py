"""Settles which dice a table is rolled with: those that it names, or else those that its rows imply."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...dice import DiceError, Expression, parse
from ...rules.schema.tables import Span
from ..numbers import ceiling, floor, gaps, joined, meets, totals
from .draft import Draft, TableError

_LONGEST_HEADING = 100
_SIDES = (4, 6, 8, 10, 12, 20, 30, 100, 1000)
_D66 = "1d6*10+1d6"
_NICKNAMES = {"percentile": "1d100", "d66": _D66, "1d66": _D66}
_POOL = r"[0-9]*d(?:[0-9]+|%)(?:k[hl][0-9]*)?"
_NAMED = re.compile(
    rf"""(?<![^\W_])
    (?P<first> {_POOL} | percentile )
    (?P<rest> (?: \s* [-+−–x×*] \s* (?: {_POOL} | [0-9]+ (?![0-9]|\s*[x×*]\s*[a-z]) ) )* )
    (?P<more> \s* (?: \+ | plus\b | minus\b | (?-i:-\s*[A-Z]{{3}}\b) ) [^|:;,.)]* )?""",
    re.VERBOSE | re.IGNORECASE,
)


class Named(NamedTuple):
    dice: Expression
    more: str  # what is added to them, in words


def parse_named(written: str) -> Expression:
    return parse(_NICKNAMES.get(written.strip().lower(), written))


def dice_named_in(text: str) -> list[Named]:
    """In "1d6 - 20 wounds" the number may be no part of the dice, so they are given both ways."""
    named = []
    for found in _NAMED.finditer(text):
        for written in dict.fromkeys((found["first"] + found["rest"], found["first"])):
            with suppress(DiceError):  # prose that only looks like dice, such as "d0"
                named.append(Named(parse_named(written), (found["more"] or "").strip()))
    return named


def is_heading(line: str) -> bool:
    """Dice in prose may be for something else."""
    return len(line) <= _LONGEST_HEADING and not line.endswith(".")


def dice_for(draft: Draft, spans: Sequence[Span]) -> Expression:
    """Dice that are announced are believed even if the rows disagree, so that a missing row is reported."""
    lines = draft.preamble[::-1]
    announced = [named for line in lines if is_heading(line) for named in dice_named_in(line)]
    announced += [named for line in lines for named in _after_roll(line)]
    mentioned = dict.fromkeys([*announced, *(named for line in lines for named in dice_named_in(line))])
    fitting = next((named for named in list(mentioned)[:20] if _fits(named.dice, spans)), None)
    if chosen := fitting or next(iter(announced), None):
        if chosen.more:
            draft.notes.append(f'"{chosen.more}" is not added to the roll. Give it as the modifier.')
        return chosen.dice
    if implied := _implied(spans):
        draft.notes.append(f"No dice are named, so {implied} was taken from the rows.")
        return parse(implied)
    raise TableError(
        'No dice are named, and the rows do not show which are meant. Put them above the rows, as in "2d6".'
    )


def _after_roll(prose: str) -> list[Named]:
    clauses = re.split(r"(?i)\broll", prose)[1:]
    return [named for clause in reversed(clauses) for named in dice_named_in(" ".join(clause.split()[:3]))]


def _fits(dice: Expression, spans: Sequence[Span]) -> bool:
    """The dice reach every row, and every roll has one."""
    reach = totals(dice)
    return not gaps(spans, reach) and all(meets(span, reach) for span in spans)


def _implied(spans: Sequence[Span]) -> str | None:
    lowest, highest = min(spans, key=floor), max(spans, key=ceiling)
    low = lowest.high if lowest.low is None else lowest.low
    high = highest.low if highest.high is None else highest.high
    if low is None or high is None:
        return None
    if lowest.low is None or highest.high is None:  # many dice would do, so only the usual ones are taken
        usual = {(2, 12): "2d6", (3, 18): "3d6"} | {(1, sides): f"1d{sides}" for sides in _SIDES}
        return usual.get((low, high))
    if (low, high) == (11, 66) and len(joined(spans)) > 1:
        return _D66
    if low == 1 < high <= 10_000:
        return f"1d{high}"
    return next((f"{low}d{sides}" for sides in _SIDES if 1 < low <= 5 and high == low * sides), None)
