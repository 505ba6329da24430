"""A condition as it sits on one token: a wound, a spell, a lit torch."""

from typing import Annotated, Literal

from pydantic import Field

from .model import EMPTY, DiceText, Map, Model
from .schema.effects import Effects
from .schema.modifiers import Modifier, Trait


class ActiveCondition(Model):
    """It carries a copy of all that it does, so it outlives the rule that made it."""

    condition: str
    name: str
    part: str | None = None  # of the body
    detail: str | None = None  # what is feared
    includes: tuple[str, ...] = ()
    house: bool = False
    hidden: bool = False
    secret: bool = False  # the players are not told of it
    stacks: bool = False
    times: int = 1  # how many it counts as

    modifiers: tuple[Modifier, ...] = ()
    traits: tuple[Trait, ...] = ()
    immune: tuple[str, ...] = ()
    gear: tuple[Literal["weapon", "armour"], str] | None = None  # counts only while that item is in use

    clock: Annotated[int, Field(ge=0)] | None = None  # seconds left
    period: int | None = None  # the seconds to which its clock is set again, if it repeats
    fatal: bool = False
    healing: int | None = None  # hit points of healing still needed
    until: tuple[str, ...] = ()
    then: Map[str, Effects] = EMPTY
    known: Map[str, DiceText] = EMPTY  # the options of the ability that gave it, for a clock that repeats
    source: str | None = None  # the address of a token that it cannot outlast
    spared: str | None = None  # the end of its bearer's turn in this round does not count
    landed: str | None = None  # the round in which it landed, until its clock first runs
    since: int | None = None  # real time, if it lapses with the game night or after `real_hours`
    real_hours: int | None = None

    def counts_as(self, condition: str) -> bool:
        return condition == self.condition or condition in self.includes

    def changes(self, stat: str) -> bool:
        return any(modifier.to == stat for modifier in self.modifiers)

    def adds_to(self, stat: str) -> int:
        """In plain numbers, whatever the circumstances."""
        plain = (each.add for each in self.modifiers if each.to == stat and not each.if_)
        return self.times * sum(add for add in plain if isinstance(add, int))

    @property
    def is_permanent(self) -> bool:
        return self.clock is None and self.healing is None and self.since is None and not self.until
