"""Wounds' penalties on the sheet's own numbers. Effects put them there, so nothing that is stored changes."""

from collections.abc import Mapping

from trollbridge.rules import Token
from trollbridge.rules.engine import modifiers
from trollbridge.rules.engine.facts import Facts
from trollbridge.vtt.sheets.reading import path_of
from trollbridge.vtt.sheets.writing import without_secrets

from .inventory import Inventory
from .layout import Mirror, holds


class Mirrors:
    """For each field, the first of the profile's mirrors that fits the actor."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._mirrors: dict[str, Mirror] = {}
        for mirror in inventory.layout.mirrors:
            if holds(mirror.where, inventory.values):
                self._mirrors.setdefault(mirror.field, mirror)

    def amounts(self, token: Token, wanted: Mapping[str, int]) -> dict[str, int]:
        """As much of what wounds add to each field as the sheet can show."""
        rules = self._inventory.rules
        hurt, whole = Facts(rules, without_secrets(token)), Facts(rules, token.but(conditions=()))
        saves, damage = (
            modifiers.total(hurt, stat) - modifiers.total(whole, stat) for stat in ("saves", "damage")
        )
        wanted = {**wanted, "saves": 0 if rules.rulings.saves == "dc" else -saves, "damage": damage}
        return {field: self._shown(mirror, wanted.get(field, 0)) for field, mirror in self._mirrors.items()}

    def adds(self, token: Token, amounts: Mapping[str, int]) -> dict[str, dict[str, int]]:
        """By field, what an effect adds to each key."""
        return {
            field: {key: sign * self._scaled(mirror, token, amount) for key, sign in mirror.signs.items()}
            for field, amount in amounts.items()
            if amount and (mirror := self._mirrors.get(field))
        }

    def _shown(self, mirror: Mirror, amount: int) -> int:
        inventory = self._inventory
        if not amount or any(isinstance(inventory.values.get(key), str) for key in mirror.keys):
            return 0  # an effect would join the two as text
        home = inventory.setting.profile.section(inventory.sheet.kind).fields.get(mirror.field)
        if home is None or mirror.least is mirror.most is None:
            return amount
        shown = inventory.actor.number(path_of(home, inventory.sheet)) or 0
        usual = shown - inventory.mirrored(mirror.field)
        if mirror.least is not None:
            amount = max(amount, min(mirror.least - usual, 0))
        return amount if mirror.most is None else min(amount, max(mirror.most - usual, 0))

    def _scaled(self, mirror: Mirror, token: Token, amount: int) -> int:
        unladen = self._inventory.actor.count(mirror.before_load)
        return round(amount * unladen / token.move) if unladen and token.move else amount
