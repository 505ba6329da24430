"""Boxes that hold two numbers: hit points with their maximum, "12/20", and AC both ways, "5 [14]"."""

import re
from typing import NamedTuple

from pydantic import JsonValue

from ..adapter import Setting
from . import sheet_values

MAXIMUM_OF = {"hp": "max_hp", "reason": "max_reason"}

_AC_SUMS = (19, 20)  # games differ on whether no armour is descending 9 or 10
_WORST_DESCENDING_AC = 12  # no armour, and DEX 3

_WHOLE = "[0-9]+(?:,[0-9]{3})*"
_SIGNED = rf"[-+−–]?{_WHOLE}"
_SLASH = r"\s*(?:[/\\|]|(?:out )?of\b)\s*"
_POOL = re.compile(rf"(?i)\s*{_SIGNED}{_SLASH}((?>{_WHOLE}))(?!\s*[-+*d/.])")
_FIRST_NUMBER = re.compile(rf"\s*{_SIGNED}(?:\.[0-9]+)?")
_STRAY_NUMBER = re.compile(rf"(?i){_SLASH}[^\s?]|\W*[0-9][\W0-9]*$")
_BOTH_WAYS = re.compile(rf"\s*({_SIGNED})\s*([\[(/])\s*({_SIGNED})\s*(?:[\])]|$)")


class _BothWays(NamedTuple):
    """Where a box has its AC in the sheet's own direction, and in the other."""

    own: tuple[int, int]
    other: tuple[int, int]
    total: int


def has_maximum(box: object) -> bool:
    return isinstance(box, str) and _POOL.match(box) is not None


def take(field: str, box: str, setting: Setting) -> str:
    """The part of a box that is this field's. Raises ValueError, which says what was wanted."""
    box = box[: sheet_values.MAX_TEXT]
    if field == "ac" and (both := _both_ways(box, setting)):
        return box[slice(*both.own)]
    if field in MAXIMUM_OF.values() and (pool := _POOL.match(box)):
        return pool[1]
    if field in MAXIMUM_OF:
        first = _POOL.match(box) or _FIRST_NUMBER.match(box)
        if first and _STRAY_NUMBER.match(box, first.end()):
            raise ValueError("one number, or a number and its maximum, such as 3/8")
    return box


def put(field: str, value: JsonValue, box: JsonValue, setting: Setting) -> JsonValue:
    """The box with this field's part changed."""
    if type(value) is int and isinstance(box, str):
        if field == "ac" and (both := _both_ways(box, setting)):
            return _put_both_ways(value, box, both, setting)
        if field in MAXIMUM_OF.values() and (pool := _POOL.match(box)):
            return _replaced(box, {pool.span(1): value})
    if field in MAXIMUM_OF.values() and has_maximum(box):  # and now it has none
        return re.split(_SLASH, str(box), flags=re.IGNORECASE)[0]
    return sheet_values.spell(value, box)


def _both_ways(box: str, setting: Setting) -> _BothWays | None:
    found = _BOTH_WAYS.match(box)
    if found is None:
        return None
    first, second = (int(str(sheet_values.read("ac", found[place]))) for place in (1, 3))
    if first + second not in _AC_SUMS:
        if found[2] == "[":
            raise ValueError("one number, or the same AC both ways, such as 7 [12]")
        return None  # with and without a shield, say
    if second < first <= _WORST_DESCENDING_AC:
        raise ValueError("one number here, since either of its two could be the descending one")
    way = setting.profile.ac
    descending = setting.ruleset.ac.descending if way == "ruleset" else way == "descending"
    own, other = (1, 3) if (first <= second) == descending else (3, 1)
    return _BothWays(found.span(own), found.span(other), first + second)


def _put_both_ways(ac: int, box: str, both: _BothWays, setting: Setting) -> JsonValue:
    """One number stands alone where two would not be read back as they were meant."""
    written = _replaced(box, {both.own: ac, both.other: both.total - ac})
    try:
        return written if take("ac", written, setting) == str(ac) else ac
    except ValueError:
        return ac


def _replaced(box: str, numbers: dict[tuple[int, int], int]) -> str:
    for (start, end), number in sorted(numbers.items(), reverse=True):
        box = f"{box[:start]}{number}{box[end:]}"
    return box
