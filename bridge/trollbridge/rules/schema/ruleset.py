"""A whole rule set, after its parents and add-ons have been merged in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from pydantic import field_validator

from ..model import EMPTY, Model, Some, key
from ..names import Catalogue, title_of
from .amounts import Amount, Steps
from .definitions import (
    Ability,
    Class,
    Condition,
    Counter,
    Definition,
    Feature,
    Monster,
    Owned,
    SaveKind,
    Spell,
    Treatment,
    Trigger,
)
from .effects import Refill
from .gear import Armour, Strike, Weapon
from .modifiers import TRAITS, Modifier
from .settings import ArmourClass, Carrying, House, Morale, Rulings, Scores, SpareShields, Time, Wandering
from .tables import Table
from .vocabulary import ROLES, Role, Unit


class Carried(NamedTuple):
    """A modifier, and the definition that carries it."""

    id: str
    carrier: Definition
    name: str
    modifier: Modifier


class RuleSet(Model):
    id: str
    name: str = key(..., "Shown in Set up. The file's name, if absent.")
    addons: Some[str] = ()
    credit: str = key("", "Whose rules these are.")
    actions: Mapping[str, bool] = key(..., "Which buttons there are, as in `morale = false`.", names="action")

    tables: Mapping[str, Table] = key(EMPTY, "Tables, by id.")
    features: Mapping[str, Feature] = key(EMPTY, "What happens by itself, or some tokens always have, by id.")
    abilities: Mapping[str, Ability] = key(EMPTY, "Buttons of the rule set's own, by id.")
    spells: Mapping[str, Spell] = key(EMPTY, "What the Cast button offers, by id.")
    counters: Mapping[str, Counter] = key(EMPTY, "Numbers that each token keeps, such as Luck, by id.")
    conditions: Mapping[str, Condition] = key(..., "Conditions and wounds, by id.")
    treatments: Mapping[str, Treatment] = key(EMPTY, "What the Treat button offers, by id.")
    tags: Mapping[str, Definition] = key(EMPTY, "What a token can be, such as undead, by id. Each is a fact.")
    amounts: Mapping[str, Amount] = key(EMPTY, "Amounts with names, to use in many places or change in one.")

    monsters: Mapping[str, Monster] = key(EMPTY, "What Set up token offers, by id.")

    weapons: Mapping[str, Weapon] = key(..., "By id. `fists` and `natural` serve tokens that hold nothing.")
    ammo: Mapping[str, Strike] = key(EMPTY, "Kinds of round, by id.")
    armour: Mapping[str, Armour] = key(..., "Kinds of armour, by id.")
    damage_types: Some[str] = key((), "The types that damage can have.")

    classes: Mapping[str, Class] = key(..., "Classes, by id.")
    saves: Mapping[str, SaveKind] = key(..., "Kinds of saving throw, by id.")
    attack_tables: Mapping[str, Mapping[str, Steps[int]]] = key(
        ..., "Steps of attack bonus, by table and then by class. Each table needs a `monster` column."
    )
    slot_tables: Mapping[str, Steps[tuple[int, ...]]] = key(
        EMPTY, "Steps of spell slots, each a list by level."
    )
    xp: tuple[int, ...] = key((), "The XP needed for each level, by classes that list none of their own.")
    monster_xp: Steps[int] | None = key(None, "Steps of XP for a foe, by hit dice.")
    monster_xp_plus: Steps[int] | None = key(None, "The same, for hit dice with a plus.")
    special_xp: Steps[int] | None = key(
        None, "Steps of XP for each of a foe's special abilities, by hit dice."
    )
    special_xp_plus: Steps[int] | None = key(None, "The same, for hit dice with a plus.")

    rulings: Rulings = key(..., "Choices between readings of the rules.")
    house: House = key(..., "Numbers that the rules' authors never gave. Cards mark whatever uses one.")
    ac: ArmourClass = key(..., "How armour class runs.")
    time: Time = key(..., "The lengths of a round and a turn.")
    scores: Scores = key(..., "Modifiers by ability score.")
    morale: Morale = key(..., "Morale and loyalty checks.")
    wandering: Wandering = key(Wandering.model_construct(), "The dungeon turn's check for monsters.")
    spare_shields: SpareShields = key(..., "Encumbrance, which limits spare shields.")
    carrying: Carrying | None = key(None, "Movement by load.")

    @field_validator("tables", "features", "abilities", "spells", "counters")
    @classmethod
    def _named_after_ids(cls, listed: Mapping[str, Owned]) -> Mapping[str, Owned]:
        return {id: each if each.name else each.but(name=title_of(id)) for id, each in listed.items()}

    @field_validator("spells", "conditions", "tags", "monsters", "weapons", "armour", "classes", "saves")
    @classmethod
    def _found_by_name(cls, listed: Mapping[str, Definition]) -> Mapping[str, Definition]:
        return Catalogue(listed)

    # A rule set is large and loaded once, so caches tell them apart by identity.
    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other

    @cached_property
    def fingerprint(self) -> str:
        return sha256(self.model_dump_json().encode()).hexdigest()[:16]

    @cached_property
    def triggers(self) -> list[tuple[str, Trigger]]:
        """Whatever can fire by itself. Tables come first, so that they take the first typed-in dice."""
        refills = [
            (
                id,
                Feature.model_construct(
                    on=counter.refills, roles=ROLES, do=(Refill.model_construct(refill=id),)
                ),
            )
            for id, counter in self.counters.items()
        ]
        return [
            (id, each) for id, each in (*self.tables.items(), *refills, *self.features.items()) if each.on
        ]

    @cached_property
    def unlocked_by(self) -> Mapping[str, list[tuple[str, Feature]]]:
        """The features that unlock each rule."""
        features = defaultdict(list)
        for id, feature in self.features.items():
            for unlocked in feature.unlocks:
                features[unlocked].append((id, feature))
        return dict(features)

    @cached_property
    def absorbing(self) -> tuple[str, ...]:
        """The counters that damage comes off before hit points."""
        return tuple(id for id, counter in self.counters.items() if counter.absorbs)

    @cached_property
    def shown_counters(self) -> Mapping[str, Counter]:
        return {id: counter for id, counter in self.counters.items() if not counter.hidden}

    @cached_property
    def spell_lists(self) -> frozenset[str]:
        """The classes and tags that have spells."""
        return frozenset(name for spell in self.spells.values() for name in spell.levels)

    @cached_property
    def triggered_roles(self) -> frozenset[Role]:
        """Those to which something can happen though they list no feature."""
        return frozenset(role for _, each in self.triggers if not each.granted for role in each.roles_meant)

    @cached_property
    def triggering_moments(self) -> frozenset[str]:
        return frozenset(moment for _, trigger in self.triggers for moment in trigger.on)

    @cached_property
    def modifiers(self) -> Mapping[str, list[Carried]]:
        """All but the conditions', by the number that each changes."""
        by_stat = defaultdict(list)
        for carried in self._carried():
            by_stat[carried.modifier.to].append(carried)
        return dict(by_stat)

    def _carried(self) -> Iterator[Carried]:
        gear = (self.armour, self.weapons, self.ammo)
        for section in (self.classes, *gear, self.features, self.abilities, self.spells):
            for id, carrier in section.items():
                own_name = (carrier.name or title_of(id)).lower()
                for label, modifier in carrier.changes.items():
                    name = title_of(label).lower() if modifier.to else own_name
                    yield Carried(id, carrier, name, modifier.but(to=modifier.to or label))
                for trait in carrier.grants if isinstance(carrier, Feature) else ():
                    yield from (Carried(id, carrier, own_name, each) for each in TRAITS[trait].modifiers)

    def grantable(self, features: Iterable[str]) -> set[str]:
        """The granted rules that a token which lists these features could have."""
        return {*features, *self.unlocked_by}

    def seconds_in(self, unit: Unit) -> int:
        fixed = {"minute": 60, "hour": 3_600, "day": 86_400, "week": 604_800}
        return {"round": self.time.round, "turn": self.time.turn, **fixed}[unit]
