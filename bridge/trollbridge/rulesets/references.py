"""Finds names that lead nowhere, and whatever else the procedures count on being there."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache

from pydantic import BaseModel

from ..rules import RuleSet
from ..rules.actions import saves
from ..rules.actions.catalogue import ACTIONS
from ..rules.engine import arms
from ..rules.engine.in_force import MONSTER
from ..rules.names import suggestion
from ..rules.schema import definitions, effects
from ..rules.schema.vocabulary import FACTS, MOMENTS, read_duration, read_test
from . import shapes
from .files import Fault

_NEEDED = {"conditions": ("dead", "dying"), "weapons": ("fists", "natural")}
_SECTION_OF_ACTION = {
    "flaw": "flaws",
    "horror": "reason",
    "restore-reason": "reason",
    "roll-reason": "reason",
}

_Use = tuple[str, str, Iterable[str | None]]
"""A key, what sort of thing it names, and the names that it gives."""


def parts_of(value: object, place: str) -> Iterator[tuple[str, BaseModel]]:
    """Every model within the value, each with its key in a file."""
    keyed: Iterable[tuple[object, object]]
    if isinstance(value, BaseModel):
        yield place, value
        given, keys = value.model_fields_set, _keys_of(type(value))
        keyed = [(keys[name], inner) for name, inner in vars(value).items() if name in given]
    elif isinstance(value, Mapping):
        keyed = value.items()
    else:
        keyed = enumerate(value, 1) if isinstance(value, tuple) else ()
    is_lone = isinstance(value, tuple) and len(value) == 1
    for key, inner in keyed:
        if inner and not isinstance(inner, str | int):  # most values, and they hold no model
            yield from parts_of(inner, place if is_lone else f"{place}.{key}".lstrip("."))


@cache
def _keys_of(model: type[BaseModel]) -> dict[str, str]:
    return {name: field.alias or name for name, field in model.model_fields.items()}


def dangling(rules: RuleSet) -> Iterator[Fault]:
    known = _names(rules)
    for place, part in parts_of(rules, ""):
        for key, sort, names in _uses(part):
            yield from _unknown(f"{place}.{key}".lstrip("."), sort, names, known[sort])
        if isinstance(part, definitions.Definition) and not isinstance(part.house, bool):
            yield from _unknown(f"{place}.house", "key", part.house, shapes.fields_of(type(part)))
        if isinstance(part, effects.Endings):
            yield from _idle_sequels(rules, place, part)
    yield from _missing(rules)


def _unknown(place: str, sort: str, names: Iterable[str | None], known: Collection[str]) -> Iterator[Fault]:
    for name in names:
        if name is not None and name not in known:
            yield Fault(place, f'there is no {sort} "{name[:60]}". {suggestion(name, known)}')


def _names(rules: RuleSet) -> dict[str, Collection[str]]:
    return {
        "action": [action.id for action in ACTIONS],
        "ammunition": rules.ammo,
        "armour": rules.armour,
        "attack column": dict.fromkeys(column for table in rules.attack_tables.values() for column in table),
        "attack table": rules.attack_tables,
        "class": rules.classes,
        "condition": rules.conditions,
        "damage type": rules.damage_types,
        "fact or condition": [*FACTS, *rules.conditions, *rules.damage_types],
        "manoeuvre": arms.MANOEUVRES,
        "moment or treatment": [*rules.treatments, *MOMENTS],
        "save": dict.fromkeys([*rules.saves, saves.ANY]),
        "slot table": rules.slot_tables,
        "table": rules.tables,
        "weapon": rules.weapons,
    }


def _uses(part: BaseModel) -> Iterator[_Use]:
    if isinstance(part, effects.Endings):
        yield "until", "moment or treatment", part.until
        yield "lasts", "fact or condition", [read_duration(part.lasts).per] if part.lasts else []
    if isinstance(part, effects.If | definitions.Trigger):
        yield "if", "fact or condition", [read_test(test).fact for test in part.if_]
    if isinstance(part, definitions.Strike):
        yield "to_hit_against", "condition", part.to_hit_against
        yield "damage_type", "damage type", [part.damage_type]
    match part:
        case effects.Formula():
            yield "per", "fact or condition", [part.per]
            yield "plus", "fact or condition", part.plus
        case effects.Inflict():
            yield "inflict", "condition", [part.inflict]
        case effects.Cure():
            yield "cure", "condition", [part.cure]
        case effects.Damage():
            yield "type", "damage type", [part.type]
        case effects.RollTable():
            yield "table", "table", [part.table]
        case effects.Save():
            yield "save", "save", [part.save]
        case definitions.Condition():
            yield "includes", "condition", part.includes
        case definitions.Weapon():
            yield "ammo", "ammunition", [part.ammo]
            yield "part_of", "armour", [part.part_of]
            yield "doubles_on", "manoeuvre", part.doubles_on
        case definitions.Class():
            yield from _uses_of_class(part)
        case definitions.Feature():
            yield "unlocks", "action", part.unlocks
        case RuleSet():
            yield "actions", "action", part.actions
            yield "rulings.attack_table", "attack table", [part.rulings.attack_table]
            yield "house.default_class", "class", [part.house.default_class]


def _uses_of_class(entry: definitions.Class) -> Iterator[_Use]:
    yield "attacks_as", "attack column", [entry.attacks_as]
    yield "saves", "save", entry.saves
    yield "save_bonuses", "save", entry.save_bonuses
    yield "proficient_saves", "save", entry.proficient_saves
    yield "two_handers", "weapon", entry.two_handers or ()
    yield "slots", "slot table", [entry.slots]
    yield "trains", "condition", ["in-training"] if entry.trains else []


def _idle_sequels(rules: RuleSet, place: str, wound: effects.Endings) -> Iterator[Fault]:
    """A key of `then` must be a way for a wound to end."""
    endings = ["clock", "healing", "cure", *rules.treatments, *MOMENTS]
    yield from _unknown(f"{place}.then", "ending", wound.then, endings)


def _missing(rules: RuleSet) -> Iterator[Fault]:
    for section, ids in _NEEDED.items():
        for id in ids:
            if id not in getattr(rules, section):
                yield Fault(f"{section}.{id}", "every rule set needs this. Change it rather than remove it.")
    for action, section in _SECTION_OF_ACTION.items():
        if rules.actions.get(action) and getattr(rules, section) is None:
            cause = f'it needs a [{section}] section. Switch on the "{section}" add-on instead.'
            yield Fault(f"actions.{action}", cause)
    if rules.actions.get("drain") and "drained" not in rules.conditions:
        yield Fault(
            "actions.drain", "it needs a condition. Add [conditions.drained] with changes = { con = -1 }."
        )
    for id, table in rules.attack_tables.items():
        if MONSTER not in table:
            yield Fault(f"attack_tables.{id}", f'it needs a "{MONSTER}" column, for whoever has no other.')
    if not rules.saves:
        yield Fault("saves", "every rule set needs at least one kind of save.")
    default = rules.classes.get(rules.house.default_class)
    reads_saves = rules.rulings.saves == "target" or rules.rulings.advancement == "rolls"
    if default and reads_saves and not default.saves:
        cause = "the default class needs numbers to save against, such as saves.any = { 1 = 14 }."
        yield Fault(f"classes.{rules.house.default_class}.saves", cause)
    if rules.reason and not rules.reason.rest:
        yield Fault("reason.rest", "it needs at least one place to rest in.")
    if any(sides < 1 for sides in rules.house.damage_dice):
        yield Fault("house.damage_dice", "a die has at least 1 side.")
