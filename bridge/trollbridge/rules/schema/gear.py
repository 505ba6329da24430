"""Weapons, their ammunition, and armour."""

from typing import Annotated

from pydantic import Field

from ..model import EMPTY, DiceText, Map, Some, key
from .amounts import Small
from .definitions import Definition, Needs
from .effects import Effects
from .modifiers import Carrier


class Strike(Definition, Carrier):
    """What a weapon, or a round fired from one, does."""

    damage: DiceText = key("1d6", "Its dice; 1d6, if absent.")
    damage_type: str | None = key(None, "One of `damage_types`.", names="damage type")
    extra_damage: Map[str, DiceText] = key(
        EMPTY, "More dice by type or any other name, which get no bonuses."
    )
    to_hit: Small = key(0, "Added to the attack roll.")
    autofire: Small | None = key(None, "Replaces `to_hit` on autofire. Absent if it cannot.")
    range: int | None = key(None, "In feet. Past it the GM is asked.")
    blast: bool = key(False, "`true` if it attacks everyone beside the target too.")
    needs: Needs = key(EMPTY, "Tests on the attacker, each with the words that refuse it.", names="test")
    on_shot: Effects = key((), "Effects on the target, hit or miss.")
    on_hit: Effects = key((), "Effects on a target that is hit.")
    at_zero: Effects = key((), "Effects at 0 hit points, in place of death or a table.")


class Weapon(Strike):
    initiative: int = key(0, "Its number, where weapons settle initiative.")
    hands: Annotated[int, Field(ge=0, le=2)] = key(1, "0, 1 (the default) or 2.")
    two_handed_damage: DiceText | None = key(None, "Its dice in both hands.")
    doubles_on: Some[str] = key((), "`charge` or `set`: when its damage is doubled.", names="manoeuvre")
    missile: bool = key(False, "`true` if it shoots.")
    throwable: bool = key(False, "`true` if it can be thrown.")
    finesse: bool = key(False, "`true` if it uses DEX when that is better.")
    ammo: str | None = key(None, "The round that it fires unless told otherwise.", names="ammunition")
    part_of: str | None = key(None, "The armour that it is built into.", names="armour")
    strength: int | None = key(None, "Used in place of the wielder's.")


class Armour(Definition, Carrier):
    bonus: Small = key(..., "How much better AC is.")
    max_dex: int | None = key(None, "The most DEX bonus that counts; 0 leaves DEX out.")
    points: int = key(0, "Of encumbrance.")
    to_remove: Needs = key(
        EMPTY, "Tests for taking it off, each with the words that refuse it.", names="test"
    )
