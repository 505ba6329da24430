"""Puts a file's faults in the terms of a form."""

from collections.abc import Iterator
from typing import Any

from ..files import Fault

Mistake = dict[str, Any]

_BLANK = "This needs filling in."


def mistake(place: str, cause: str, *, is_blank: bool = False) -> Mistake:
    """`is_blank` if the GM has only yet to fill it in."""
    return {"place": place, "cause": cause[:1].upper() + cause[1:], "is_blank": is_blank}


def mistake_in(path: tuple[str, ...], fault: Fault) -> Mistake:
    """Placed within the entry at that path. One that lies elsewhere in the file says where."""
    own, (place, cause) = ".".join(path), fault
    if not path[0]:  # the heading's keys are at the top of the file
        return mistake("", f"at {fault}") if "." in place else mistake(place, cause)
    if not f"{place}.".startswith(f"{own}."):
        return mistake("", f"at {fault}" if place else cause)
    place = place[len(own) + 1 :]
    if cause == "this key is missing.":
        return mistake(place, _BLANK, is_blank=True)
    return mistake(place, cause)


def blanks_in(value: object, place: str = "") -> Iterator[Mistake]:
    """Boxes that were added and left empty. The files' own checks let some of those pass."""
    keyed = (
        value.items() if isinstance(value, dict) else enumerate(value, 1) if isinstance(value, list) else ()
    )
    for key, inner in keyed:
        within = f"{place}.{key}".lstrip(".")
        if key == "" or (inner == "" and place != "rows"):
            yield mistake(within, _BLANK, is_blank=True)
        else:
            yield from blanks_in(inner, within)


def is_explained(found: Mistake, blanks: list[Mistake]) -> bool:
    return any(f"{found['place']}.".startswith(blank["place"].rstrip(".") + ".") for blank in blanks)
