"""Set up token: writes any of a token's fields, on any number of tokens at once."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from pydantic import ValidationError

from ...errors import Refusal, cause_of
from .. import flat_fields
from ..answers import Choice
from ..damage_types import Metal, types_in
from ..engine import arms, gear, state
from ..engine.play import Play
from ..events import Changed, Reported
from ..monsters import bestiary
from ..names import match, suggestion
from ..options import Option, choices_of, pick_from
from ..routines import weapon_first
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import SCORES
from ..token import Token, is_range_of_hit_dice, with_asterisks
from ..values import counter_keys
from . import stocking
from .action import Action
from .equip import NOTHING

_ROLES = (
    Choice("pc", "Player character"),
    Choice("boss", "Boss"),
    Choice("henchman", "Henchman"),
    Choice("minion", "Minion"),
)
_UNSETTABLE = (
    Choice("damage", "Damage dice"),
    Choice("attack_bonus", "Attack bonus"),
    Choice("save", "Save"),
    Choice("morale", "Morale"),
    Choice("weapon_initiative", "Initiative number"),
    Choice("side", "Side"),
    Choice("master", "Master"),
)
_FOR_MONSTERS = ("monster", "statblock", "hd", "hp", "ac", "attacks")
_GUARDS = {
    "resistant": 'Resists (such as "fire, cold; slashing unless magical")',
    "immune": "Immune to",
    "vulnerable": "Vulnerable to",
    "damage_changes": 'Changes to damage (such as "fire -2")',
}


def _set_up(play: Play) -> None:
    kinds = stocking.kinds_meant(play)
    if not (play.options or kinds):
        raise Refusal("Set up token was given nothing to change. Fill in at least one box.")
    values = _validated(play)
    stocking.stock(play, kinds)
    changes = [
        change for target in play.request.targets if values for change in _fill_in(play, target, values)
    ]
    # Field by field, so that a dozen goblins share each line of the card.
    fields = list(dict.fromkeys(change.what for change in changes))
    for change in sorted(changes, key=lambda change: fields.index(change.what)):
        if change.what != "attacks":
            play.tell(change)
    stocking.report(play, kinds)
    if "attacks" in values and not kinds:
        play.tell(Reported(play.request.targets[0]))


def _fill_in(play: Play, target: str, given: Mapping[str, Any]) -> list[Changed]:
    values, before = dict(given), play[target]
    if "hp" in values and before.max_hp is None:
        values.setdefault("max_hp", max(values["hp"], 0))
    if "max_hp" in values and before.hp is None:
        values.setdefault("hp", values["max_hp"])
    after = before
    if "weapon" in values and before.weapon is not None:
        after = gear.swapped(play.rules, before, "weapon", values["weapon"], keep_old=False)
    after = after.with_fields(values)
    if "attacks" not in values and (state.is_held(values.get("weapon")) or values.get("damage")):
        after = after.but(attacks=weapon_first(after.attacks))
    if any(getattr(after, slot) != getattr(before, slot) for slot in ("weapon", "offhand", "shield")):
        arms.check_hands(play.rules, after)
    play.put(target, after)
    if after == play.request.tokens[target]:
        play.remark(target, "no-change")
    return [
        Changed(target, re.sub("[-_]", " ", key.removeprefix(flat_fields.COUNTER)), old, new)
        for key in dict.fromkeys((*values, *gear.QUALITIES["weapon"]))  # those go with the old weapon
        if (old := before.field(key)) != (new := after.field(key))
    ]


def _validated(play: Play) -> dict[str, Any]:
    """By their flat keys."""
    keys = counter_keys(play.rules)
    given = {
        keys.get(id, id): value for id, value in play.options.items() if id not in ("monster", "statblock")
    }
    if "attacks" in given:
        given["attacks"] = bestiary.typed_attacks(play.rules, given["attacks"])
    if unset := given.pop("unset", None):
        given[unset] = None
    if given.get("damage") is not None:
        given["damage"] = str(given["damage"])
    if is_range_of_hit_dice(str(given.get("hd"))):
        raise Refusal(f'Hit dice of "{given["hd"]}" look like a range. Give the number that this one has.')
    if "slots" in given:
        given["slots"] = re.split(r"[\s,/]+", given["slots"])
    try:
        token = Token.model_validate(given)
    except ValidationError as error:
        problem = error.errors()[0]
        label = next(option.label for option in _fields(play.rules) if option.id == problem["loc"][0])
        raise Refusal(f'"{label}" cannot be used: {cause_of(problem)}.') from error
    if complaints := unknown_names(play.rules, token):
        raise Refusal(" ".join(complaints.values()))
    return {key: token.field(key) for key in with_asterisks(given)}


def unknown_names(rules: RuleSet, token: Token) -> dict[str, str]:
    """By field, a sentence about any damage type or feature that it names and the rule set lacks."""
    types = {field: types_in(getattr(token, field)) for field in _GUARDS}
    types["immune"] = [
        name
        for name in types["immune"]
        if not match(name, {**rules.abilities, **rules.spells, **rules.conditions})
    ]
    types["damage_type"] = [token.damage_type] if token.damage_type else []
    types["extra_damage"] = list(token.extra_damage) if rules.damage_types else []
    named = [(field, "damage type", names, rules.damage_types) for field, names in types.items()]
    named.append(
        ("features", "feature", list(token.features), (*rules.features, *rules.abilities, *rules.spells))
    )
    return {
        field: f'There is no {sort} "{name}". {suggestion(name, known)}'
        for field, sort, names, known in named
        for name in names
        if name not in known
    }


def _fields(rules: RuleSet) -> Iterator[Option]:
    yield from (option._replace(rare=True) for option in stocking.options(rules))
    yield Option("role", "Role", "choice", _ROLES)
    yield pick_from(rules.classes, "class", "Class")
    yield Option("level", "Level", "number")
    yield Option("hd", "Or hit dice (such as 3+1)", "text")
    yield Option("hp", "Hit points", "number")
    yield Option("max_hp", "Maximum hit points", "number")
    yield Option("ac", f"AC ({'descending' if rules.ac.descending else 'ascending'}, all included)", "number")
    yield pick_from(rules.weapons, "weapon", "Weapon", NOTHING)
    yield Option("damage", "Or damage dice", "dice")
    yield Option("attacks", "Attacks, such as 2 × claw (1d3), bite (1d6 + poison)", "text", rare=True)
    yield pick_from(rules.armour, "armour", "Armour", NOTHING)
    yield Option("shield", "Shield", "flag")
    yield Option("helmet", "Helmet", "flag")
    yield from (option._replace(rare=True) for option in _rare_fields(rules))


def _rare_fields(rules: RuleSet) -> Iterator[Option]:
    for ability in SCORES:
        yield Option(ability, ability.upper(), "number")
    yield Option("attack_bonus", "Attack bonus (beats the table)", "number")
    yield Option("save", "Save (beats the table)", "number")
    yield Option("move", "Movement", "number")
    yield Option("morale", "Morale", "number")
    yield Option("xp", "XP", "number")
    yield Option("xp_bonus", "Bonus to XP, in percent", "number")
    yield Option("xp_share", "Share of XP, in percent", "number")
    yield Option("side", "Side", "text")
    yield Option("master", "A henchman's master", "text")
    yield pick_from(rules.weapons, "offhand", "Off-hand weapon", NOTHING)
    yield Option("weapon_magical", "The weapon is magical", "flag")
    yield Option("attack_plus", "Weapon's plus to hit", "number")
    yield Option("damage_plus", "Weapon's plus to damage", "number")
    yield Option("armour_plus", "Armour's plus", "number")
    yield Option("shield_plus", "Shield's plus", "number")
    yield Option("spare_shields", "Spare shields", "number")
    yield Option("gear", "Mundane items carried", "number")
    yield Option("potions", "Potions", "number")
    if rules.damage_types:
        yield Option(
            "damage_type", "Type of damage (beats the weapon's)", "choice", choices_of(rules.damage_types)
        )
        yield Option("extra_damage", 'Extra damage (such as "2d6 fire")', "text")
        yield Option("weapon_metal", "The weapon's metal", "choice", choices_of(get_args(Metal)))
        yield from (Option(field, label, "text") for field, label in _GUARDS.items())
        yield Option("damage_threshold", "Damage threshold", "number")
        yield Option("special_defence", "A defence to ask the GM about at each blow", "text")
    if rules.rulings.initiative == "weapon":
        yield Option("weapon_initiative", "Initiative number (beats the weapon's)", "number")
    if rules.rulings.splinter_roles:
        yield Option("splinters", "May splinter shields", "flag")
    if rules.carrying:
        yield Option("load", f"Load ({rules.carrying.unit})", "number")
    if rules.slot_tables:
        yield Option("slots", "Spell slots left (such as 4 3 2)", "text")
    if domains := [
        tag.removesuffix(flat_fields.DOMAIN) for tag in rules.tags if tag.endswith(flat_fields.DOMAIN)
    ]:
        yield Option("domain", "Domain", "choice", (NOTHING, *choices_of(domains)))
    yield Option("tags", 'What it is (such as "undead")', "text")
    yield Option("features", "Its features and abilities, by id", "text")
    yield from _counter_fields(rules)
    yield Option("unset", "A value to clear", "choice", _UNSETTABLE)


def _counter_fields(rules: RuleSet) -> Iterator[Option]:
    for id, counter in rules.counters.items():
        key, label = id.replace("-", "_"), counter.name[:1].upper() + counter.name[1:]
        option = Option(key, label, "flag" if counter.flag else "number", hidden=counter.hidden, at_least=0)
        if counter.spent:
            yield option._replace(id=counter.spent.replace("-", "_"), label=f"{label} spent")
        else:
            yield option
        if counter.maximum and not counter.spent:
            yield option._replace(id=f"max_{key}", label=f"Maximum {counter.name}")


SET_UP = Action(
    "set-up",
    "Set up token",
    "Fills in the targets' role, gear and numbers. A blank box changes nothing. "
    "With every box blank, a new token becomes the monster that it is named after.",
    _set_up,
    "GM",
    options_for=lambda rules: [
        option._replace(keeps=True, for_monsters=option.id in _FOR_MONSTERS) for option in _fields(rules)
    ],
    gm_only=True,
    secret=True,
)
