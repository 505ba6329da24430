"""Types of damage as a stat block writes them: "fire, cold; slashing unless magical", or "2d6 fire"."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Annotated, Final, Literal, NamedTuple, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from .model import DiceText, Map

ALL: Final = "all"  # stands for any damage, even of no type

Metal = Literal["plain", "silvered", "adamantine"]
Bypass = Literal["magical", "silvered", "adamantine"]

_BYPASSES = frozenset(get_args(Bypass))
_TYPE = r"[^\W\d_][\w-]*"
_BETWEEN = re.compile(r"\s*,\s*(?:and |or )?|\s+(?:and|or)\s+")
_FROM_NONMAGICAL = re.compile(
    r" (?:damage )?from non-?magical (?:attacks|weapons)"
    r"(?: (?:that aren['’]t|not made with) (\w+)(?: weapons)?)?$"
)


class Guard(NamedTuple):
    """Some types that a token resists, is immune to or is vulnerable to."""

    types: tuple[str, ...]
    unless: tuple[str, ...]  # what gets past it
    change: int = 0  # added to such damage


@lru_cache(maxsize=1024)
def read_guards(text: str | None) -> tuple[Guard, ...]:
    groups = map(_tidied, (text or "").split(";"))
    return tuple(_read_guard(group) for group in groups if group not in ("", "none"))


def _read_guard(group: str) -> Guard:
    group = _FROM_NONMAGICAL.sub(lambda found: f" unless magical, {found[1] or 'magical'}", group)
    types, _, unless = group.partition(" unless ")
    types, *change = re.split(r" ?([-+][0-9]{1,6})$", types)
    guard = Guard(_words(types), _words(unless), int(change[0]) if change else 0)
    if not all(re.fullmatch(_TYPE, name) for name in guard.types) or set(guard.unless) - _BYPASSES:
        raise ValueError('it must be written like "fire, cold; slashing unless magical or silvered"')
    return guard


def _tidied(text: str) -> str:
    return " ".join(text.lower().split()).strip(",.")


def _words(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, _BETWEEN.split(text))))


def guards_against(guards: str | None, damage_type: str | None, qualities: Collection[str]) -> list[Guard]:
    """`qualities` are those of the blow: "magical", and the weapon's metal."""
    return [
        guard
        for guard in read_guards(guards)
        if (ALL in guard.types or damage_type in guard.types) and set(guard.unless).isdisjoint(qualities)
    ]


def types_in(guards: str | None) -> list[str]:
    return [name for guard in read_guards(guards) for name in guard.types if name != ALL]


def _guards(text: str) -> str:
    read_guards(text)
    return text


def spell_dice_by_type(dice_by_type: Mapping[str, str]) -> str:
    """As it is typed, so that it can be read back."""
    return ", ".join(f"{dice} {name}" for name, dice in dice_by_type.items())


def _dice_by_type(value: object) -> object:
    if not isinstance(value, str):
        return value
    parts = [part.rpartition(" ") for part in _BETWEEN.split(_tidied(value)) if part != "none"]
    if not all(dice and re.fullmatch(_TYPE, name) for dice, _, name in parts):
        raise ValueError('it must be written like "2d6 fire, 1d4 cold"')
    by_type: dict[str, str] = {}
    for dice, _, name in parts:
        by_type[name] = f"{by_type[name]}+{dice}" if name in by_type else dice
    return by_type


Guards = Annotated[str, Field(max_length=1000), AfterValidator(_guards)]
DiceByType = Annotated[Map[str, DiceText], Field(max_length=10), BeforeValidator(_dice_by_type)]
