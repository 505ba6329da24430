"""A condition as it sits on one token."""

from typing import Annotated, Literal

from pydantic import Field

from .model import EMPTY, Map, Model
from .schema.definitions import Share
from .schema.effects import Effects
from .schema.vocabulary import Stat, Trait


class ActiveCondition(Model):
    """It carries a copy of all that it does, so it outlives the rule that made it."""

    condition: str
    name: str
    part: str | None = None  # of the body
    detail: str | None = None  # what is feared
    includes: tuple[str, ...] = ()
    house: bool = False
    hidden: bool = False
    stacks: bool = False

    changes: Map[Stat, int] = EMPTY
    move_times: Share = 1
    move_at_most: int | None = None
    traits: tuple[Trait, ...] = ()
    gear: tuple[Literal["weapon", "armour"], str] | None = None  # counts only while that item is in use

    clock: Annotated[int, Field(ge=0)] | None = None  # seconds left
    fatal: bool = False
    healing: int | None = None  # hit points of healing still needed
    until: tuple[str, ...] = ()
    then: Map[str, Effects] = EMPTY
    spared: str | None = None  # the end of its bearer's turn in this round does not count
    landed: str | None = None  # the round in which it landed, until its clock first runs
    since: int | None = None  # real time, if it ends with the game night

    def counts_as(self, condition: str) -> bool:
        return condition == self.condition or condition in self.includes

    @property
    def is_permanent(self) -> bool:
        return self.clock is None and self.healing is None and not self.until
