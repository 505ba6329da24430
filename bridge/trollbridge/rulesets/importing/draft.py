"""What a reader has made of a table, before its dice are settled and its numbers checked."""

from dataclasses import dataclass, field

from ...errors import Refusal
from ..numbers import Numbers

MAX_COLUMNS = 50


class TableError(Refusal):
    """A table that cannot be read, or that could be read in two ways."""


@dataclass
class DraftRow:
    place: str  # "line 7"
    numbers: Numbers
    text: str
    wraps: bool = False  # over several lines


@dataclass
class Draft:
    rows: list[DraftRow] = field(default_factory=list)
    name: str = ""
    formula: str = ""  # dice that the GM or an export has stated
    is_modified: bool = False  # something is added to the dice, so the rows may lie higher or lower
    preamble: list[str] = field(default_factory=list)  # the lines above the rows, which may name the dice
    left_out: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:40].rstrip()}…"'
