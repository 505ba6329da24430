"""From text to a table whose rows have been checked against its dice."""

import re
from collections.abc import Iterator, Sequence

from ...dice import DiceError, Expression, die, parse
from ...rules.schema.tables import Span
from ..files import MAX_FILE_BYTES
from ..numbers import (
    MAX_ROWS,
    Numbers,
    ceiling,
    extent,
    floor,
    gaps,
    joined,
    listed,
    meets,
    overlaps,
    totals,
    without,
)
from .cells import lines_of
from .dice import dice_for, dice_named_in, parse_named
from .draft import Draft, TableError
from .foundry import draft_from_export, is_export
from .markup import plain_lines, squeezed, unquoted
from .rows import draft_from
from .table import ImportedRow, ImportedTable
from .web import is_page, page_text

MAX_TEXT = 200_000  # characters; an export, which is mostly not text, may be as large as any file
MAX_LINES = 5_000
MAX_LINE = 5_000  # characters, in a line or a row; a chat card could not show more
_MOST_FAULTS = 10  # in one message


def read_table(text: str, name: str = "", dice: str = "", *, fallback_name: str = "Table") -> ImportedTable:
    """`name` and `dice` overrule what the text says. Raises a Refusal."""
    draft = _draft_of(text, dice.strip())
    if len(draft.rows) > MAX_ROWS:
        raise TableError(
            f"The table has {len(draft.rows):,} rows, and {MAX_ROWS:,} is the most. Split it up."
        )
    if not any(row.text for row in draft.rows):
        raise TableError("The rows have numbers but no text. Copy the table again, with its other columns.")
    _settle_open_ends(draft)
    _read_zero_as_top(draft)
    rows = [ImportedRow(span, row.text, row.place) for row in draft.rows for span in row.numbers.spans]
    rows.sort(key=lambda row: floor(row.span))
    spans = [row.span for row in rows]
    try:
        rolled = _stated(draft.formula) or dice_for(draft, spans)
    except TableError:
        _refuse(list(_faults(rows, [extent(spans)])))
        raise
    if rolled == parse("d66") and joined(spans) == [Span(1, 66)]:  # no digits, but a die of 66 sides
        rolled = die(66)
    _refuse(
        list(_faults(rows, _wanted(spans, rolled, is_modified=draft.is_modified))), f" The dice are {rolled}."
    )
    title = squeezed(" ".join(plain_lines(name or draft.name or fallback_name)))[:80]
    return ImportedTable(title, str(rolled), rows, [*draft.notes, *_notes(rows, rolled)], draft.left_out)


def _draft_of(text: str, formula: str) -> Draft:
    if len(text) > MAX_FILE_BYTES:
        raise TableError(f"That is more than {MAX_FILE_BYTES:,} characters. Give only the table.")
    if "\0" in text:
        raise TableError("This is not UTF-8 text. Save it again with UTF-8 as the encoding.")
    text = "\n".join(plain_lines(text))
    if is_export(unfenced := re.sub(r"(?m)^```.*", "", text)):
        return draft_from_export(unfenced, formula)
    if is_page(text):
        text = page_text(text)
    raw = plain_lines(text)
    if len(raw) > MAX_LINES or len(text) > MAX_TEXT:
        raise TableError(
            f"That is more than {MAX_LINES:,} lines or {MAX_TEXT:,} characters. Give only the table."
        )
    for number, line in enumerate(raw, 1):
        if len(line) > MAX_LINE:
            raise TableError(
                f"Line {number} is longer than {MAX_LINE:,} characters. Put each row on its own line."
            )
    return draft_from(lines_of(unquoted(raw)), formula)


def _stated(formula: str) -> Expression | None:
    try:
        return parse_named(formula) if formula.strip() else None
    except DiceError as error:
        raise TableError(f"The table's dice are of no use. {error}") from error


def _settle_open_ends(draft: Draft) -> None:
    """A row that ends "or worse" runs away from the other rows, whichever end of the table is the bad one."""

    def edge(span: Span) -> int:
        return span.low if span.low is not None else span.high or 0

    edges = [edge(span) for row in draft.rows for span in row.numbers.spans]
    for row in draft.rows:
        *closed, open_end = row.numbers.spans
        if row.numbers.either_way and edge(open_end) == min(edges):
            row.numbers = Numbers((*closed, Span(None, edge(open_end))))
            draft.notes.append(f"{row.place.capitalize()} was read as {row.numbers.spans[-1]}.")


def _read_zero_as_top(draft: Draft) -> None:
    """The 0 on a d10, or the 00 on percentile dice, is their highest number."""
    whole = extent([span for row in draft.rows for span in row.numbers.spans])
    if whole not in (Span(0, 9), Span(0, 99), Span(0, 999)):
        return
    top = int(ceiling(whole)) + 1
    named = [dice for line in (*draft.preamble, draft.formula) for dice, _ in dice_named_in(line)]
    if any(dice.low == 0 for dice in named):
        return
    for row in draft.rows:
        if any(span.low == 0 for span in row.numbers.spans):
            rest = [left for span in row.numbers.spans for left in without(span, [Span(0, 0)])]
            row.numbers = Numbers(tuple(joined([*rest, Span(top, top)])))
            draft.notes.append(f"{row.place.capitalize()}: 0 was read as {top}.")


def _wanted(spans: Sequence[Span], dice: Expression, *, is_modified: bool) -> list[Span]:
    """The numbers that must have a row. A modifier can reach some that the dice alone do not."""
    reach, whole = totals(dice), extent(spans)
    if is_modified and ceiling(whole) - floor(whole) >= dice.high - dice.low and gaps(reach, [whole]):
        return [whole]  # the rows are all higher, or all lower, than the dice alone
    return reach if len(reach) > 1 else joined([*reach, whole])


def _faults(rows: Sequence[ImportedRow], wanted: Sequence[Span]) -> Iterator[str]:
    spans = [row.span for row in rows]
    for one, other, both in overlaps(spans):
        claimants = f"{_row_at(rows[one])} and {_row_at(rows[other])}"
        yield f"Overlap at {listed([both])}: {claimants}. Give each number one row."
    for gap in gaps(spans, wanted):
        below = [row for row in rows if ceiling(row.span) < floor(gap)]
        where = f"after {_row_at(below[-1])}" if below else f"before {_row_at(rows[0])}"
        yield f"Gap at {listed([gap])}: there is no row for it {where}. Add one, or widen that row."
    for row in rows:
        if len(row.text) > MAX_LINE:
            yield f"The row on {row.place} is longer than {MAX_LINE:,} characters. Shorten it."


def _row_at(row: ImportedRow) -> str:
    return f"row {row.span} ({row.place})"


def _refuse(faults: Sequence[str], more: str = "") -> None:
    if faults:
        unlisted = [f"There are {len(faults) - _MOST_FAULTS} more."] if len(faults) > _MOST_FAULTS else []
        raise TableError("\n".join([*faults[:_MOST_FAULTS], *unlisted]) + more) from None


def _notes(rows: Sequence[ImportedRow], dice: Expression) -> Iterator[str]:
    reach = totals(dice)
    if idle := [row for row in rows if not meets(row.span, reach)]:
        which = ", ".join(map(_row_at, idle[:_MOST_FAULTS])) + (
            " and more" if len(idle) > _MOST_FAULTS else ""
        )
        yield f"Without a modifier, {dice} cannot roll {which}."
    for row in rows:
        if not row.text:
            yield f"There is no text in {_row_at(row)}."
