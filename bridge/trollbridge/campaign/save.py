"""What the bridge has a VTT keep in its campaign's save. To the VTT it is opaque text."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from typing import Any, Literal

from .branches import Bookmark
from .click import Message, Name

Scale = Literal["", "descending", "ascending"]

_PREFIX = "tbs1."  # a letter first, so that no macro language takes it for a number


class Choices(Message):
    """What the GM picks in Set up."""

    ruleset: Name = ""
    addons: tuple[Name, ...] = ()
    profile: Name = ""
    ac: Scale = ""  # which way the tokens' AC runs, where the profile leaves that open


_CHOICES = tuple(Choices.model_fields)


class Save(Choices):
    copy_id: Name = ""  # blank in the campaign that paired
    place: Name = ""  # the VTT's own name for this copy, if it has one
    bookmark: Bookmark | None = None

    @property
    def text(self) -> str:
        content = self.model_dump_json(exclude_defaults=True).encode()
        return _PREFIX + urlsafe_b64encode(content).decode().rstrip("=")


@lru_cache(maxsize=4)  # the same text comes with every message until the next result
def read_save(text: str) -> Save | None:
    """None if it is damaged."""
    try:
        return Save.model_validate_json(urlsafe_b64decode(text.removeprefix(_PREFIX) + "=="))
    except ValueError:
        return None


def choices_of(holder: Choices) -> dict[str, Any]:
    return {field: getattr(holder, field) for field in _CHOICES}
