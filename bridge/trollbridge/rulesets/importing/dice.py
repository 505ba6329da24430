"""Settles which dice a table is rolled with: those that it names, or else those that its rows imply."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...dice import DiceError, Expression, parse
from ...rules.schema.tables import Span
from ..numbers import ceiling, floor, gaps, joined, totals, without
from .draft import Draft, TableError

_HEADING_LENGTH = 100  # a longer line is prose, whose dice may be for something else
_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)
_D66 = "1d6*10+1d6"
_POOL = r"[0-9]*[dD](?:[0-9]+|%)(?:k[hl][0-9]*)?"
_NAMED = re.compile(
    rf"""(?<![^\W_])
    (?P<dice> {_POOL} (?: \s* [-+−–x×*] \s* (?: {_POOL} | [0-9]+(?![0-9]|\s*[x×*]\s*[a-z]) ) )* | [Pp]ercentile )
    (?![0-9]) (?P<more> \s* (?:\+|plus\b|minus\b|-\s*[A-Z]{{3}}\b) [^|:;,.)]* )?""",
    re.VERBOSE,
)


class Named(NamedTuple):
    dice: Expression
    more: str  # what is added to them, in words


def dice_named_in(text: str) -> list[Named]:
    named = []
    for found in _NAMED.finditer(text):
        written = {"percentile": "1d100", "d66": _D66, "1d66": _D66}.get(found["dice"].lower(), found["dice"])
        try:
            named.append(Named(parse(written), (found["more"] or "").strip()))
        except DiceError:  # prose that only looks like dice, such as "d0"
            continue
    return named


def dice_for(draft: Draft, spans: Sequence[Span]) -> Expression:
    """A heading is believed even if the rows disagree, so that a missing row is reported."""
    lines = list(reversed(draft.preamble))
    headings = [line for line in lines if len(line) <= _HEADING_LENGTH]
    in_headings = [named for line in headings for named in dice_named_in(line)]
    in_prose = [named for line in lines if line not in headings for named in _rolled_in(line)]
    fitting = [named for named in (*in_headings, *in_prose) if _fits(named.dice, spans)]
    if chosen := fitting or in_headings or in_prose:
        dice, more = chosen[0]
        if more:
            draft.notes.append(f'"{more}" is not added to the roll. Use the modifier box when you roll it.')
        return dice
    for dice in _implied(spans):
        if _fits(dice, spans, gaps_allowed=True):
            draft.notes.append(f"No dice are named, so {dice} was taken from the rows.")
            return dice
    raise TableError(
        'No dice are named, and the rows do not show which are meant. Put them on a line above the rows, such as "2d6".'
    )


def _rolled_in(prose: str) -> list[Named]:
    """Dice that follow the word "roll"."""
    return [
        named for after in re.split(r"(?i)\broll", prose)[:0:-1] for named in dice_named_in(after[:20])[:1]
    ]


def _fits(dice: Expression, spans: Sequence[Span], *, gaps_allowed: bool = False) -> bool:
    """The dice reach every row, and the rows reach both ends of the dice."""
    reach = totals(dice)
    wanted = [Span(dice.low, dice.low), Span(dice.high, dice.high)] if gaps_allowed else reach
    return not gaps(spans, wanted) and all(without(span, reach) != [span] for span in spans)


def _implied(spans: Sequence[Span]) -> Iterator[Expression]:
    lowest, highest = min(spans, key=floor), max(spans, key=ceiling)
    low = lowest.high if lowest.low is None else lowest.low
    high = highest.low if highest.high is None else highest.high
    if low is None or high is None:
        return
    if (low, high) == (11, 66) and len(joined(spans)) > 1:
        yield parse(_D66)
    if lowest.low is None or highest.high is None:  # many dice would do, so only the usual ones are taken
        usual = {(2, 12): "2d6", (3, 18): "3d6"} | {(1, sides): f"1d{sides}" for sides in _SIDES}
        yield from map(parse, [usual[low, high]] if (low, high) in usual else [])
    elif low == 1 and 1 < high <= 10_000:
        yield parse(f"1d{high}")
    elif 1 < low <= 5 and high in (low * sides for sides in _SIDES):
        yield parse(f"{low}d{high // low}")
