"""Cuts lines into cells: CSV with commas or semicolons, tab-separated text, and Markdown."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..numbers import ceiling, extent, floor
from .dice import dice_named_in
from .draft import TableError
from .grid import Grid, Record, is_date, number_columns
from .lines import Line, numbers_in_cell, typed_line
from .markup import squeezed, unmarked

MAX_COLUMNS = 50

_DELIMITERS = "\t|;,"


def lines_of(raw: Sequence[str]) -> list[Line]:
    """The text is taken to be in cells if most of its rows are."""
    typed = [typed_line(number, text) for number, text in enumerate(raw, 1)]
    counts = {delimiter: _count_rows(raw, delimiter) for delimiter in _DELIMITERS}
    delimiter = max(counts, key=counts.__getitem__)
    if counts[delimiter] < 2 or 2 * counts[delimiter] < sum(bool(line.starts) for line in typed):
        return typed
    records = list(_records(raw, delimiter, careful=True))
    if (width := max(len(record.cells) for record in records)) > MAX_COLUMNS:
        raise TableError(f"The table has {width} columns, and {MAX_COLUMNS} is the most. Remove some.")
    return [line for part in _side_by_side(records) for line in Grid(part, delimiter).lines()]


def _count_rows(raw: Sequence[str], delimiter: str) -> int:
    """How many lines have a cell of numbers and a cell of text, when they are cut at this delimiter."""
    count = 0
    for record in _records(raw, delimiter, careful=False):
        filled = [cell for cell in record.cells[:MAX_COLUMNS] if cell]
        texts = [cell for cell in filled if not numbers_in_cell(cell) and not is_date(cell)]
        if not texts:  # a table of figures
            count += delimiter != "," and len(filled) > 1
        elif len(texts) < len(filled):
            count += not _is_typed(filled, filled.index(texts[0]), delimiter)
    return count


def _is_typed(cells: Sequence[str], first_text: int, delimiter: str) -> bool:
    """In "1. Lose 1, 2, or 3" and in "5,6 Fracture", the commas divide no cells."""
    starts = typed_line(0, cells[first_text]).starts
    if not starts or first_text == 0:
        return bool(starts)
    before = numbers_in_cell(cells[first_text - 1])
    return delimiter == "," and before is not None and starts[0].low == ceiling(before.spans[-1]) + 1


def _records(raw: Sequence[str], delimiter: str, *, careful: bool) -> Iterator[Record]:
    for number, cells in _cut(raw, delimiter, careful=careful):
        tidied = [squeezed(unmarked(cell)) if cell else "" for cell in cells]
        while len(tidied) > 2 and not tidied[-1]:
            tidied.pop()
        yield Record(number, tidied)


def _cut(raw: Sequence[str], delimiter: str, *, careful: bool) -> list[tuple[int, list[str]]]:
    """Each record's first line, and its cells."""
    if delimiter == "|":
        lines = (line.strip().removeprefix("|") for line in raw)
        return [(number, re.split(r"(?<!\\)\|", line)) for number, line in enumerate(lines, 1)]
    lines = (f"{line.rstrip(' ')}\n" for line in raw)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    records, line = [], 1
    try:
        for cells in reader:
            records.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:
        if careful and delimiter != "\t":  # text pasted with tabs has quotes that are only quotes
            raise TableError(
                f'Line {line} has a quote (") that does not close at the end of its cell. Close or remove it.'
            ) from None
        return [(number, text.split(delimiter)) for number, text in enumerate(raw, 1)]
    return records


def _side_by_side(records: list[Record]) -> list[list[Record]]:
    """A long table is often printed in parts, one beside another."""
    first, *others = number_columns(records)
    edges = [first]
    for column in others:
        if column > edges[-1] + 1 and _carries_on(records, edges[-1], column):
            edges.append(column)
    if len(edges) == 1:
        return [records]
    head, *rest = (
        [Record(record.line, record.cells[start:end]) for record in records]
        for start, end in pairwise([*edges, MAX_COLUMNS])
    )
    return [head, *([record for record in part if record.numbers(0)] for part in rest)]


def _carries_on(records: Sequence[Record], left: int, right: int) -> bool:
    if any(each.cell(right) == each.cell(left) and dice_named_in(each.cell(right)) for each in records):
        return True
    before, after = (
        [span for record in records if (read := record.numbers(column)) for span in read.spans]
        for column in (left, right)
    )
    is_distinct = len(set(after)) == len(after)
    return bool(before and after) and is_distinct and floor(extent(after)) == ceiling(extent(before)) + 1
