"""A whole rule set, after its parents and add-ons have been merged in."""

from collections.abc import Mapping
from functools import cached_property
from hashlib import sha256

from pydantic import field_validator

from ..model import EMPTY, Model, Some
from ..names import title_of
from .definitions import (
    Armour,
    Class,
    Condition,
    Feature,
    SaveKind,
    Steps,
    Strike,
    Treatment,
    Trigger,
    Weapon,
)
from .settings import (
    Abilities,
    ArmourClass,
    Carrying,
    Flaws,
    House,
    Morale,
    Reason,
    Rulings,
    SpareShields,
    Time,
)
from .tables import Table
from .vocabulary import Moment, Role, Unit


class RuleSet(Model):
    id: str
    name: str
    credit: str = ""
    addons: Some[str] = ()
    xp: tuple[int, ...] = ()  # needed for each level, by classes that list none of their own
    actions: Mapping[str, bool]  # the procedures that it uses

    ac: ArmourClass
    time: Time
    rulings: Rulings
    house: House
    abilities: Abilities
    attack_tables: Mapping[str, Mapping[str, Steps[int]]]  # bonus by table, column and level
    morale: Morale
    spare_shields: SpareShields
    carrying: Carrying | None = None
    monster_xp: Steps[int] | None = None
    monster_xp_plus: Steps[int] | None = None  # for hit dice with a plus
    slot_tables: Mapping[str, Steps[tuple[int, ...]]] = EMPTY
    reason: Reason | None = None
    flaws: Flaws | None = None

    classes: Mapping[str, Class]
    saves: Mapping[str, SaveKind]
    weapons: Mapping[str, Weapon]  # "fists" and "natural" serve tokens that hold nothing
    ammo: Mapping[str, Strike] = EMPTY
    armour: Mapping[str, Armour]
    damage_types: Some[str] = ()
    conditions: Mapping[str, Condition]
    treatments: Mapping[str, Treatment] = EMPTY
    tables: Mapping[str, Table] = EMPTY
    features: Mapping[str, Feature] = EMPTY

    @field_validator("tables", "features")
    @classmethod
    def _named_after_ids(cls, triggers: Mapping[str, Trigger]) -> Mapping[str, Trigger]:
        return {key: each if each.name else each.but(name=title_of(key)) for key, each in triggers.items()}

    # A rule set is large and loaded once, so caches tell them apart by identity.
    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other

    @cached_property
    def fingerprint(self) -> str:
        return sha256(self.model_dump_json().encode()).hexdigest()[:16]

    @cached_property
    def triggers(self) -> list[Trigger]:
        """Whatever can fire by itself. Tables come first, so that they take the first typed-in dice."""
        return [trigger for trigger in (*self.tables.values(), *self.features.values()) if trigger.on]

    @cached_property
    def triggered_roles(self) -> frozenset[Role]:
        return frozenset(role for trigger in self.triggers for role in trigger.roles)

    @cached_property
    def triggering_moments(self) -> frozenset[Moment]:
        return frozenset(moment for trigger in self.triggers for moment in trigger.on)

    def seconds_in(self, unit: Unit) -> int:
        fixed = {"minute": 60, "hour": 3_600, "day": 86_400, "week": 604_800}
        return {"round": self.time.round, "turn": self.time.turn, **fixed}[unit]
