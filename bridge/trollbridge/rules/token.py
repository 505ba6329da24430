"""A token as the rules see it: the sheet and the record as one value, before any modifier is counted."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Final, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ..errors import Refusal
from . import flat_fields
from .active_condition import ActiveCondition
from .damage_types import DiceByType, Guards, Metal
from .model import EMPTY, DiceText, FrozenMap, Map, Model, Some
from .names import slug
from .routines import Routines
from .schema.vocabulary import Role

NONE: Final = "none"
"""A weapon or armour that is known to be absent. Python's None means that nobody has said."""

MAX_WOUNDS = 100  # keeps a record small, though death always fits; an unlucky career gathers about ten
MAX_CONDITIONS = 400  # with those that are only there to be counted

Number = Annotated[int, Field(ge=-1_000_000_000, le=1_000_000_000)]
Count = Annotated[int, Field(ge=0, le=1_000_000_000)]
Level = Annotated[int, Field(ge=0, le=100)]
Score = Annotated[int, Field(ge=0, le=100)]
Text = Annotated[str, Field(max_length=200)]
Notes = Annotated[Some[Annotated[str, Field(max_length=2000)]], Field(max_length=60)]
Counters = Annotated[Map[Text, Count], Field(max_length=200)]


def _hit_dice(value: object) -> str:
    return _standard_hit_dice(str(value))


@lru_cache(maxsize=256)
def _standard_hit_dice(typed: str) -> str:
    text = typed.lower().replace(" ", "").rstrip("*").removesuffix(".0")
    text = {"1/2": "0.5", "½": "0.5", "1/4": "0.25", "¼": "0.25"}.get(text, text)
    if not re.fullmatch(r"[0-9]{1,3}((\.[0-9]{1,3})?([+-][0-9]{1,3})?|hp)", text):
        raise ValueError("hit dice are written like 3, 3+1, 1-1, 1/2 or 1hp")
    return text


def is_range_of_hit_dice(typed: str) -> bool:
    """Whether it reads like "2-8", which takes off more points than there are dice."""
    found = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})\**", typed.replace(" ", ""))
    return found is not None and int(found[2]) > int(found[1])


def with_asterisks(fields: dict[str, Any]) -> dict[str, Any]:
    """Those of "3**" mark special powers, which XP and Turn undead count."""
    asterisks = str(fields.get("hd")).count("*")
    return fields | {flat_fields.key_of("specials"): asterisks} if asterisks else fields


HitDice = Annotated[str, BeforeValidator(_hit_dice)]

Ids = Annotated[
    tuple[Text, ...],
    Field(max_length=100),
    BeforeValidator(lambda ids: ids.split(",") if isinstance(ids, str) else ids),
    AfterValidator(lambda ids: tuple(sorted(set(map(slug, ids)) - {"", NONE}))),
]
"""A list, or text with commas."""


class Qualities(Model):
    """What sets a weapon or armour apart from a plain one, kept while it is put away."""

    damage: DiceText | None = None
    damage_type: Text | None = None
    extra_damage: DiceByType = EMPTY
    weapon_initiative: Number | None = None
    weapon_magical: bool = False
    weapon_metal: Metal = "plain"
    attack_plus: Number = 0
    damage_plus: Number = 0
    armour_plus: Number = 0
    counters: Counters = EMPTY  # those that go with it


class Prepared(Model):
    """A spell that its sheet says is memorised."""

    name: Text
    level: Annotated[int, Field(ge=1, le=9)]
    left: Count
    most: Count


class Token(Model):
    name: Text = "Nameless"
    role: Role = "minion"
    side: Text | None = None  # for initiative and morale; by default the party or its foes, by role
    master: Text | None = None  # a henchman's master, by name
    class_: Text | None = Field(default=None, alias="class")
    level: Level | None = None
    hd: HitDice | None = None
    xp: Count = 0
    xp_bonus: Annotated[int, Field(ge=-100, le=1000)] = 0  # percent
    xp_share: Annotated[int, Field(ge=0, le=1000)] = 100  # percent of each award

    hp: Number | None = None
    max_hp: Count | None = None
    temp_hp: Count = 0

    strength: Score = Field(default=10, alias="str")
    dexterity: Score = Field(default=10, alias="dex")
    constitution: Score = Field(default=10, alias="con")
    intelligence: Score = Field(default=10, alias="int")
    wisdom: Score = Field(default=10, alias="wis")
    charisma: Score = Field(default=10, alias="cha")

    # Each of these beats the class tables when it is given.
    ac: Number | None = None  # as the sheet shows it, in the rule set's direction, gear and DEX included
    attack_bonus: Number | None = None  # before abilities and weapon; 19 - THAC0
    save: Number | None = None  # the number to meet; a bonus where saves are made against a DC
    saves: Map[Text, Number] = EMPTY  # the same by kind of save, which beats `save`
    move: Count | None = None
    morale: Score | None = None
    initiative: float | None = None  # its place on the tracker; hundredths break ties

    attacks: Routines = ()  # with none, it attacks once with its weapon or damage dice
    weapon: Text | None = None
    offhand: Text | None = None
    damage: DiceText | None = None  # beats the weapon's dice; a natural attack if there is no weapon
    natural_attack: Text | None = None  # its name, such as "bite"
    damage_type: Text | None = None  # beats the weapon's
    extra_damage: DiceByType = EMPTY  # such as the fire in a dragon's bite; gets no bonuses
    weapon_initiative: Number | None = None
    weapon_magical: bool = False
    weapon_metal: Metal = "plain"
    attack_plus: Number = 0  # the weapon's magic or quality
    damage_plus: Number = 0
    ammo: Text | None = None  # what is loaded, if not the weapon's usual round

    armour: Text | None = None
    armour_plus: Number = 0
    helmet: bool = False
    shield: bool = False
    shield_plus: Count = 0
    spare_shields: Count = 0
    splinters: bool | None = None  # may give up a shield; by default it depends on the role

    resistant: Guards | None = None
    immune: Guards | None = None  # to types of damage, conditions and abilities
    vulnerable: Guards | None = None
    damage_changes: Guards | None = None  # such as "fire -2; slashing -3 unless magical"
    damage_threshold: Count = 0  # a blow of less does nothing
    special_defence: Text | None = None  # in words that only the GM can judge

    stowed: Map[Text, Qualities] = EMPTY  # by slot and item, such as "weapon sword"
    potions: Count = 0
    gear: Count = 0  # mundane items
    load: Count | None = None  # pounds carried
    slots: Annotated[tuple[Count, ...], Field(max_length=9)] = ()  # left, by spell level
    max_slots: Annotated[tuple[Count, ...], Field(max_length=9)] = ()  # beats the class table
    prepared: Annotated[
        tuple[Prepared, ...], Field(max_length=200)
    ] = ()  # if any, its slots hold these alone

    tags: Ids = ()  # what it is, such as undead
    features: Ids = ()  # the granted features and abilities that it has
    counters: Counters = EMPTY  # by id, with "max-luck" for a maximum of its own; untouched ones are absent
    conditions: Annotated[tuple[ActiveCondition, ...], Field(max_length=MAX_CONDITIONS)] = ()

    notes: Notes = ()  # what the rules do not play, and the GM must
    band: Annotated[tuple[Text, ...], Field(max_length=1000)] = ()  # those who share its place, by address
    follows: bool = False  # another token holds its place on the tracker
    acted: Text | None = None  # the tracker's round in which it last acted
    unreadable: Map[Text, Text] = EMPTY  # by field, what the sheet calls a value that cannot be read

    @model_validator(mode="before")
    @classmethod
    def _from_flat_fields(cls, fields: Any) -> Any:
        return flat_fields.gathered(with_asterisks(fields)) if isinstance(fields, dict) else fields

    def field(self, key: str) -> Any:
        """By its name in files. None for a counter that has not been touched."""
        if key in ATTRIBUTES and key != "tags":
            return getattr(self, ATTRIBUTES[key])
        return flat_fields.spread(self.counters, self.tags).get(key)

    def with_fields(self, values: Mapping[str, Any]) -> Self:
        """A copy with these changed, by their names in files. They are not validated."""
        lists = flat_fields.gathered(
            {"counters": {}, "tags": ()} | flat_fields.spread(self.counters, self.tags) | dict(values)
        )
        counters, tags = lists.pop("counters"), lists.pop("tags") or ()
        own = {ATTRIBUTES[key]: value for key, value in lists.items()}
        return self.but(
            **own, tags=tuple(sorted(tags)), counters=FrozenMap({id: int(n) for id, n in counters.items()})
        )

    def differences(self, other: Self) -> list[str]:
        """The attributes in which the two differ."""
        theirs = vars(other)
        return [attribute for attribute, value in vars(self).items() if value != theirs[attribute]]

    def require(self, *fields: str) -> None:
        """Only a click that needs an unreadable value is refused for it."""
        for field in fields:
            if field in self.unreadable:
                raise Refusal(
                    f"{self.name}: {self.unreadable[field]} cannot be read. "
                    "Correct it on the sheet, or give it with Set up token."
                )


ATTRIBUTES: Final = {field.alias or attribute: attribute for attribute, field in Token.model_fields.items()}
"""Each field's name in files and profiles, and the attribute that holds it."""
