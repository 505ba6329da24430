"""Gathers lines into rows, and sets aside what stands above and below the table."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ...rules.schema.tables import Span
from ..numbers import Numbers, floor, meets
from .beside import part_columns, refuse_grid
from .dice import dice_named_in, is_heading
from .draft import Draft, DraftRow, TableError, quoted
from .lines import CELL, MONTH, Line
from .numbering import numbered_list, share_out_by_weight
from .starts import Starts, row_starts, spans_of
from .wrapping import Wrapping

_LONGEST_TITLE = 60
_LARGEST_COUNT = 20  # of teeth or rounds, at the start of a row's text
_DICE_IN_BRACKETS = re.compile(r"\s*[(\[][0-9]*d[0-9%]+[)\]]", re.IGNORECASE)
_DATED = re.compile(rf"(?:\b{MONTH} (?:[0-9]+, )?|[0-9][-./][0-9]+[-./])(?:19|20)[0-9][0-9]", re.IGNORECASE)
_DICE_THEN_TITLE = re.compile(
    r"[0-9]*d[0-9%]+[ :|–—-]+(?!(?:result|effect|roll|table|outcome)s?$)(?P<title>[^\W\d][^|]{1,58}[^|.!])",
    re.IGNORECASE,
)
_NOT_A_TITLE = re.compile(r"(roll|[0-9]*d[0-9%]+)\b|sep=|`|.* \| |.*[.!]$", re.IGNORECASE)


def draft_from(lines: Sequence[Line], formula: str) -> Draft:
    refuse_grid(lines)
    listed = numbered_list(lines, formula)
    lines = listed or lines
    starts = row_starts(lines)
    if len(starts) < 2:
        raise TableError(
            "No table was found. It needs two rows or more, each on its own line and starting with "
            'its numbers, as in "3-5 Stunned". If a list has lost its numbers, put its die above it: "d6".'
        )
    _refuse_second_table(lines, starts)
    first, wrapping = min(starts), Wrapping(lines, starts)
    end = wrapping.end()
    preamble = [line.text for line in lines[:first] if line.text and not line.is_rule]
    draft = Draft(formula=formula, preamble=preamble)
    if listed:
        draft.notes.append("The rows have no numbers, so they were counted from 1.")
    draft.name = _title_among(
        [line.text for line in lines[:first] if line.has_words and not _is_byline(line)]
    )
    for line in lines[:first]:
        if line.starts:
            draft.notes.append(f"Line {line.number} starts with a number, but is no row: {quoted(line.text)}")
    for place, following in pairwise([*starts, end]):
        more = _rest_of_row(lines, range(place + 1, following), wrapping, draft, is_last=following == end)
        text = " ".join(filter(None, [starts[place].text, *more]))
        draft.rows.append(DraftRow(f"line {lines[place].number}", starts[place].numbers, text, bool(more)))
    _leave_out(lines[end:], draft)
    share_out_by_weight(draft)
    if starts[first].style != CELL:
        _mend_lost_dashes(draft)
        part_columns(draft)
    return draft


def _refuse_second_table(lines: Sequence[Line], starts: Starts) -> None:
    """It shows as dice over numbers that have been used already, or as ranges outside the table."""
    first, last = min(starts), max(starts)
    above_table = [line.starts[0] for line in lines[:first] if line.starts]
    if len(above_table) > 2 and any(span.low != span.high for span in spans_of(above_table)):
        raise _second_table(lines[first])
    worded = [
        (place, line) for place, line in enumerate(lines) if place > first and line.text and not line.is_rule
    ]
    for (_, above), (place, line) in pairwise(worded):
        if not line.starts or above.starts or not (place in starts or place > last):
            continue
        start = line.starts[0]
        if is_heading(above.text) and dice_named_in(above.text):
            earlier = spans_of(each for at, each in starts.items() if at < place)
            is_second = meets(start.numbers.spans[0], earlier[:-1])
        else:
            is_second = place > last and not start.is_small and start.is_range
        if is_second:
            raise _second_table(above)


def _second_table(line: Line) -> TableError:
    return TableError(f"A second table starts at line {line.number}. Import one table at a time.")


def _rest_of_row(
    lines: Sequence[Line], places: range, wrapping: Wrapping, draft: Draft, *, is_last: bool
) -> list[str]:
    texts = []
    for place in places:
        line = lines[place]
        if (
            not line.text or line.is_rule or line.text in draft.preamble[-1:]
        ):  # a long table repeats its header
            continue
        if not is_last and wrapping.stands_apart(place):
            _leave_out([line], draft)
            continue
        texts.append(line.text)
        row = f"was read as more of line {lines[places.start - 1].number}"
        if line.starts:
            draft.notes.append(f"Line {line.number} starts with a number, but {row}.")
        elif wrapping.is_in_doubt(place):
            draft.notes.append(f"Line {line.number} {row}: {quoted(line.text)}")
    return texts


def _leave_out(lines: Sequence[Line], draft: Draft) -> None:
    if worded := [line for line in lines if line.has_words]:
        first, last = worded[0], worded[-1]
        which = f"Line {first.number} is" if first is last else f"Lines {first.number} to {last.number} are"
        draft.notes.append(f"{which} not part of any row: {quoted(first.text)}")
        draft.left_out += [line.text for line in worded]


def _mend_lost_dashes(draft: Draft) -> None:
    """The row "233 247 Maimed" is a range if the next starts at 248, but "1 2 ribs" is not."""
    ranges = [_with_dash(row) for row in draft.rows]
    meets_next = [
        span is not None and span.high == floor(following.numbers.spans[0]) - 1
        for span, following in zip(ranges, draft.rows[1:], strict=False)
    ]
    in_two_columns = all(ranges) and all(meets_next)
    for row, span, fits in zip(draft.rows, ranges, [*meets_next, sum(meets_next) > 1], strict=True):
        text = row.text.partition(" ")[2]
        if span and (in_two_columns or (fits and (text[0].isupper() or floor(span) > _LARGEST_COUNT))):
            row.numbers, row.text = Numbers((span,)), text
            draft.notes.append(f'{row.place.capitalize()}: "{span.low} {span.high}" was read as {span}.')


def _with_dash(row: DraftRow) -> Span | None:
    second = re.match(r"[0-9]{1,9}(?= .)", row.text)
    (low, high), *others = row.numbers.spans
    if second is None or others or low is None or low != high or int(second[0]) < low:
        return None
    return Span(low, int(second[0]))


def _is_byline(line: Line) -> bool:
    """Such as "Tuesday, 14 March 2017" or "12 comments"."""
    return _DATED.search(line.text) is not None or any(start.is_small for start in line.starts)


def _title_among(preamble: Sequence[str]) -> str:
    for line in preamble:
        title = _DICE_IN_BRACKETS.sub("", line).strip("#:* ")
        if headed := _DICE_THEN_TITLE.fullmatch(title):
            return headed["title"]
        is_instruction = line.endswith(":") and dice_named_in(line)
        if 1 < len(title) <= _LONGEST_TITLE and not is_instruction and not _NOT_A_TITLE.match(line):
            return title
    return ""
