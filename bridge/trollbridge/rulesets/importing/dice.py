"""Settles which dice a table is rolled with: those that it names, or else those that its rows imply."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...dice import DiceError, Expression, die, parse
from ...rules.schema.tables import Span
from ..numbers import ceiling, floor, gaps, joined, listed, meets, totals
from .draft import Draft, TableError, quoted

_LONGEST_HEADING = 100
_USUAL = {(1, sides): f"1d{sides}" for sides in (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)}
_USUAL |= {(2, 8): "2d4", (2, 12): "2d6", (2, 16): "2d8", (2, 24): "2d12", (3, 18): "3d6", (4, 24): "4d6"}
_ASIDE = re.compile(
    r"\((?![0-9]*d[0-9%]|roll|perc)[^()]*\)|\([0-9]*d[0-9]+(?: ?[x×*] ?[0-9]+)? [a-z]+\)", re.I
)  # "(1d4 days)"
_POOL = r"[0-9]*d(?:[0-9]+|%)(?:k[hl][0-9]*)?"
_NAMED = re.compile(
    rf"""(?<![^\W_])
    (?P<first> {_POOL} | percentile )
    (?P<rest> (?: \s* [-+−–x×*] \s* (?: {_POOL} | [0-9]+ (?![0-9]|\s*[x×*]\s*[a-z]) ) )* )
    (?P<more> \s* (?: \+ | (?:and\s+)? (?:plus|minus|add|subtract|modified) (?:ing)?\b
                  | (?-i:-\s*[A-Z]{{3}}\b) ) [^|:;,.()]* )?""",
    re.VERBOSE | re.IGNORECASE,
)


class Named(NamedTuple):
    dice: Expression
    more: str  # what is added to them, in words


def parse_named(written: str) -> Expression:
    return parse("1d100" if written.strip().lower() == "percentile" else written)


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


def sides_of(dice: Expression) -> int | None:
    """If they are one plain die."""
    return dice.high if dice == die(dice.high) else None


def announced_dice(lines: Sequence[str]) -> list[Named]:
    """The nearest first. Dice that head the numbers, or follow "roll", outrank those in other headings."""
    headings = [line.lstrip("#* ") for line in reversed(lines) if is_heading(line)]
    either = (part for line in headings for part in re.split(r"(?<=[0-9])(?:/| or )", line))  # "d6/d12"
    leading = [found[0] for part in either if (found := _NAMED.match(part))]
    rolled = [
        found[0]
        for line in reversed(lines)
        for clause in reversed(re.split(r"(?i)\broll", line)[1:])
        if (found := _NAMED.search(clause)) and len(clause[: found.start()].split()) < 3
    ]
    others = [_ASIDE.sub("", line.partition(" | ")[0]) for line in headings]
    return [named for text in [*leading, *rolled] or others for named in dice_named_in(text)]


def dice_for(draft: Draft, spans: Sequence[Span]) -> Expression:
    """Dice that are announced are believed even if the rows disagree, so that a missing row is reported."""
    announced = announced_dice(draft.preamble)
    mentioned = announced or [named for line in reversed(draft.preamble) for named in dice_named_in(line)]
    fitting = next((named for named in mentioned[:20] if _fits(named.dice, spans)), None)
    if chosen := fitting or next(iter(announced), None):
        more = max((named.more for named in mentioned if named.dice == chosen.dice), key=len)
        if more:
            draft.is_modified = True
            what = quoted(more) if more != "+" else "The modifier"
            draft.notes.append(f"{what} is not added to the roll. Give it as the modifier.")
        return chosen.dice
    return _implied(draft, spans)


def _fits(dice: Expression, spans: Sequence[Span]) -> bool:
    """The dice reach every row, and every roll has one."""
    reach = totals(dice)
    return not gaps(spans, reach) and all(meets(span, reach) for span in spans)


def _implied(draft: Draft, spans: Sequence[Span]) -> Expression:
    """Only the usual dice are taken: rows from 1 to 19 have more likely lost a row than mean a d19."""
    lowest, highest = min(spans, key=floor), max(spans, key=ceiling)
    low = lowest.high if lowest.low is None else lowest.low
    high = highest.low if highest.high is None else highest.high
    usual = _USUAL | ({(11, 66): "d66", (111, 666): "d666"} if len(joined(spans)) > 1 else {})
    if low == 1 and high and draft.name.startswith(f"{high} "):  # "50 Trinkets"
        usual[1, high] = str(die(high))
    if low is not None and high is not None and (low, high) in usual:
        dice = parse(usual[low, high])
        draft.notes.append(f"No dice are named, so {dice} was taken from the rows.")
        return dice
    cause = "the rows do not show which are meant"
    near = (
        dice
        for dice in map(parse, usual.values())
        if dice.low <= floor(lowest) and ceiling(highest) <= dice.high
    )
    if dice_near := min(near, key=lambda dice: dice.high - dice.low, default=None):
        missing = listed(gaps(spans, totals(dice_near)))
        cause = f"the rows go from {low} to {high}: {dice_near} would have no row for {missing}"
    raise TableError(f'No dice are named, and {cause}. Put the dice above the rows, as in "2d6".')
