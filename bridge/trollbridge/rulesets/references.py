"""Finds names that lead nowhere, and whatever else the engine counts on being there."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any

from pydantic import BaseModel

from ..errors import Refusal
from ..rules import RuleSet, actions_of
from ..rules.actions.catalogue import ACTIONS
from ..rules.engine import arms, counters, facts, numbers, saves
from ..rules.model import EMPTY
from ..rules.names import suggestion
from ..rules.schema import definitions, effects
from ..rules.schema.amounts import is_name, read_test
from ..rules.schema.vocabulary import CHOSEN, FACTS, MOMENTS, PARTIES, STATS, THREATS
from ..rules.token import ATTRIBUTES
from . import shapes
from .files import Fault
from .merging import MISSPELT

_PLAIN_SORTS = (
    "condition",
    "class",
    "armour",
    "weapon",
    "table",
    "counter",
    "ability",
    "treatment",
    "moment",
)
_FACT, _CLASS = "fact or condition", "class-"
_NEEDED = {"conditions": ("dead", "dying"), "weapons": ("fists", "natural")}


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


@lru_cache(maxsize=4)  # several checks in a row go through a rule set, and the one beneath it
def all_parts(rules: RuleSet) -> Sequence[tuple[str, BaseModel]]:
    return list(parts_of(rules, ""))


@cache
def _keys_of(model: type[BaseModel]) -> dict[str, str]:
    return {name: field.alias or name for name, field in model.model_fields.items()}


@cache
def _naming_keys(model: type[BaseModel]) -> dict[str, str]:
    """The sort of thing that each attribute names, as the schema says."""
    extras = {name: field.json_schema_extra for name, field in model.model_fields.items()}
    return {name: str(extra["names"]) for name, extra in extras.items() if isinstance(extra, dict)}


def dangling(rules: RuleSet) -> Iterator[Fault]:
    parts = all_parts(rules)
    known = names_in(rules, [part for _, part in parts])
    for place, part in parts:
        for key, sort, value in _references(place, part):
            sort_meant, names = _named(sort, value, known)
            if sort_meant == _FACT:
                names = [name for name in names if not name.startswith(_CLASS)]
            yield from _unknown(key, sort_meant, names, known[sort_meant], known)
        if isinstance(part, definitions.Definition) and not isinstance(part.house, bool):
            yield from _unknown(f"{place}.house", "key", part.house, shapes.fields_of(type(part)))
        if isinstance(part, definitions.Class) and part.trains:
            yield from _unknown(f"{place}.trains", "condition", ["in-training"], rules.conditions)
    yield from _missing(rules)
    yield from _clashes(rules)


def misspelt_classes(rules: RuleSet) -> Iterator[Fault]:
    """A token can be of any class, so only a name that is nearly one of these rules' is worth a note."""
    known = names_in(rules)
    named = [(f"spells.{id}.levels", name) for id, spell in rules.spells.items() for name in spell.levels]
    for place, part in all_parts(rules):
        for key, sort, value in _references(place, part):
            sort_meant, names = _named(sort, value, known)
            if sort_meant == _FACT:
                named += [(key, name.removeprefix(_CLASS)) for name in names if name.startswith(_CLASS)]
    for key, name in named:
        if name not in rules.classes and (near := get_close_matches(name, rules.classes, 1, MISSPELT)):
            yield Fault(key, f'there is no class "{name}". Did you mean "{near[0]}"?')


def _references(place: str, part: BaseModel) -> Iterator[tuple[str, str, Any]]:
    """Each of its keys that names something, with the sort of thing and the key's value."""
    for attribute, sort in _naming_keys(type(part)).items():
        value = getattr(part, attribute)
        if attribute in part.model_fields_set and value != type(part).model_fields[attribute].default:
            yield f"{place}.{_keys_of(type(part))[attribute]}".lstrip("."), sort, value


def _named(
    sort: str, value: str | Iterable[str], known: Mapping[str, Collection[str]]
) -> tuple[str, list[str]]:
    """The sort of the names that a value gives, and those names."""
    names = [value] if isinstance(value, str) else list(value)
    if sort == "change":
        assert isinstance(value, Mapping)
        return "number", [name for name in names if not value[name].to]
    if sort == "test":
        tests = [test for text in names for test in read_test(text)]
        names = [name for test in tests for name in (test.fact, test.than) if isinstance(name, str)]
    elif sort == "roll":
        names = [name for name in names if is_name(name) and name != "hit-die"]
    elif sort != "fact":
        return sort, names
    return _FACT, [_without_party(name, known[_FACT]) for name in names]


def _without_party(fact: str, known: Collection[str]) -> str:
    party, _, rest = fact.partition("-")
    return rest if party in PARTIES and rest and fact not in known else fact


def _unknown(
    place: str,
    sort: str,
    names: Iterable[str],
    known: Collection[str],
    others: Mapping[str, Collection[str]] = EMPTY,
) -> Iterator[Fault]:
    for name in names:
        if name not in known:
            is_a = next((other for other in _PLAIN_SORTS if name in others.get(other, ())), None)
            advice = suggestion(name, known)
            if is_a and not advice.startswith("Did"):
                advice = f"That is {'an' if is_a[0] in 'aeiou' else 'a'} {is_a}. {advice}"
            yield Fault(place, f'there is no {sort} "{name[:60]}". {advice}')


def names_in(rules: RuleSet, parts: Iterable[BaseModel] = ()) -> dict[str, Collection[str]]:
    """All that a key can name, by sort. `parts` are searched for the facts that options and `let` bring."""
    named_here: list[str] = []
    for part in parts:
        if isinstance(part, effects.Let):
            named_here.append(part.let)
        elif isinstance(part, definitions.Ability):
            named_here += [name for id, option in part.options.items() for name in (id, *option.choices)]
    moments = [*MOMENTS, *(f"no-{id}" for id in rules.counters)]
    return {
        "ability": [*rules.abilities, *rules.spells],
        "action": [*(action.id for action in ACTIONS), *rules.abilities],
        "ammunition": rules.ammo,
        "armour": rules.armour,
        "attack column": dict.fromkeys(column for table in rules.attack_tables.values() for column in table),
        "attack table": rules.attack_tables,
        "class": rules.classes,
        "condition": [*rules.conditions, CHOSEN],
        "counter": [*counters.OWN_NUMBERS, *rules.counters],
        "damage type": rules.damage_types,
        "ending": ["clock", "healing", "cure", *rules.treatments, *moments],
        _FACT: dict.fromkeys([*FACTS, *facts.readers_of(rules), *named_here]),
        "immunity": [*rules.conditions, *rules.abilities, *rules.spells],
        "manoeuvre": arms.MANOEUVRES,
        "moment": moments,
        "moment or treatment": [*rules.treatments, *moments],
        "number": [*STATS, *(f"max-{id}" for id in rules.counters)],
        "save": [*rules.saves, saves.ANY, CHOSEN, *THREATS],
        "slot table": rules.slot_tables,
        "table": rules.tables,
        "tag": rules.tags,
        "treatment": rules.treatments,
        "weapon": rules.weapons,
    }


def _missing(rules: RuleSet) -> Iterator[Fault]:
    for section, ids in _NEEDED.items():
        for id in ids:
            if id not in getattr(rules, section):
                yield Fault(f"{section}.{id}", "every rule set needs this. Change it rather than remove it.")
    for id, table in rules.attack_tables.items():
        if numbers.MONSTER not in table:
            yield Fault(
                f"attack_tables.{id}", f'it needs a "{numbers.MONSTER}" column, for whoever has no other.'
            )
    if not rules.saves:
        yield Fault("saves", "every rule set needs at least one kind of save.")
    default = rules.classes.get(rules.house.default_class)
    if default and rules.rulings.saves == "target" and not default.saves:
        cause = "the default class needs numbers to save against, such as saves.any = { 1 = 14 }."
        yield Fault(f"classes.{rules.house.default_class}.saves", cause)


def _clashes(rules: RuleSet) -> Iterator[Fault]:
    """Ids that are taken, and presets that their own options would refuse."""
    for id in rules.counters:
        if id in counters.OWN_NUMBERS or id.replace("-", "_") in ATTRIBUTES:
            yield Fault(f"counters.{id}", "every token has this already. Give the counter another id.")
    for id in rules.abilities.keys() & {
        *(action.id for action in ACTIONS),
        "undo",
        "answer",
        "cancel",
        "follow",
    }:
        yield Fault(f"abilities.{id}", "there is a button with this id already. Give the ability another.")
    for action in actions_of(rules).values() if rules.saves else ():
        for option in action.options if action.id in rules.abilities else ():
            try:
                if option.preset:
                    option.read(option.preset)
            except Refusal as refusal:
                yield Fault(f"abilities.{action.id}.options.{option.id}.preset", str(refusal))
