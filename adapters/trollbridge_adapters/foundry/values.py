"""One document's values by path, read as the game system means them or else refused by name."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from pydantic import JsonValue

from trollbridge.dice import DiceError, Expression, parse_foundry
from trollbridge.errors import Refusal
from trollbridge.vtt.sheets import sheet_values

_NO_DICE = re.compile(r"[\s–—-]*(?:(?:by |as )?weapon(?: type)?|none|n/a)?\s*", re.IGNORECASE)
# As in "1d8 + poison". Words that would change the amount are no such remark.
_REMARK = re.compile(
    r"(?<=[0-9\])])[\s+,]+(?!.*\b(?:level|hd|times|half|double|twice|str|strength|max)\b)\(?[a-z]{2}[^0-9@]*$",
    re.IGNORECASE,
)


class Unreadable(Refusal):
    """A value that is there but makes no sense. It is not quoted, since a player may see this."""

    def __init__(self, owner: str, what: str) -> None:
        super().__init__(f"{owner}: {what} cannot be read. Correct it on the sheet, and try again.")
        self.what = what


@dataclass(frozen=True)
class Values:
    owner: str  # the token's name
    item: str  # the item's, or "" for the actor's own values
    values: Mapping[str, JsonValue]

    def number(self, path: str) -> int | None:
        """None for a blank."""
        raw = self.values.get(path)
        if not raw:  # most of a sheet
            return 0 if raw == 0 else None
        try:
            value = sheet_values.read("attack_plus", raw)
        except ValueError:
            raise self.unreadable(path) from None
        return value if isinstance(value, int) else None

    def count(self, path: str) -> int:
        """A number, or the length of a list."""
        raw = self.values.get(path)
        return len(raw) if isinstance(raw, list) else max(self.number(path) or 0, 0)

    def listed(self, path: str) -> list[str]:
        raw = self.values.get(path) or []
        if not isinstance(raw, list):
            raise self.unreadable(path)
        return [str(entry) for entry in raw]

    def dice(self, formula: str) -> Expression | None:
        """None where the sheet leaves the damage to the weapon, or gives none."""
        if _NO_DICE.fullmatch(formula):
            return None
        remark = _REMARK.search(formula)
        for spelling in (formula, formula[: remark.start()] if remark else formula):
            with suppress(DiceError):
                dice = parse_foundry(spelling)
                return dice if dice.high > 0 else None
        raise self.unreadable("damage")

    def unreadable(self, what: str) -> Unreadable:
        return Unreadable(self.owner, f"{self.item}'s {what}" if self.item else what)
