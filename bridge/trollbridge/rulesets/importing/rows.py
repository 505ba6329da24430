"""Gathers lines into rows, and sets aside what stands above and below the table."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ...rules.schema.tables import Span
from ..numbers import Numbers, floor, meets
from .dice import dice_named_in, is_heading
from .draft import Draft, DraftRow, TableError, quoted
from .lines import Line, Start
from .starts import Starts, row_starts, spans_of

_LONGEST_TITLE = 60
_SHORTEST_WRAP = 60  # characters in a line that an editor has wrapped
_LARGEST_COUNT = 20  # of teeth or rounds, at the start of a row's text
_REMARK = re.compile(r"[*†‡§¹²³#]|[(\[]\w[)\]]|(foot)?notes?\b|source\b|n\.?b\b", re.IGNORECASE)
_DICE_IN_BRACKETS = re.compile(r"\s*[(\[][0-9]*d[0-9%]+[)\]]", re.IGNORECASE)
_NOT_A_TITLE = re.compile(r"(roll|[0-9]*d[0-9%]+)\b|sep=|`|.* \| |.*[.!]$", re.IGNORECASE)


def draft_from(lines: Sequence[Line]) -> Draft:
    starts = row_starts(lines)
    if len(starts) < 2:
        raise TableError(
            "No table was found. It needs two rows or more, each on its own line and starting with "
            'its numbers, as in "3-5 Stunned".'
        )
    _refuse_second_table(lines, starts)
    first, end = min(starts), _end_of_last_row(lines, starts)
    draft = Draft(preamble=[line.text for line in lines[:first] if line.text and not line.is_rule])
    draft.name = _title_among(draft.preamble)
    for line in lines[:first]:
        if line.starts:
            draft.notes.append(f"Line {line.number} starts with a number, but is no row: {quoted(line.text)}")
    for place, following in pairwise([*starts, end]):
        draft.rows.append(_row(lines[place], starts[place], lines[place + 1 : following], draft))
    _leave_out(lines[end:], draft)
    _mend_lost_dashes(draft)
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
            is_second = place > last and not start.is_small and start.low != start.numbers.spans[-1].high
        if is_second:
            raise _second_table(above)


def _second_table(line: Line) -> TableError:
    return TableError(f"A second table starts at line {line.number}. Import one table at a time.")


def _end_of_last_row(lines: Sequence[Line], starts: Starts) -> int:
    """Where the notes under the table begin. With no blank line to tell, the other rows are the guide."""
    *others, last = starts
    rows_wrap = any(place + 1 not in starts and re.search(r"\w", lines[place + 1].text) for place in others)
    rows_are_sentences = all(_is_sentence(starts[place].text) for place in others)
    text = starts[last].text
    for place, line in enumerate(lines[last + 1 :], last + 1):
        if text:
            runs_on = line.text[:1].islower() or line.indent > lines[last].indent or text[-1] in ",;:"
            looks_wrapped = rows_are_sentences or len(text) >= _SHORTEST_WRAP or line.text[:1].isdigit()
            is_cut_short = looks_wrapped and not _is_sentence(text)
            is_footnote = line.starts and not line.starts[0].is_bare and not runs_on
            is_apart = not line.text or line.apart or line.is_rule or _REMARK.match(line.text)
            if is_apart or is_footnote or not (runs_on or rows_wrap or is_cut_short):
                return place
        text = line.text
    return len(lines)


def _is_sentence(text: str) -> bool:
    return text.endswith((".", "!", "?"))


def _row(line: Line, start: Start, rest: Sequence[Line], draft: Draft) -> DraftRow:
    texts = [start.text]
    for more in rest:
        if more.is_rule or more.text in draft.preamble[-1:]:  # a long table repeats its header
            continue
        if more.apart:
            _leave_out([more], draft)
            continue
        texts.append(more.text)
        if more.starts:
            draft.notes.append(
                f"Line {more.number} starts with a number, but was read as more of line {line.number}."
            )
    return DraftRow(f"line {line.number}", start.numbers, " ".join(filter(None, texts)))


def _leave_out(lines: Sequence[Line], draft: Draft) -> None:
    if worded := [line for line in lines if re.search(r"\w", line.text)]:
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


def _title_among(preamble: Sequence[str]) -> str:
    for line in preamble:
        title = _DICE_IN_BRACKETS.sub("", line).strip("#:* ")
        is_instruction = line.endswith(":") and dice_named_in(line)
        if 1 < len(title) <= _LONGEST_TITLE and not is_instruction and not _NOT_A_TITLE.match(line):
            return title
    return ""
