"""Reads a table's cells: which column holds the numbers, and what the others say."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...rules.schema.tables import Span
from ..numbers import Numbers, ceiling, extent, floor
from .dice import dice_named_in
from .draft import TableError, quoted
from .lines import CELL, MONTH, Line, Start, numbers_in_cell, typed_line

_DATE = re.compile(
    rf"""\d\d? [-./ ]+ {MONTH} ([-./ ]+\d+)? | {MONTH} [-./ ]+ \d\d?
       | \d\d? [-./] \d\d? [-./] \d{{4}} | \d{{4}}-\d\d-\d\d .*""",
    re.IGNORECASE | re.VERBOSE,
)
_ROLL_HEADING = re.compile(r"(die |dice )?roll|dice|die|range", re.IGNORECASE)
_TEXT_HEADING = re.compile(r"(result|effect|outcome|description|text|entry|name)s?", re.IGNORECASE)
_LOW_HEADING = re.compile(r"low|min|from|minimum|lower", re.IGNORECASE)
_HIGH_HEADING = re.compile(r"high|max|to|maximum|upper", re.IGNORECASE)


def is_date(cell: str) -> bool:
    return _DATE.fullmatch(cell) is not None


def heads_rolls(heading: str) -> bool:
    return bool(dice_named_in(heading) or _ROLL_HEADING.fullmatch(heading))


class Record(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def numbers(self, column: int) -> Numbers | None:
        return None if is_date(self.cell(column)) else numbers_in_cell(self.cell(column))

    def is_numbered(self, column: int) -> bool:
        return is_date(self.cell(column)) or self.numbers(column) is not None

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def number_columns(records: Sequence[Record]) -> list[int]:
    width = max(len(record.cells) for record in records)
    counts = [sum(record.is_numbered(column) for record in records) for column in range(width)]
    return [column for column, count in enumerate(counts) if count and 2 * count >= max(counts)] or [0]


class Grid:
    def __init__(self, records: Sequence[Record], delimiter: str) -> None:
        self._records, self._delimiter = records, delimiter
        columns = number_columns(records)
        numbered = (each for each in records if len(each.cells) > 1 and any(map(each.is_numbered, columns)))
        self._first_line = next(numbered, records[0]).line
        above = [
            each for each in records if each.line < self._first_line and re.search(r"\w", "".join(each.cells))
        ]
        self._header = above[-1] if above and len(above[-1].filled) > 1 else Record(0, [])
        self._low = next(filter(self._is_headed_as_roll, columns), columns[0])
        headed_high = (at for at in columns if _HIGH_HEADING.fullmatch(self._header.cell(at)))
        self._high = next(headed_high, self._low + 1) if self._is_headed_low() else self._low + 1
        self._is_paired = self._high in columns and self._holds_high_ends()
        self._blank_is_open = self._is_paired and self._has_one_blank_end()

    def lines(self) -> Iterator[Line]:
        for record in self._records:
            cell = record.cell(self._low)
            if is_date(cell) and self._text_of(record):
                raise TableError(
                    f"Line {record.line} has {quoted(cell)} for its numbers: the spreadsheet has made a date "
                    'of them. Format the column as text, or type ranges as "1 to 2", and save it again.'
                )
            if record.line < self._first_line:
                typed = typed_line(record.line, self._as_heading(record))
                yield Line(
                    record.line, typed.text, typed.starts if len(record.filled) == 1 else (), apart=True
                )
            elif numbers := self._numbers_of(record):
                yield Line(
                    record.line, " ".join(record.filled), (Start(numbers, CELL, self._text_of(record)),)
                )
            elif cell:
                yield self._unnumbered(record, cell)
            else:  # more of the row above
                yield Line(record.line, self._text_of(record))

    def _as_heading(self, record: Record) -> str:
        """With the heading of the numbers first, wherever their column is."""
        others = [cell for at, cell in enumerate(record.cells) if at != self._low]
        return " | ".join(filter(None, [record.cell(self._low), *others]))

    def _unnumbered(self, record: Record, cell: str) -> Line:
        typed = typed_line(record.line, f"{self._delimiter} ".join(record.filled))
        if len(record.cells) == 1 and self._delimiter == "\t":  # pasted text, which may have wrapped
            return typed
        if record.filled == self._header.filled:
            return Line(record.line, self._as_heading(record), apart=True)
        is_garbled = len(cell) < 12 and re.search("[0-9]", cell) and not dice_named_in(cell)
        if is_garbled and self._text_of(record) and not typed.starts:
            advice = 'Write them like "7", "7-8" or "12+".'
            raise TableError(f"Line {record.line} has {quoted(cell)} for its numbers. {advice}")
        return Line(record.line, typed.text, typed.starts, apart=True)

    def _is_headed_as_roll(self, column: int) -> bool:
        heading = self._header.cell(column)
        return heads_rolls(heading) or _LOW_HEADING.fullmatch(heading) is not None

    def _is_headed_low(self) -> bool:
        return _LOW_HEADING.fullmatch(self._header.cell(self._low)) is not None

    def _holds_high_ends(self) -> bool:
        """True if the next column's numbers stop short of the next row, as a column of damage would not."""
        if not any(len(record.filled) > 2 for record in self._records):
            return False
        if _HIGH_HEADING.fullmatch(self._header.cell(self._high)):
            return True
        pairs = [(record.numbers(self._low), record.numbers(self._high)) for record in self._records]
        ends = sorted((floor(low.spans[0]), ceiling(high.spans[-1])) for low, high in pairs if low and high)
        short = sum(high < next_low for (_, high), (next_low, _) in pairwise(ends))
        return all(low <= high for low, high in ends) and 2 * short >= len(ends) - 1

    def _has_one_blank_end(self) -> bool:
        """Where a row of one number has it twice, or the low end is blank too, a blank high end is open."""
        rows = [each for each in self._records if each.numbers(self._low) or each.numbers(self._high)]
        ends = [(each.cell(self._low), each.cell(self._high)) for each in rows]
        return sum(not high for _, high in ends) == 1 and any(low in (high, "") for low, high in ends)

    def _takes_two_cells(self, record: Record) -> bool:
        """As does "5,6,Fracture" in a CSV of two columns, where the quotes round "5,6" were left off."""
        unquoted = self._delimiter == "," and len(self._header.filled) < 3 and record.cell(self._high + 1)
        is_blank = self._is_paired and not record.cell(self._high)
        return is_blank or bool((self._is_paired or unquoted) and record.numbers(self._high))

    def _numbers_of(self, record: Record) -> Numbers | None:
        low, high = record.numbers(self._low), record.numbers(self._high)
        if not self._takes_two_cells(record):
            return low
        if low and high:
            return Numbers((extent([*low.spans, *high.spans]),))
        if high and not record.cell(self._low):
            return Numbers((Span(None, high.spans[-1].high),))
        return Numbers((Span(low.spans[0].low, None),)) if low and self._blank_is_open else low

    def _text_of(self, record: Record) -> str:
        """Several columns make one text, with their headings for labels."""
        skipped = (self._low, self._high) if self._takes_two_cells(record) else (self._low,)
        texts = {at: cell for at, cell in enumerate(record.cells) if cell and at not in skipped}
        labels = {
            at: cell.rstrip(":") for at, cell in enumerate(self._header.cells) if cell and at not in skipped
        }
        if len(labels) < 2:
            return (", " if self._delimiter == "," else "; ").join(texts.values())
        text = ""
        for at, cell in texts.items():
            speaks_for_itself = at not in labels or (not text and _TEXT_HEADING.fullmatch(labels[at]))
            if text:
                text += " " if text[-1] in ".!?" else ". "
            text += cell if speaks_for_itself else f"{labels[at]}: {cell}"
        return text
