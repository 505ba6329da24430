"""What a stat block says. A value is None, or empty, unless the text states it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Armour:
    descending: int | None = None
    ascending: int | None = None
    unarmoured: int | None = None  # in the block's own game: ascending if that is given, or else descending
    words: str | None = None  # as in "Armour as chain and shield"


@dataclass(frozen=True)
class Move:
    """An unburdened person moves 120 by the turn, 12 in inches, 30 or 40 by the round, or "near"."""

    printed: int | str
    scale: Literal["turn", "inches", "round", "words"]
    feet: int | None  # in one round of a fight, where 120 by the turn and 12 inches are both 40


@dataclass(frozen=True)
class Save:
    against: str  # such as "con", "fort" or "poison"
    dc: int | None = None


@dataclass(frozen=True)
class Attack:
    name: str | None = None
    count: int = 1
    damage: str | None = None  # dice, in their standard spelling
    damage_type: str | None = None
    extra_damage: Mapping[str, str] = field(default_factory=dict)  # dice by type
    bonus: int | None = None
    ranged: bool = False  # only if the block says so
    rider: str | None = None  # what else a hit does, in the block's words
    save: Save | None = None  # against the rider or, if `rolls_to_hit` is false, the whole attack
    rolls_to_hit: bool = True
    uses: str | None = None  # such as "Recharge 5-6"


Routine = tuple[Attack, ...]


@dataclass(frozen=True)
class Special:
    name: str
    text: str = ""


@dataclass(frozen=True)
class StatBlock:
    name: str | None
    number: int | None  # of creatures
    armour: Armour
    hd: str | None  # "3+1", "1/2", "0" or, where the game names the die, "7d8+14"
    hp: tuple[int, ...]  # one for each creature, or one for all if their number is not stated
    attack_bonus: int | None
    thac0: int | None
    move: Move | None
    morale: int | None  # on the scale of its own game: 2d6, 2d10 or d100
    xp: tuple[int, ...]
    routines: tuple[Routine, ...]  # alternatives
    saves: Mapping[str, int]  # numbers to meet by "death", "wands"... or "all"; bonuses by "fort", "con"...
    save_as: str | None  # such as "fighter 2"
    scores: Mapping[str, int]
    modifiers: Mapping[str, int]  # of abilities, where they are given in place of scores
    harmed_only_by: Literal["magic", "silver"] | None  # magic passes both
    immune: tuple[str, ...]  # damage types and conditions, or a whole phrase if it has an exception
    resistant: tuple[str, ...]
    vulnerable: tuple[str, ...]
    tags: tuple[str, ...]
    specials: tuple[Special, ...]
    notes: tuple[str, ...]  # what could not be read, or could be read in more than one way
    hp_dice: str | None = None  # in place of hit dice, as in "HD 1d4 hp"
    stars: int = 0  # the asterisks on its hit dice
    description: str = ""  # the prose under its numbers
    source: str = ""  # a text that holds this block alone

    def as_json(self) -> dict[str, Any]:
        plain = asdict(self)
        del plain["description"], plain["source"]
        armour, move = plain.pop("armour"), plain.pop("move") or {}
        return plain | {
            **{f"ac_{key}": value for key, value in armour.items()},
            "hp": list(self.hp) or None,
            "xp": list(self.xp) if len(self.xp) > 1 else next(iter(self.xp), None),
            "move": move.get("printed"),
            "move_scale": move.get("scale"),
            "move_feet": move.get("feet"),
        }
