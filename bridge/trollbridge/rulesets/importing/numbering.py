"""Gives numbers to rows that are printed without them: the items of a list, and rows that have weights."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...dice import die
from ...rules.schema.tables import Span
from ..numbers import Numbers, floor
from .dice import announced_dice, dice_named_in, is_heading, sides_of
from .draft import Draft, TableError, quoted
from .lines import CELL, Line, Start
from .starts import any_adjoin

_ITEM = re.compile(r"(?:[-*+–—] |[•·▪◦●] ?|1[.)] )")  # Markdown lets every item be "1."
_WEIGHT_HEADING = re.compile(
    r"(?:(?P<weight>weight(?:ing)?s?|wt\.?|frequency)|chance|probability|percent(?:age)?|%)(?: \(?%\)?)?"
    r"(?: \|.*| (?:result|item|entry|outcome|text)s?)",
    re.IGNORECASE,
)


def numbered_list(lines: Sequence[Line], formula: str) -> list[Line] | None:
    """The lines with their numbers, if they are a list that has one item for each face of its die."""
    marked = [place for place, line in enumerate(lines) if _ITEM.match(line.text)]
    worded = [place for place, line in enumerate(lines) if line.has_words]
    heading = next(
        (at for at in worded if is_heading(lines[at].text) and announced_dice([lines[at].text])), -1
    )
    if heading < 0:
        heading = next((at for at in worded if announced_dice([lines[at].text])), -1)
    named = dice_named_in(formula) or (announced_dice([lines[heading].text]) if heading >= 0 else [])
    sides = sides_of(named[0].dice) if named else None
    starts = [line.starts[0] for line in lines if line.starts]
    if len({start.numbers for start in starts}) == 1:
        starts = starts[:1]
    if sides is None or any_adjoin(starts) or any(start.is_range for start in starts):
        return None
    below = [place for place in marked if place > heading]
    items = [at for at in below if lines[at].indent == lines[below[0]].indent]
    if len(items) != sides:
        items = _paragraph(items if len(items) > 1 else [at for at in worded if at > heading], sides)
    if len(items) != sides:
        if len(items) < 2 or 2 * len(starts) >= len(items):
            return None
        raise TableError(
            f"The rows have no numbers, and there are {len(items)} of them for {named[0].dice}. "
            "Number them, or give one line for each face of the die."
        )
    numbered = [replace(line, starts=()) for line in lines]
    for number, place in enumerate(items, 1):
        text = lines[place].text
        start = Start(
            Numbers((Span(number, number),)),
            CELL,
            text[mark.end() :] if (mark := _ITEM.match(text)) else text,
        )
        numbered[place] = replace(lines[place], starts=(start,))
    return numbered


def _paragraph(places: list[int], count: int) -> list[int]:
    """So many lines that stand together, with blank lines round them, or else all of the lines."""
    paragraphs: list[list[int]] = []
    for place in places:
        if not paragraphs or paragraphs[-1][-1] != place - 1:
            paragraphs.append([])
        paragraphs[-1].append(place)
    longest = max(paragraphs, key=len, default=[])
    return longest if len(longest) >= min(count, 3) else places


def share_out_by_weight(draft: Draft) -> None:
    """Under a heading such as "Weight", a row's number is how many faces of the die it has."""
    heading = next(filter(None, map(_WEIGHT_HEADING.fullmatch, reversed(draft.preamble))), None)
    spans = [span for row in draft.rows for span in row.numbers.spans]
    if not heading or len(spans) > len(draft.rows) or any(span.low != span.high for span in spans):
        return
    if heading[0] != draft.preamble[-1]:
        raise TableError(f"{quoted(draft.preamble[-1])} has no weight. Give it a whole number, or remove it.")
    if wrapped := next((row for row in draft.rows if row.wraps), None):
        raise TableError(
            f"The line under {wrapped.place} has no weight. Give it a whole number, or remove it."
        )
    total = 0
    for row, span in zip(draft.rows, spans, strict=True):
        if floor(span) < 1:
            raise TableError(
                f"The row on {row.place} has a weight of {span}. Give it 1 or more, or remove it."
            )
        row.numbers = Numbers((Span(total + 1, total := total + int(floor(span))),))
    if not heading["weight"] and total != 100:
        raise TableError(f'The chances add up to {total}, not 100. Put them right, or head them "Weight".')
    draft.formula = draft.formula or str(die(total))
    draft.notes.append(f"The numbers were read as weights, which add up to {total}.")
