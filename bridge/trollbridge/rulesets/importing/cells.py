"""Cuts lines into cells: CSV with commas or semicolons, tab-separated text, and Markdown."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...rules.schema.tables import Span
from ..numbers import ceiling, extent, joined, overlaps
from .beside import side_by_side
from .draft import MAX_COLUMNS, TableError
from .grid import Grid, Record, heads_rolls, is_date, number_columns
from .lines import Line, numbers_in_cell, typed_line
from .markup import squeezed, unmarked

_DELIMITERS = "\t|;,"


def lines_of(raw: Sequence[str]) -> list[Line]:
    """The text is taken to be in cells if most of its rows are."""
    typed = [typed_line(number, text) for number, text in enumerate(raw, 1)]
    if turned := _turned_upright(raw):
        return list(Grid(turned, "|").lines())
    counts = {delimiter: _count_rows(raw, delimiter) for delimiter in _DELIMITERS}
    delimiter = max(counts, key=counts.__getitem__)
    if counts[delimiter] < 2 or 2 * counts[delimiter] < sum(bool(line.starts) for line in typed):
        return typed
    records = list(_records(raw, delimiter, careful=True))
    if (width := max(len(record.cells) for record in records)) > MAX_COLUMNS:
        raise TableError(f"The table has {width} columns, and {MAX_COLUMNS} is the most. Remove some.")
    return [line for part in _side_by_side(records) for line in Grid(part, delimiter).lines()]


def _turned_upright(raw: Sequence[str]) -> list[Record] | None:
    """A short table may lie on its side: its numbers in one line, and their texts in the lines below."""
    for delimiter in "\t|":
        records = [
            each for each in _records(raw, delimiter, careful=False) if re.search(r"\w", "".join(each.cells))
        ]
        wide = [record for record in records if len(record.cells) > 2]
        if not 1 < len(wide) <= MAX_COLUMNS or len(wide[0].cells) > MAX_COLUMNS:
            continue
        top, *below = wide
        columns = range(len(top.cells))
        if all(map(top.numbers, columns[1:])) and not any(record.numbers(0) for record in below):
            above = [record for record in records if record.line < top.line]
            turned = [Record(top.line, [record.cell(at) for record in wide]) for at in columns]
            if not top.numbers(0):  # the headings, which belong above the rows
                turned[0] = turned[0]._replace(line=top.line - 1)
            return [*above, *turned]
    return None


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
        has_text = any(record.cell(column + 1) and not record.numbers(column + 1) for record in records)
        if column > edges[-1] + 1 and has_text and _carries_on(records, edges, column):
            edges.append(column)
        elif _is_another_table(records, first, column, has_text=has_text):
            row = next(record for record in records if record.numbers(column))
            raise side_by_side(f"line {row.line}", " ".join(row.cells[column:]))
    if len(edges) == 1:
        return [records]
    head, *rest = (
        [Record(record.line, record.cells[start:end]) for record in records]
        for start, end in pairwise([*edges, MAX_COLUMNS])
    )
    return [head, *([record for record in part if record.numbers(0)] for part in rest)]


def _carries_on(records: Sequence[Record], edges: Sequence[int], column: int) -> bool:
    """The column has numbers that those to its left lack, whether the table reads down or across."""
    before = [span for edge in edges for span in _spans_in(records, edge)]
    after = _spans_in(records, column)
    shared = len(list(overlaps([*before, *after])))
    if _is_headed_alike(records, edges[0], column):  # a slip in the numbers is then reported as one
        return 2 * shared < len(after)
    return not shared and len(joined([*before, *after])) < len(joined(before)) + len(joined(after))


def _is_another_table(records: Sequence[Record], first: int, column: int, *, has_text: bool) -> bool:
    """The column is of rolls too, and starts again."""
    left, right = _spans_in(records, first), _spans_in(records, column)
    if not left or len(right) < 2 or len(joined(right)) > 1 or any(overlaps(right)):
        return False
    top = next(place for place, record in enumerate(records) if record.numbers(first))
    header = next((each for each in reversed(records[:top]) if re.search(r"\w", each.cell(first))), None)
    is_headed = header is not None and heads_rolls(header.cell(column))
    is_bare = column > first + 1 and not (header and header.cell(column)) and right[0].low == left[0].low
    has_ranges = any(span.low != span.high for span in right) and extent(right) == extent(left)
    return has_ranges or (has_text and (is_headed or is_bare))


def _is_headed_alike(records: Sequence[Record], left: int, right: int) -> bool:
    return any(each.cell(right) == each.cell(left) and heads_rolls(each.cell(right)) for each in records)


def _spans_in(records: Sequence[Record], column: int) -> list[Span]:
    return [span for record in records if (read := record.numbers(column)) for span in read.spans]
