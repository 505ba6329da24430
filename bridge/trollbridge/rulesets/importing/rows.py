"""Tells which lines start rows, which carry them on, and which stand above or below the table."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ..numbers import Numbers, between, ceiling, extent, floor, gaps, joined
from .dice import dice_named_in
from .draft import Draft, DraftRow, TableError, quoted
from .lines import CELL, Line, Start

_VOTERS = 7  # the first lines with numbers settle the style, so that footnotes cannot outvote the rows
_HEADING_LENGTH = 80
_NOTES_HEADING = re.compile(r"\W*(foot|end)?notes?\W*", re.IGNORECASE)
_REMARK = re.compile(r"[*†‡§¹²³#]|[(\[]\w[)\]]|(foot)?notes?\b|source\b|n\.?b\b", re.IGNORECASE)


def draft_from(lines: Sequence[Line]) -> Draft:
    starts = _row_starts(lines[: _start_of_footnotes(lines)])
    if len(starts) < 2:
        raise TableError(
            'No table was found. It needs two rows or more, each on its own line and starting with its numbers, as in "3-5 Stunned".'
        )
    first, last = min(starts), max(starts)
    draft = Draft(preamble=[line.text for line in lines[:first] if line.text and not line.is_rule])
    draft.name = _title(draft.preamble)
    for place, following in pairwise([*sorted(starts), _end_of_row(lines, starts)]):
        draft.rows.append(_row(lines[place], starts[place], lines[place + 1 : following], draft))
    _leave_out(lines[_end_of_row(lines, starts) :], draft)
    for line in lines[:first]:
        if line.starts:
            draft.notes.append(
                f"Line {line.number} starts with a number, but is not a row: {quoted(line.text)}"
            )
    _refuse_second_table(lines[first + 1 :], [lines[place] for place in starts if place <= last])
    _mend_lost_dashes(draft)
    return draft


def _start_of_footnotes(lines: Sequence[Line]) -> int:
    """Numbered notes begin again from 1, under a line across the page or a heading."""
    seen: list[Start] = []
    marked = None
    for place, line in enumerate(lines):
        if line.is_rule or _NOTES_HEADING.fullmatch(line.text):
            marked = place
        elif line.starts:
            low = floor(line.starts[0].numbers.spans[0])
            if (
                marked is not None
                and len(seen) > 2
                and low == 1
                and floor(seen[-1].numbers.spans[0]) > floor(seen[0].numbers.spans[0])
            ):
                return marked
            seen.append(line.starts[0])
            marked = None
    return len(lines)


def _row_starts(lines: Sequence[Line]) -> dict[int, Start]:
    """By their places among the lines."""
    numbered = {place: line for place, line in enumerate(lines) if line.starts}
    if not numbered:
        return {}
    style = _style(list(numbered.values()))
    in_style = {place: start for place, line in numbered.items() if (start := _in_style(line, style))}
    capitals = sum(not _is_small(start.text) for start in in_style.values())
    if 2 * capitals > len(in_style):
        numbered = {
            place: line for place, line in numbered.items() if not _is_wrapped(lines, place, in_style)
        }
    numbered = _without_sublists(numbered, in_style)
    starts = {place: in_style[place] for place in numbered if place in in_style}
    _drop_title(lines, starts)
    _admit_strays(numbered, starts)
    return starts


def _style(numbered: Sequence[Line]) -> str:
    if any(line.starts[0].style == CELL for line in numbered):
        return CELL
    margin = min(line.indent for line in numbered)
    votes: Counter[str] = Counter()
    voters = [line for line in numbered if line.indent < margin + 2 or line.indent <= numbered[0].indent]
    for line in voters[:_VOTERS]:
        votes[line.starts[0].style] += 1
    first = voters[0].starts[0].style
    # A list within a row can outvote the rows, but it numbers itself afresh, as they do not.
    spans = [line.starts[0].numbers.spans for line in voters if line.starts[0].style == first]
    if first not in ("space", "glued", "alone") and len(set(spans)) == len(spans) > 2:
        return first
    return votes.most_common(1)[0][0]


def _in_style(line: Line, style: str) -> Start | None:
    return next((start for start in line.starts if start.style == style), None)


def _is_small(text: str) -> bool:
    return text[:1].islower()


def _is_wrapped(lines: Sequence[Line], place: int, in_style: dict[int, Start]) -> bool:
    """As "2 teeth." is, under "You lose", in a table whose rows start with capitals."""
    start = lines[place].starts[0]
    if start.style not in ("space", "glued") or not _is_small(start.text):
        return False
    if place not in in_style:
        return True
    others = [span for at, other in in_style.items() if at != place for span in other.numbers.spans]
    return not gaps(others, start.numbers.spans) or len(joined([*others, *start.numbers.spans])) > len(
        joined(others)
    )


def _without_sublists(numbered: dict[int, Line], in_style: dict[int, Start]) -> dict[int, Line]:
    """An indented list that starts at 1 belongs to the row above it."""
    kept: dict[int, Line] = {}
    above, in_list = None, False
    for place, line in numbered.items():
        indented = above is not None and line.indent >= above.indent + 2
        in_list = indented and (in_list or floor(line.starts[0].numbers.spans[0]) == 1)
        if not in_list:
            kept[place] = line
            above = line if place in in_style else above
    return kept


def _drop_title(lines: Sequence[Line], starts: dict[int, Start]) -> None:
    """Such as "20 Grisly Wounds", above a table that has a row 20 of its own."""
    if len(starts) < 4:
        return
    first, second, *rest = sorted(starts)
    title = starts[first]
    is_top = not any(line.text for line in lines[:first])
    rises = floor(starts[second].numbers.spans[0]) < floor(starts[rest[0]].numbers.spans[0])
    counts_rows = floor(title.numbers.spans[0]) == ceiling(starts[rest[-1]].numbers.spans[-1])
    if title.style == "space" and is_top and rises and counts_rows:
        del starts[first]


def _admit_strays(numbered: dict[int, Line], starts: dict[int, Start]) -> None:
    """A line in another style is a row too, if it brings new numbers that adjoin its neighbour's."""
    places = list(numbered)
    covered = joined(span for start in starts.values() for span in start.numbers.spans)
    for row, place in (*pairwise(places), *pairwise(reversed(places))):
        if row not in starts or place in starts:
            continue
        for start in numbered[place].starts:
            both = [*starts[row].numbers.spans, *start.numbers.spans]
            adjoins = len(joined(both)) < len(both)
            if adjoins and gaps(covered, start.numbers.spans):
                starts[place] = start
                covered = joined([*covered, *start.numbers.spans])
                break


def _end_of_row(lines: Sequence[Line], starts: dict[int, Start]) -> int:
    """Where the last row stops, and the notes under the table begin."""
    last = max(starts)
    others_wrap = any(
        lines[place + 1].text and not lines[place + 1].is_rule and place + 1 not in starts
        for place in starts
        if place != last
    )
    text = starts[last].text
    for place, line in enumerate(lines[last + 1 :], last + 1):
        if not text:
            text = line.text
            continue
        runs_on = _is_small(line.text) or line.indent > lines[last].indent or text[-1] in ",;:"
        is_remark = line.apart or line.is_rule or _REMARK.match(line.text)
        is_footnote = line.starts and line.starts[0].style not in ("space", "glued") and not runs_on
        is_unfinished = text[-1] not in ".!?" and all(
            starts[at].text[-1:] in ".!?" for at in starts if at != last
        )
        if not line.text or is_remark or is_footnote or not (runs_on or others_wrap or is_unfinished):
            return place
        text = line.text
    return len(lines)


def _row(line: Line, start: Start, rest: Sequence[Line], draft: Draft) -> DraftRow:
    texts = [start.text]
    for more in rest:
        if more.is_rule or not more.text or more.text in draft.preamble[-1:]:
            continue
        if more.apart:
            _leave_out([more], draft)
            continue
        texts.append(more.text)
        if more.starts:
            draft.notes.append(
                f"Line {more.number} starts with a number, but was read as more of the row on line {line.number}."
            )
    return DraftRow(f"line {line.number}", start.numbers, " ".join(filter(None, texts)))


def _leave_out(lines: Sequence[Line], draft: Draft) -> None:
    worded = [line for line in lines if re.search(r"\w", line.text)]
    if worded:
        first, last = worded[0], worded[-1]
        which = f"Line {first.number} is" if first is last else f"Lines {first.number} to {last.number} are"
        draft.notes.append(f"{which} not part of any row: {quoted(first.text)}")
        draft.left_out += [line.text for line in worded]


def _refuse_second_table(lines: Sequence[Line], rows: Sequence[Line]) -> None:
    """Dice over numbers that start again from the bottom are the head of another table."""
    lowest = min(floor(span) for row in rows[:1] for span in row.starts[0].numbers.spans)
    worded = [line for line in lines if line.text and not line.is_rule]
    for heading, row in pairwise(worded):
        dice = dice_named_in(heading.text) if len(heading.text) <= _HEADING_LENGTH else []
        if not dice or heading.starts or not row.starts or row.indent > rows[0].indent + 1:
            continue
        is_row_style = any(row is each for each in rows) or row.number > rows[-1].number
        if (
            is_row_style
            and floor(row.starts[0].numbers.spans[0]) <= max(min(lowest, 3), dice[0].dice.low)
            and _restarts(row, rows)
        ):
            raise TableError(f"A second table starts at line {heading.number}. Import one table at a time.")


def _restarts(row: Line, rows: Sequence[Line]) -> bool:
    earlier = [span for each in rows if each.number < row.number for span in each.starts[0].numbers.spans]
    return len(earlier) > 1 and floor(row.starts[0].numbers.spans[0]) <= floor(extent(earlier)) + 2 < ceiling(
        extent(earlier)
    )


def _mend_lost_dashes(draft: Draft) -> None:
    """ "233 247 Maimed" is a range, if the next row starts at 248."""
    for row, following in pairwise(draft.rows):
        lost = re.fullmatch(r"([0-9]{1,9}) (.+)", row.text)
        low, high = row.numbers.spans[-1]
        if (
            lost
            and low is not None
            and low == high
            and low < int(lost[1]) == floor(following.numbers.spans[0]) - 1
        ):
            row.numbers, row.text = Numbers((*row.numbers.spans[:-1], between(low, int(lost[1])))), lost[2]
            draft.notes.append(f'{row.place.capitalize()}: "{low} {lost[1]}" was read as {low}-{lost[1]}.')


def _title(preamble: Sequence[str]) -> str:
    for line in preamble:
        title = line.strip("#:* ")
        is_header = (
            " | " in line
            or re.match(r"(roll|[0-9]*d[0-9%]+)\b", line, re.I)
            or line.startswith(("sep=", "`"))
        )
        is_sentence = line.endswith((".", "!")) or (line.endswith(":") and dice_named_in(line))
        if 1 < len(title) <= 60 and not is_header and not is_sentence:
            return title
    return ""
