"""Tables in cells: CSV with commas or semicolons, tab-separated text, and Markdown."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..numbers import Numbers, between, ceiling, extent, floor
from .dice import dice_named_in
from .draft import TableError, quoted
from .lines import CELL, Line, Start, numbers_in_cell, typed_line
from .markup import squeezed, unmarked

MAX_COLUMNS = 50

_DELIMITERS = "\t|;,"
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}([-./ ]+\d+)?|{_MONTH}[-./ ]+\d\d?|\d+[-./]\d\d?[-./]\d{{4}}|\d{{4}}-\d\d-\d\d.*",
    re.I,
)
_ROLL_HEADING = re.compile(r"(die |dice )?roll|dice|die|range|low|min|from", re.I)
_HIGH_HEADING = re.compile(r"high|max|to|maximum|upper", re.I)


class Record(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def numbers(self, column: int) -> Numbers | None:
        return numbers_in_cell(self.cell(column))


def lines_in_cells(raw: Sequence[str]) -> list[Line] | None:
    """None if the text is not laid out in cells."""
    typed = sum(bool(typed_line(0, line).starts) for line in raw)
    counts = {delimiter: _count_rows(raw, delimiter) for delimiter in _DELIMITERS}
    delimiter = max(counts, key=counts.__getitem__)
    if counts[delimiter] < 2 or 2 * counts[delimiter] < typed:
        return None
    records = list(_records(raw, delimiter, careful=True))
    if (width := max(len(record.cells) for record in records)) > MAX_COLUMNS:
        raise TableError(f"The table has {width} columns, and {MAX_COLUMNS} is the most. Remove some.")
    return [line for part in _side_by_side(records) for line in _Grid(part, delimiter).lines()]


def _count_rows(raw: Sequence[str], delimiter: str) -> int:
    """How many lines have a cell of numbers and a cell of text, when they are cut at this delimiter."""
    count = 0
    for record in _records(raw, delimiter, careful=False):
        filled = [cell for cell in record.cells[:MAX_COLUMNS] if cell]
        texts = [cell for cell in filled if not numbers_in_cell(cell)]
        # In "5,6 Fracture" and "Lose 1, 2 or 3 teeth", the comma divides no cells.
        is_list = delimiter == "," and any(typed_line(0, cell).starts for cell in texts[:1])
        count += 0 < len(texts) < len(filled) and not is_list
    return count


def _records(raw: Sequence[str], delimiter: str, *, careful: bool) -> Iterator[Record]:
    if delimiter == "|":
        rows = [
            (number, re.split(r"(?<!\\)\|", line.strip().removeprefix("|")))
            for number, line in enumerate(raw, 1)
        ]
    else:
        rows = _csv_rows(raw, delimiter, careful=careful)
    for number, cells in rows:
        tidied = [squeezed(unmarked(cell)) for cell in cells]
        while len(tidied) > 2 and not tidied[-1]:
            tidied.pop()
        yield Record(number, tidied)


def _csv_rows(raw: Sequence[str], delimiter: str, *, careful: bool) -> list[tuple[int, list[str]]]:
    reader = csv.reader(
        (f"{line.rstrip(' ')}\n" for line in raw), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:
        if careful and delimiter != "\t":  # text pasted with tabs has quotes that are only quotes
            raise TableError(
                f'Line {line} has a quote (") that does not close at the end of its cell. Close it or remove it.'
            ) from None
        return [(number, text.split(delimiter)) for number, text in enumerate(raw, 1)]
    return rows


def _number_columns(records: Sequence[Record]) -> list[int]:
    width = max(len(record.cells) for record in records)
    counts = [sum(record.numbers(column) is not None for record in records) for column in range(width)]
    return [column for column, count in enumerate(counts) if count and 2 * count >= max(counts)]


def _side_by_side(records: list[Record]) -> list[list[Record]]:
    """A long table is often printed in halves, with the second beside the first."""
    edges, *others = _number_columns(records)[:1] or [0], *_number_columns(records)[1:]
    for column in others:
        left, right = (
            [span for each in records if (read := each.numbers(at)) for span in read.spans]
            for at in (edges[-1], column)
        )
        carries_on = floor(extent(right)) == ceiling(extent(left)) + 1
        interleaves = not set(left) & set(right) and any(
            dice_named_in(each.cell(column)) and each.cell(column) == each.cell(edges[0]) for each in records
        )
        if column > edges[-1] + 1 and (carries_on or interleaves):
            edges.append(column)
    if len(edges) == 1:
        return [records]
    parts = [
        [Record(each.line, each.cells[start:end]) for each in records]
        for start, end in pairwise([*edges, MAX_COLUMNS])
    ]
    return [parts[0], *([each for each in part if each.numbers(0)] for part in parts[1:])]


class _Grid:
    """Knows which column holds the numbers, and what the others are called."""

    def __init__(self, records: Sequence[Record], delimiter: str) -> None:
        self._records, self._delimiter = records, delimiter
        columns = _number_columns(records) or [0]
        self._first_line = next((each.line for each in records if any(map(each.numbers, columns))), 0)
        above = [
            each for each in records if each.line < self._first_line and re.search(r"\w", "".join(each.cells))
        ]
        self._header = above[-1] if above and sum(map(bool, above[-1].cells)) > 1 else Record(0, [])
        self._column = next((column for column in columns if self._is_headed_as_roll(column)), columns[0])
        self._paired = self._column + 1 in columns and self._holds_high_ends(self._column + 1)

    def lines(self) -> Iterator[Line]:
        for record in self._records:
            cell, whole = record.cell(self._column), " ".join(filter(None, record.cells))
            if numbers := self._numbers_of(record):
                yield Line(record.line, whole, (Start(numbers, CELL, self._text_of(record)),))
            elif _DATE.fullmatch(cell) and len(record.cells) > 1 and self._text_of(record):
                raise TableError(
                    f"Line {record.line} has {quoted(cell)} for its numbers: the spreadsheet has made a date of "
                    'them. Format the column as text, or type ranges as "1 to 2", and save it again.'
                )
            elif record.line < self._first_line:
                yield Line(record.line, " | ".join(filter(None, record.cells)), apart=True)
            else:
                yield self._other_line(record, cell, whole)

    def _other_line(self, record: Record, cell: str, whole: str) -> Line:
        if not cell:  # the rest of the row above
            return Line(record.line, self._text_of(record))
        if len(record.cells) == 1 and self._delimiter == "\t":
            return typed_line(record.line, whole)
        typed = typed_line(record.line, f"{self._delimiter} ".join(filter(None, record.cells)))
        is_short = len(cell) < 12 and re.search("[0-9]", cell) and not dice_named_in(cell)
        if is_short and self._text_of(record) and not typed.starts:
            raise TableError(
                f'Line {record.line} has {quoted(cell)} for its numbers. Write them like "7", "7-8" or "12+".'
            )
        return Line(record.line, typed.text, typed.starts, apart=True)

    def _is_headed_as_roll(self, column: int) -> bool:
        heading = self._header.cell(column)
        return bool(dice_named_in(heading) or _ROLL_HEADING.fullmatch(heading))

    def _holds_high_ends(self, column: int) -> bool:
        """True if each of its numbers runs up to the next row, as a column of damage would not."""
        if _HIGH_HEADING.fullmatch(self._header.cell(column)):
            return True
        pairs = [(each.numbers(column - 1), each.numbers(column)) for each in self._records]
        ends = sorted((floor(low.spans[0]), ceiling(high.spans[-1])) for low, high in pairs if low and high)
        meeting = sum(high < next_low for (_, high), (next_low, _) in pairwise(ends))
        return all(low <= high for low, high in ends) and 2 * meeting >= len(ends) - 1

    def _numbers_of(self, record: Record) -> Numbers | None:
        if _DATE.fullmatch(record.cell(self._column)):
            return None
        low, high = record.numbers(self._column), record.numbers(self._column + 1)
        if not self._paired and (self._delimiter != "," or not low or not high or self._header.cell(2)):
            return low
        if low and high:  # or "5,6,Fracture", where the quotes round "5,6" were left off
            return Numbers((extent([*low.spans, *high.spans]),))
        if high and not record.cell(self._column):
            return Numbers((between(-float("inf"), ceiling(high.spans[-1])),))
        if low and not record.cell(self._column + 1) and self._singles_are_doubled():
            return Numbers((between(floor(low.spans[0]), float("inf")),))
        return low

    def _singles_are_doubled(self) -> bool:
        """If so, or if the lowest row has a blank end too, a blank high end is an open one."""
        ends = [
            (each.cell(self._column), each.cell(self._column + 1))
            for each in self._records
            if each.numbers(self._column + 1)
        ]
        blanks = sum(
            bool(each.numbers(self._column)) and not each.cell(self._column + 1) for each in self._records
        )
        return blanks == 1 and any(low in (high, "") for low, high in ends)

    def _text_of(self, record: Record) -> str:
        skipped = {self._column}
        unquoted_pair = self._delimiter == "," and not self._header.cell(2) and record.cell(self._column + 2)
        if self._paired or (unquoted_pair and record.numbers(self._column + 1)):
            skipped.add(self._column + 1)
        texts = {column: cell for column, cell in enumerate(record.cells) if cell and column not in skipped}
        labels = {
            column: cell for column, cell in enumerate(self._header.cells) if cell and column not in skipped
        }
        if len(labels) < 2:
            return (", " if self._delimiter == "," else "; ").join(texts.values())
        first = min(labels)
        parts = [
            f"{labels[at].rstrip(':')}: {text}" if at in labels and at != first else text
            for at, text in texts.items()
        ]
        return " ".join(part if part[-1] in ".!?" or part is parts[-1] else f"{part}." for part in parts)
