"""Finds a second column of rolls inside the rows' text, where a paste has lost the cells."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from ..numbers import Numbers, ceiling, extent, floor, read_numbers
from .dice import announced_dice, dice_named_in
from .draft import Draft, DraftRow, TableError, quoted
from .lines import Line

_INNER_NUMBERS = re.compile(r"(?<!\S)([0-9]{1,4}(?: ?[-–—] ?[0-9]{1,4})?)[.:)]? (?=\S)")


class _Cut(NamedTuple):
    before: str
    numbers: Numbers
    after: str


def refuse_grid(lines: Sequence[Line]) -> None:
    """Two dice are needed where numbers run across the top as well as down the side."""
    for line in lines:
        words = re.split(r"[\s|,;]+", line.text.strip("|,; "))
        count = next((at for at, word in enumerate(reversed(words)) if not word.isdecimal()), len(words))
        corner, across = words[: len(words) - count], words[len(words) - count :]
        is_counted = count >= (3 if corner else 4) and across == [str(at + 1) for at in range(count)]
        if (
            is_counted
            and len(corner) < 3
            and not any(word[:1].isdigit() and "d" not in word for word in corner)
        ):
            raise TableError(
                f"Line {line.number} has numbers across the top, so this is a grid that takes two rolls. "
                "Import one column at a time, or give each entry its own row: 11, 12 and so on for d66."
            )
        if line.starts:
            return


def part_columns(draft: Draft) -> None:
    """The rest of the same table becomes rows. Another table is refused."""
    rows = draft.rows
    heads_several = bool(draft.preamble) and len(dice_named_in(draft.preamble[-1])) > 1
    whole = extent([span for row in rows for span in row.numbers.spans])
    top = max((named.dice.high for named in announced_dice(draft.preamble)), default=math.inf)
    while (last := ceiling(rows[-1].numbers.spans[-1])) < top and (
        cuts := _column(rows, last + 1, is_headed=heads_several)
    ):
        if any(row.wraps for row in rows):
            raise side_by_side(rows[0].place, f"{cuts[0].numbers.spans[0]} {cuts[0].after}")
        for row, cut in zip(rows, cuts, strict=False):
            row.text = cut.before
        rows = [DraftRow(row.place, cut.numbers, cut.after) for row, cut in zip(rows, cuts, strict=False)]
        draft.rows = [*draft.rows, *rows]
        draft.notes.append(f"The rows from {cuts[0].numbers.spans[0]} on were read from another column.")
    for first in {1, floor(whole)}:
        cuts = _column(draft.rows, first, is_headed=heads_several)
        if cuts and (heads_several or len(cuts) > 2 or ceiling(cuts[-1].numbers.spans[0]) == ceiling(whole)):
            raise side_by_side(draft.rows[0].place, f"{cuts[0].numbers.spans[0]} {cuts[0].after}")


def side_by_side(place: str, text: str) -> TableError:
    return TableError(
        f"Tables stand side by side: {place} has more rolls, at {quoted(text)}. "
        "Import one table at a time, with each row on its own line."
    )


def _column(rows: Sequence[DraftRow], first: float, *, is_headed: bool) -> list[_Cut]:
    """Numbers that follow on from row to row, from `first`, each with a text of its own."""
    cuts: list[_Cut] = []
    for row in rows:
        wanted = ceiling(cuts[-1].numbers.spans[0]) + 1 if cuts else first
        cut = _cut_at(row.text, wanted)
        if cut is None or (cut.after[0].islower() and not (is_headed or row.text[0].islower())):
            break
        cuts.append(cut)
    # "Level 1 Thief" over "Level 2 Cleric" is one column, as is "lose 4 hp" over "gain 5 hp".
    words_before = {cut.before.rpartition(" ")[2] for cut in cuts}
    words_after = {cut.after.partition(" ")[0] for cut in cuts}
    has_ranges = any(cut.numbers.spans[0].low != cut.numbers.spans[0].high for cut in cuts)
    is_varied = len(words_after) > 1 and (len(words_before) > 1 or (words_before == {""} and has_ranges))
    return cuts if len(cuts) > 1 and is_varied and (is_headed or 2 * len(cuts) > len(rows)) else []


def _cut_at(text: str, low: float) -> _Cut | None:
    for found in _INNER_NUMBERS.finditer(text):
        if (numbers := read_numbers(found[1])) and numbers.spans[0].low == low:
            return _Cut(text[: found.start()].strip(), numbers, text[found.end() :])
    return None
