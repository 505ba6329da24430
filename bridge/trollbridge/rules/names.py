"""Finds things by the names that people give them."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from .schema.definitions import Definition

Entry = TypeVar("Entry", bound="Definition")

_SERIAL = re.compile(r"[\s#(]+[0-9]+\)?$")
_QUALITY = r"\b(?:(?P<silvered>silver(?:ed)?)|(?P<adamantine>adamantine)|(?P<magical>magic(?:al)?))\b"
_PLUS = r"(?P<plus>[+-]\s*[0-9]{1,3})"
_PLUS_OR_QUALITY = re.compile(f"{_PLUS}|{_QUALITY}", re.IGNORECASE)
_ORNAMENT = re.compile(rf"\(.*?\)|{_PLUS}|{_QUALITY}", re.IGNORECASE)


_MISSPELT = 0.74  # "zreo" is 0.75 like "zero"; "fighter" is 0.71 like "frightened"


def slug(name: str) -> str:
    """Such as "battle-axe" for "Battle Axe"."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))


def without_serial(name: str) -> str:
    """ "Ghoul" for "Ghoul 2" or "Ghoul (2)"."""
    return _SERIAL.sub("", name).strip()


def title_of(key: str) -> str:
    return key.replace("-", " ").capitalize()


def name_in(catalogue: Mapping[str, "Definition"], key: str) -> str:
    entry = catalogue.get(key)
    return entry.name if entry and entry.name else title_of(key)


class Catalogue(dict[str, Entry]):
    """Definitions by id. It is never changed, for the same few names are looked up in it at every click."""

    @cached_property
    def ids(self) -> dict[str, str]:
        """By each of their spellings."""
        spellings = ((each, id) for id, entry in self.items() for each in (*entry.aliases, entry.name, id))
        return {letters: id for spelling, id in spellings if (letters := _letters(spelling))}


def match(name: str, catalogue: Mapping[str, "Definition"]) -> str | None:
    """The id meant by a name such as "Battle Axe", "Sword +1" or "Axe, hand", if there is one."""
    if name in catalogue:
        return name
    ids = (catalogue if isinstance(catalogue, Catalogue) else Catalogue(catalogue)).ids
    return next(filter(None, map(ids.get, _readings(name))), None)


@lru_cache(maxsize=512)
def _readings(name: str) -> tuple[str, ...]:
    """As it is and then without ornament, each also with what follows a comma put first."""
    texts = ((text, *text.partition(",")) for text in (name, _ORNAMENT.sub("", name)))
    return tuple(_letters(spelling) for text, head, _, tail in texts for spelling in (text, tail + head))


def weapon_qualities(name: str) -> dict[str, Any]:
    """The token's fields that a name such as "Silver dagger" or "Sword +1" speaks of."""
    qualities: dict[str, Any] = {}
    for found in _PLUS_OR_QUALITY.finditer(name):
        if found["plus"]:
            plus = int("".join(found["plus"].split()))
            qualities |= {"weapon_magical": True, "attack_plus": plus, "damage_plus": plus}
        else:
            qualities |= {"weapon_magical": True} if found["magical"] else {"weapon_metal": found.lastgroup}
    return qualities


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest of the known names, or else lists them."""
    names = list(known)
    one_slip = 0.66 if len(name) == 3 else _MISSPELT
    if nearest := get_close_matches(name.casefold()[:100], names, n=1, cutoff=one_slip):
        return f'Did you mean "{nearest[0]}"?'
    word = slug(name)
    if akin := [
        each for each in names if word in slug(each).split("-") or each.startswith(word[:5].ljust(5))
    ]:
        return f'Did you mean "{akin[0]}"?'
    if not names:
        return "There are none to choose from."
    return f"Choose from: {', '.join(names[:30])}{', …' if len(names) > 30 else '.'}"


@lru_cache(maxsize=4096)  # rule sets share most of their names
def _letters(name: str) -> str:
    return slug(name).replace("-", "").replace("armor", "armour")
