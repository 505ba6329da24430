"""Picks out the lines that start rows. Titles, wrapped text and footnotes can start with numbers too."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest

from ...rules.schema.tables import Span
from ..numbers import ceiling, extent, gaps, joined, meets
from .dice import announced_dice
from .lines import CELL, Line, Start

Starts = dict[int, Start]
"""By their places among the lines."""

_COUNTED_THINGS = re.compile(r"[0-9]*d[0-9]+ [a-z]")  # "1d4 teeth", which is no heading
_NOTES_HEADING = re.compile(r"\W*(foot|end)?notes?\W*", re.IGNORECASE)


def row_starts(lines: Sequence[Line]) -> Starts:
    numbered = {place: line for place, line in enumerate(_above_footnotes(lines)) if line.starts}
    numbered = _without_byline(lines, numbered)
    if not numbered:
        return {}
    numbered = _without_indented(numbered)
    style = _style_of_rows(numbered.values())
    starts = {place: start for place, line in numbered.items() if (start := line.start_in(style))}
    for place in _wrapped(numbered, starts) | _title(lines, starts):
        del numbered[place]
        starts.pop(place, None)
    _admit_strays(numbered, starts)
    for place in _page_numbers(lines, starts):
        del starts[place]
    return dict(sorted(starts.items()))


def spans_of(starts: Iterable[Start]) -> list[Span]:
    return [span for start in starts for span in start.numbers.spans]


def _above_footnotes(lines: Sequence[Line]) -> Sequence[Line]:
    """Numbered notes begin again from 1, under a heading or a line across the page."""
    lows: list[float] = []
    mark = None
    for place, line in enumerate(lines):
        if line.is_rule or _NOTES_HEADING.fullmatch(line.text):
            mark = place
        elif line.starts:
            has_risen = len(lows) > 1 and lows[-1] > lows[0]
            if mark is not None and has_risen and line.starts[0].low == 1:
                return lines[:mark]
            lows.append(line.starts[0].low)
            mark = None
    return lines


def _without_byline(lines: Sequence[Line], numbered: dict[int, Line]) -> dict[int, Line]:
    """A date or a chapter's number may stand above the heading that names the dice."""
    if len(numbered) < 3:
        return numbered
    (first, byline), (second, top), *_ = numbered.items()
    rest = {place: line for place, line in numbered.items() if place != first}
    between = [line.text for line in lines[first + 1 : second] if not _COUNTED_THINGS.match(line.text)]
    start = byline.starts[0]
    is_taken = meets(start.numbers.spans[0], spans_of(line.starts[0] for line in rest.values()))
    is_row = start.is_range or (any_adjoin([start, top.starts[0]]) and not is_taken)
    return rest if announced_dice(between) and start.low >= top.starts[0].low and not is_row else numbered


def _without_indented(numbered: dict[int, Line]) -> dict[int, Line]:
    """A list that counts from 1, or a line that starts under a row's text, belongs to that row."""
    kept: dict[int, Line] = {}
    row, in_list = None, False
    for (place, line), following in zip_longest(numbered.items(), list(numbered.values())[1:]):
        is_indented = row is not None and line.indent >= row.indent + 2
        # A falling table's own last row is a 1 too, and is indented if the numbers are aligned right.
        opens_list = line.starts[0].low == 1 and following is not None and following.indent == line.indent
        in_list = is_indented and (in_list or opens_list)
        hangs = row is not None and 0 < row.text_indent <= line.indent and line.starts[0].is_bare
        if not in_list and not hangs:
            kept[place] = row = line
    return kept


def _style_of_rows(numbered: Iterable[Line]) -> str:
    """The first style in which one line's numbers follow on from another's. Footnotes come too late."""
    by_style: dict[str, list[Start]] = {}
    for line in numbered:
        by_style.setdefault(line.starts[0].style, []).append(line.starts[0])
    if CELL in by_style:
        return CELL
    chains = [style for style, starts in by_style.items() if any_adjoin(starts)]
    return chains[0] if chains else max(by_style, key=lambda style: (style != "alone", len(by_style[style])))


def any_adjoin(starts: Iterable[Start]) -> bool:
    spans = spans_of(starts)
    return len(joined(spans)) < len(spans)


def _wrapped(numbered: dict[int, Line], starts: Starts) -> set[int]:
    """Lines such as "2 teeth." under "You lose", in a table whose rows start with capitals."""
    if 2 * sum(start.is_small for start in starts.values()) > len(starts):
        return set()
    doubtful = {
        place for place, line in numbered.items() if line.starts[0].is_small and line.starts[0].is_bare
    }
    covered = joined(spans_of(start for place, start in starts.items() if place not in doubtful))
    for place in sorted(doubtful & starts.keys()):
        spans = starts[place].numbers.spans
        grown = joined([*covered, *spans])
        if gaps(covered, spans) and len(grown) <= len(covered):  # it is needed as a row
            doubtful.remove(place)
            covered = grown
    return doubtful


def _title(lines: Sequence[Line], starts: Starts) -> set[int]:
    """Such as "20 Grisly Wounds", at the top of a table that ends with a row 20."""
    if len(starts) < 4:
        return set()
    (place, title), (_, second), *_, (_, last) = starts.items()
    is_top = not any(line.text for line in lines[:place])
    counts_rows = second.low < title.low == ceiling(last.numbers.spans[-1])
    return {place} if title.is_bare and is_top and counts_rows else set()


def _page_numbers(lines: Sequence[Line], starts: Starts) -> list[int]:
    """A number alone, with no text under it, among rows that have theirs beside them."""
    alone = [place for place in starts if lines[place].is_number]
    if 2 * len(alone) >= len(starts):
        return []
    ends = [place for place in alone if place in (min(starts), max(starts))]
    return [
        place
        for place in ends
        if place + 1 in starts or not any(line.has_words for line in lines[place + 1 : place + 3])
    ]


def _admit_strays(numbered: dict[int, Line], starts: Starts) -> None:
    """A line in another style is a row too, if its numbers go with those of the row beside it."""
    places = list(numbered)
    covered = joined(spans_of(starts.values()))
    for row, place in (*pairwise(places), *pairwise(reversed(places))):
        if row not in starts or place in starts:
            continue
        for start in numbered[place].starts:
            if any_adjoin([starts[row], start]) and gaps(covered, start.numbers.spans):
                starts[place] = start
                covered = joined([*covered, *start.numbers.spans])
                break
    # So is one that fills the gap between the rows above and below it, whatever else stands there.
    for above, below in pairwise(sorted(starts)):
        gap = tuple(gaps(covered, [extent(spans_of([starts[above], starts[below]]))]))
        inside = (place for place in range(above + 1, below) if place in numbered)
        if fits := [
            (at, start)
            for at in inside
            for start in numbered[at].starts
            if start.numbers.spans == gap and not start.is_small
        ]:
            starts.update(fits[:1])
    # One that repeats its neighbour's number is taken for a row, so that the overlap is reported.
    for before, place, after in zip(places, places[1:], [*places[2:], None], strict=False):
        start = numbered[place].starts[0]
        is_alone = before in starts and (after in starts if after else place == before + 1)
        beside = spans_of(starts[row] for row in (before, after) if row is not None and row in starts)
        if is_alone and start.text and not start.is_small and meets(start.numbers.spans[0], beside):
            starts.setdefault(place, start)
