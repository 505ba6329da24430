"""One line of a typed table, and the ways in which it might start a row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..numbers import Numbers, floor, read_numbers
from .markup import squeezed, unmarked

CELL = "cell"

_MAX_NUMBERS = 60  # characters, as in "1, 2, 3, 4, 5 and 8-10"
_BULLET = re.compile(r"\s*(?:[-*+•·▪◦●–—]\s+|#{1,6}\s+|[•·▪◦●])?")
_FOOTNOTE_MARK = r"(?:[*†‡§¹²³⁴⁵⁶⁷⁸⁹⁰%]+|\[\w\])"
_OPENER = re.compile(r"[(\[#]?")
_BEGINS_NUMBERS = re.compile(
    r"[^\w\s]{0,2}\s?[0-9½¾]|(?:up to|at \w+|under|below|over|above|\w+ than) -?[0-9]", re.I
)
MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_FULL_DATE = re.compile(
    rf"(?:\d\d? {MONTH},? |\d\d?[-./]\d\d?[-./])(?:19|20)\d\d\b|\d{{4}}-\d\d-\d\d", re.IGNORECASE
)
_SEPARATOR = re.compile(
    rf"""{_FOOTNOTE_MARK}?
    (?: (?P<alone> [\s.:)\]]* $ )
      | (?P<colon> [)\]]? \s* : \s* )
      | (?P<arrow> \s* (?:=>|->|[=→|;]) \s* )
      | (?P<bracket> \.?[)\]]\.? \s* )
      | (?P<dot> \.(?![0-9.]) \s* )
      | (?P<dash> \s* (?:--|[-–—―−]) \s+ | \s* (?:--|[-–—―−]) (?![0-9]) | — (?=[0-9]*[dD][0-9]) )
      | (?P<comma> , (?![0-9]) \s* )
      | (?P<space> \s+ )
      | (?P<glued> (?! [dD]% | [a-zA-Z][0-9] | (?:st|nd|rd|th)\b ) (?=[^\W\d_]|["“(]) )
    )""",
    re.VERBOSE,
)


class Start(NamedTuple):
    """`style` is what stands between the numbers and the text. A table's rows mostly agree on it."""

    numbers: Numbers
    style: str
    text: str

    @property
    def low(self) -> float:
        return floor(self.numbers.spans[0])

    @property
    def is_range(self) -> bool:
        return self.low != self.numbers.spans[-1].high

    @property
    def is_small(self) -> bool:
        return self.text[:1].islower()

    @property
    def is_bare(self) -> bool:
        """No mark says that the numbers are a row's."""
        return self.style in ("space", "glued")


@dataclass(frozen=True)
class Line:
    number: int
    text: str  # all of it, tidied
    starts: tuple[Start, ...] = ()  # the likeliest first
    indent: int = 0
    text_indent: int = 0  # of what follows the numbers
    apart: bool = False  # a heading or a remark, which cannot be the rest of a row

    def start_in(self, style: str) -> Start | None:
        return next((start for start in self.starts if start.style == style), None)

    @property
    def has_words(self) -> bool:
        return re.search(r"\w", self.text) is not None

    @property
    def is_number(self) -> bool:
        """And no more, as a page's number is."""
        return self.text.strip("-–— ").isdecimal()

    @property
    def is_rule(self) -> bool:
        return re.fullmatch(r"[-=_*~+|:—–─═ ]{3,}", self.text) is not None


def typed_line(number: int, raw: str) -> Line:
    text = unmarked(raw).rstrip()
    if re.fullmatch(r'"[0-9][^"]*"', text):  # a spreadsheet of one column
        text = text[1:-1]
    spaced = text.expandtabs(4)
    indent = len(spaced) - len(spaced.lstrip())
    bullet = _BULLET.match(text)
    starts = tuple(_starts(text[bullet.end() if bullet else 0 :]))
    first_word = starts[0].text.partition(" ")[0] if starts else ""
    text_indent = spaced.find(f" {first_word}", indent) + 1 if first_word else 0
    return Line(
        number, squeezed(text), starts, indent, text_indent, apart=re.match(r"#+ |```", text) is not None
    )


@lru_cache(maxsize=4096)
def numbers_in_cell(cell: str) -> Numbers | None:
    """Spreadsheets add to numbers: ="1-2" and '1-2 to keep them text, and 3.0 or 3E+00 where they did not."""
    if re.fullmatch(r"[0-9](\.[0-9]+)?E\+0[0-9]", cell, re.IGNORECASE):
        cell = str(float(cell))
    cell = re.sub(r"(?<=[0-9])\.0+$", "", cell.strip("'=\" ") if cell.startswith(("'", '="')) else cell)
    cell = re.sub(rf"^[(\[#]|\s*{_FOOTNOTE_MARK}?[.:)\]]*$", "", cell[: _MAX_NUMBERS + 1])
    lost_dash = re.fullmatch(r"([0-9]+) +([0-9]+)", cell)
    return read_numbers("-".join(lost_dash.groups()) if lost_dash else cell)


def _starts(text: str) -> Iterator[Start]:
    if not _BEGINS_NUMBERS.match(text) or _FULL_DATE.match(text):
        return
    opener = _OPENER.match(text)
    begin = opener.end() if opener else 0
    has_longer = False
    for end in range(min(len(text), _MAX_NUMBERS), begin, -1):
        typed, separator = text[begin:end], _SEPARATOR.match(text, end)
        if separator is None or separator.lastgroup is None or not _may_end(typed, separator.lastgroup):
            continue
        if numbers := read_numbers(typed):
            start = Start(numbers, separator.lastgroup, squeezed(text[separator.end() :]))
            if not (has_longer and start.is_bare):  # "4 or 5) Winded" is never a row 4, "or 5) Winded"
                yield start
            has_longer = True


def _may_end(typed: str, style: str) -> bool:
    """False where the last of what looks like numbers really belongs to the separator or the text."""
    if typed[-1] == " " or re.search(r"\t|[^\s,] {3,}[-+0-9]", typed):
        return False
    if typed[-1] in "-–—−":  # "2-: Dead" has an open end, and "2- Dead" has not
        return style == "colon"
    backwards = re.fullmatch(r"([0-9]+) +[-–—−] *([1-9][0-9]*)", typed)  # "5 - 2 teeth lost", "3 -1 to hit"
    return not (backwards and int(backwards[2]) <= int(backwards[1]) and style in ("space", "glued"))
