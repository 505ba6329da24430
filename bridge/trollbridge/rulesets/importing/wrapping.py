"""Tells the lines that go on with a row from the headings, page numbers and prose that stand among rows."""

import re
from collections.abc import Sequence
from itertools import pairwise

from .dice import dice_named_in
from .lines import Line
from .starts import Starts

_NARROWEST_COLUMN = 24  # characters; a shorter line did not end for want of room
_WIDE_COLUMN = 60
_LONGEST_SUBHEADING = 5  # words
_REMARK = re.compile(
    r"[*†‡§¹²³#]|[(\[]\w[)\]]|((foot)?notes?|source|n\.?b|proceed to|continued|(table|page) [0-9]+)\b",
    re.IGNORECASE,
)
_UNFINISHED = re.compile(
    r"([,;:&/+–—-]|\([^()]*|\b(an?|the|of|and|or|to|in|on|at|by|for|with|from|is|are|your|see))$"
)


class Wrapping:
    """How a table's rows run over several lines, if they do."""

    def __init__(self, lines: Sequence[Line], starts: Starts) -> None:
        self._lines, self._starts = lines, starts
        first, last = min(starts), max(starts)
        self._width = max(len(line.text) for line in lines[first : last + 1])
        above = [line for line in lines[:first] if line.has_words]
        self._opens_with_subheading = (
            len(above) > 1 and bool(dice_named_in(above[-2].text)) and _is_short(above[-1])
        )
        rows = [
            [at for at in range(place + 1, following) if lines[at].has_words and not lines[at].apart]
            for place, following in pairwise(starts)
        ]
        self._rows_wrap = any(self._is_unfinished(at) for row in rows for at in row)
        # Such as a name on one line, and what it does on the next.
        with_parts = sum(not all(map(self._runs_on, row)) for row in rows)
        self._rows_have_parts = 2 * (with_parts - self._opens_with_subheading) > len(rows)
        self._rows_are_sentences = all(
            _is_sentence(lines[row[-1] if row else place].text)
            for place, row in zip(starts, rows, strict=False)
        )

    def stands_apart(self, place: int) -> bool:
        """Whether a line between two rows is no part of the upper one."""
        line = self._lines[place]
        if line.apart:
            return True
        if self._runs_on(place):
            return False
        if line.is_number:
            return True
        if self._rows_have_parts or not _is_phrase(line):
            return False
        following = next(at for at in range(place + 1, len(self._lines)) if self._lines[at].has_words)
        is_marked = self._opens_with_subheading or line.text.isupper() or line.text.endswith(":")
        return following in self._starts and ((is_marked and _is_short(line)) or not self._lacked_room(place))

    def is_in_doubt(self, place: int) -> bool:
        return not (self._rows_have_parts or self._runs_on(place) or self._lacked_room(place))

    def end(self) -> int:
        """Where the last row stops. With no blank line to tell, the other rows are the guide."""
        last = max(self._starts)
        below = range(last + 1, len(self._lines))
        return next((place for place in below if not self._goes_on_last(place)), len(self._lines))

    def _goes_on_last(self, place: int) -> bool:
        line, above = self._lines[place], self._text_above(place)
        if not above:
            return True
        if not line.text or line.apart or line.is_rule or _REMARK.match(line.text):
            return False
        if self._runs_on(place):
            return True
        if line.is_number or (line.starts and not line.starts[0].is_bare):  # a page's, or a footnote's
            return False
        is_cut_short = not _is_sentence(above) and len(above) >= (
            _NARROWEST_COLUMN if self._rows_are_sentences else _WIDE_COLUMN
        )
        is_wrapped = self._rows_wrap and self._lacked_room(place) and not above.endswith(")")
        return self._rows_have_parts or is_wrapped or (is_cut_short and not above.endswith(")"))

    def _runs_on(self, place: int) -> bool:
        """The words or the indent leave no doubt."""
        row = max(start for start in self._starts if start < place)
        return self._lines[place].indent > self._lines[row].indent or self._is_unfinished(place)

    def _is_unfinished(self, place: int) -> bool:
        line, above = self._lines[place], self._text_above(place)
        if not above or line.text[:1].islower() or _UNFINISHED.search(above[-200:]):
            return True
        starts_with_count = re.match(r"[-+(]?[0-9]\S* +[a-z]|[0-9]+d[0-9]|\(", line.text)
        return bool(starts_with_count) and not _is_sentence(above)

    def _lacked_room(self, place: int) -> bool:
        """The line's first word would not have fitted on the line above."""
        above, word = self._lines[place - 1].text, self._lines[place].text.partition(" ")[0]
        return len(above) >= _NARROWEST_COLUMN and len(above) + 1 + len(word) > self._width

    def _text_above(self, place: int) -> str:
        """The row's last words before this line."""
        at = next(at for at in range(place - 1, -1, -1) if at in self._starts or self._lines[at].text)
        return self._starts[at].text if at in self._starts else self._lines[at].text


def _is_sentence(text: str) -> bool:
    return text.rstrip("\"'”’)").endswith((".", "!", "?"))


def _is_phrase(line: Line) -> bool:
    return line.text[0].isupper() and not _is_sentence(line.text)


def _is_short(line: Line) -> bool:
    return _is_phrase(line) and len(line.text.split()) <= _LONGEST_SUBHEADING
