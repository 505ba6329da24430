"""A token's own attacks: claw, claw and bite are one routine, and a breath is another."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field

from .damage_types import DiceByType
from .model import EMPTY, DiceText, Model, key
from .schema.amounts import Small
from .schema.effects import Effects

MAX_BLOWS = 50  # of one attack; the most in print is a hydra's or a shrieker's dozen or so

_UNAIMED = re.compile(
    r"\b(?:breath|gaze|song|spells?|magic|special|charm|shriek|roar|spores?|swarm|cloud|slow)\b"
)

Words = Annotated[str, Field(max_length=200)]


def _as_effects(powers: object) -> object:
    listed = powers if isinstance(powers, list | tuple) else [powers]
    return [{"use": each} if isinstance(each, str) else each for each in listed]


class NamedAttack(Model):
    """Its numbers are a stat block's, so no ability score is added to them."""

    name: Words = key("attack", "Shown on the card.")
    count: Annotated[int, Field(ge=1, le=MAX_BLOWS)] = key(1, "How many times it is made.")
    damage: DiceText | None = key(None, "Its dice. With none, a hit has only its powers.")
    damage_type: Words | None = key(None, "The type of that damage.")
    extra_damage: DiceByType = key(EMPTY, 'More dice by type, such as "2d6 fire".')
    attack_bonus: Small | None = key(None, "In place of the token's own.")
    attack_plus: Small = key(0, "Added to the attack bonus.")
    missile: bool = key(False, "`true` if it is shot or thrown.")
    magical: bool = key(False, "`true` if it counts as a magic weapon.")
    wielded: bool = key(False, "`true` if the token's weapon or damage dice, if it has any, take its place.")
    powers: Annotated[Effects, BeforeValidator(_as_effects)] = key(
        (), 'What else a hit does: powers such as "poison", or any effects.'
    )
    area: bool = key(False, "`true` if it needs no roll to hit: its powers fall on every target.")
    costs: Words | None = key(None, "A counter that each use spends one of.")
    note: Annotated[str, Field(max_length=2000)] = key("", "What the GM must settle by hand after a hit.")


def _as_routines(routines: object) -> object:
    """One routine may be written without the outer brackets."""
    if isinstance(routines, dict):
        return [[routines]]
    is_one = isinstance(routines, list) and routines and all(isinstance(each, dict) for each in routines)
    return [routines] if is_one else routines


Routine = Annotated[tuple[NamedAttack, ...], Field(min_length=1, max_length=20)]
Routines = Annotated[tuple[Routine, ...], Field(max_length=30), BeforeValidator(_as_routines)]
"""Alternatives, of which the first is the usual one."""

BY_WEAPON = NamedAttack.model_construct(name="weapon", wielded=True)


def is_unaimed(name: str) -> bool:
    """By its name, an attack with no dice is no blow, and needs no roll to hit."""
    return _UNAIMED.search(name) is not None


def label_of(routine: Routine) -> str:
    """Its attacks, with their counts."""
    return ", ".join(f"{each.count} × {each.name}" if each.count > 1 else each.name for each in routine)


def weapon_first(routines: tuple[Routine, ...]) -> tuple[Routine, ...]:
    """For a token that has just been given a weapon: Attack must then use it."""
    if not routines or any(attack.wielded for attack in routines[0]):
        return routines
    return ((BY_WEAPON,), *(routine for routine in routines if routine != (BY_WEAPON,)))
