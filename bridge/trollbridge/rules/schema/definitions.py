"""The things that a rule set lists by name: conditions, gear, classes and the like."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from ..model import EMPTY, DiceText, Map, Model, Some
from .effects import Effects, Endings, Small
from .vocabulary import Ability, Moment, Role, Stat, TestText, Trait

Value = TypeVar("Value")

Steps = Annotated[Map[int, Value], Field(min_length=1)]
"""A value from each level or score upwards. Below the first step, the first value holds."""

Share = Annotated[float, Field(ge=0, le=100)]


def at_step(steps: Mapping[int, Value], reached: int) -> Value:
    if reached in steps:
        return steps[reached]
    passed = [step for step in steps if step < reached]
    return steps[max(passed) if passed else min(steps)]


class Definition(Model):
    name: str = ""  # the id, with spaces for hyphens, if absent
    aliases: Some[str] = ()
    house: bool | Some[str] = False  # true, or which keys hold numbers that the rules' authors never gave

    def is_house(self, key: str = "") -> bool:
        return self.house if isinstance(self.house, bool) else key in self.house


class Condition(Definition, Endings):
    text: str = ""
    includes: Some[str] = ()  # other conditions that it counts as, with what they do
    changes: Map[Stat, Small] = EMPTY
    move_times: Share = 1
    move_at_most: int | None = None
    traits: Some[Trait] = ()
    fatal: bool = False  # kills when its clock runs out
    stacks: bool = False  # a second one counts as well
    queues: bool = False  # a second one's clock starts when the first runs out
    hidden: bool = False  # only there to be counted or tested


class Strike(Definition):
    """What a weapon, or a round fired from one, does."""

    damage: DiceText = "1d6"
    damage_type: str | None = None
    extra_damage: Map[str, DiceText] = EMPTY  # by type, or any other name; gets no bonuses
    to_hit: Small = 0
    autofire: Small | None = None  # replaces `to_hit`; absent if it cannot
    to_hit_against: Map[str, Small] = EMPTY  # by the target's condition
    range: int | None = None  # feet
    blast: bool = False  # attacks everyone beside the target too
    needs_targeting_gear: bool = False
    pierces_force_fields: bool = False
    on_shot: Effects = ()  # hit or miss
    on_hit: Effects = ()
    at_zero: Effects = ()  # instead of death or a table


class Weapon(Strike):
    initiative: int = 0
    hands: Annotated[int, Field(ge=0, le=2)] = 1
    two_handed_damage: DiceText | None = None
    doubles_on: Some[str] = ()  # "charge", "set"
    missile: bool = False
    throwable: bool = False
    finesse: bool = False  # uses DEX if that is better
    ammo: str | None = None  # the round that it fires unless told otherwise
    part_of: str | None = None  # the armour that it is built into
    strength: int | None = None  # used instead of the wielder's


class Unpowered(Model):
    move: int = 0
    traps: bool = False


class Armour(Definition):
    bonus: Small
    max_dex: int | None = None  # 0 leaves DEX out altogether
    points: int = 0  # of encumbrance
    strength: int | None = None  # the wearer's at the least, while it has power
    strength_bonus: int = 0
    suit_hp: Annotated[int, Field(ge=0, le=1000)] = 0  # as a percentage of the wearer's maximum
    move_times: Share = 1
    unpowered: Unpowered | None = None  # absent if it needs no power


class Class(Definition):
    hit_die: DiceText = "1d8"
    fixed_hp: Steps[int] | None = None  # gained instead of a die from that level on
    attacks_as: str | None = None  # a column of the attack table, if not its own
    saves: Map[str, Steps[int]] = EMPTY  # by kind; "any" serves for the rest
    save_bonuses: Map[str, Small] = EMPTY
    proficient_saves: Some[str] = ()
    strength_bonus: bool = True  # if not, it takes only the penalties
    shields: bool = True
    paired_weapons: bool = True
    two_handers: Some[str] | None = None  # the only ones that it may use
    xp: tuple[int, ...] = ()  # needed for each level, from the first
    trains: bool = False  # has something to learn at each level
    slots: str | None = None  # a slot table
    short_rest_slots: bool = False
    channels: Steps[int] | None = None


class SaveKind(Definition):
    ability: Ability | None = None


class Treatment(Definition):
    text: str = ""
    magical: bool = False  # a player who claims it waits for the GM


class Trigger(Definition):
    """Something that happens by itself at certain moments, to certain tokens."""

    text: str = ""
    on: Some[Moment] = ()
    roles: Some[Role] = ("pc", "boss")
    domain: str | None = None
    if_: Some[TestText] = Field(default=(), alias="if")
    do: Effects = ()


class Feature(Trigger):
    grants: Some[Literal["resists-mundane", "fearless"]] = ()  # the other traits belong to wounds
    unlocks: Some[str] = ()  # actions
    range: int | None = None  # of those actions, in feet
