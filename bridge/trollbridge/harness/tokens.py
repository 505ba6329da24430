"""Turns the tokens that a scenario declares into tokens for the rules."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ..errors import Refusal
from ..rules import RuleSet, Token, match, with_conditions
from ..rules.actions.set_up import unknown_names
from ..rules.flat_fields import DOMAIN
from ..rules.model import Some
from ..rules.monsters import bestiary
from ..rules.names import suggestion, weapon_qualities
from ..rules.routines import weapon_first
from ..rules.schema.definitions import Definition
from ..rules.token import ATTRIBUTES, NONE
from ..rules.values import counter_keys
from ..rulesets.files import FileError, validated

_UNTYPED = ("stowed", "acted", "band", "follows", "unreadable")
_KEYS = [*(name for name in ATTRIBUTES if name not in _UNTYPED), "domain", "like", "monster", "statblock"]


class _Conditions(BaseModel):
    conditions: Some[str] = ()


def catalogue_for(rules: RuleSet, field: str) -> Mapping[str, Definition] | None:
    """The list that a token's field is a name from, if it is one."""
    catalogues: dict[str, Mapping[str, Definition]] = {
        "class": rules.classes,
        "weapon": rules.weapons,
        "offhand": rules.weapons,
        "ammo": rules.ammo,
        "armour": rules.armour,
    }
    return catalogues.get(field)


def known_id(name: object, catalogue: Mapping[str, Definition], path: Path, place: str) -> str:
    found = match(str(name), catalogue)
    if found is None:
        raise FileError(path, place, f'the rule set has no "{name}". {suggestion(str(name), catalogue)}')
    return found


def declared_tokens(
    rules: RuleSet, declared: Mapping[str, Mapping[str, Any]], path: Path
) -> dict[str, Token]:
    keys = [*_KEYS, *counter_keys(rules)]
    for id, fields in declared.items():
        for key in fields:
            if key not in keys:
                raise FileError(path, f"tokens.{id}.{key}", f"there is no such key. {suggestion(key, keys)}")
    return {id: _token(rules, id, _with_likes(declared, id, path), path) for id in declared}


def _with_likes(declared: Mapping[str, Mapping[str, Any]], id: str, path: Path) -> dict[str, Any]:
    line = [id]
    while (like := declared[line[-1]].get("like")) is not None:
        place = f"tokens.{line[-1]}.like"
        if not isinstance(like, str) or like not in declared:
            raise FileError(path, place, f'there is no token "{like}". {suggestion(str(like), declared)}')
        if like in line:
            raise FileError(path, place, f"these go round in a circle: {', '.join(line)}. Spell one out.")
        line.append(like)
    fields = {key: value for each in reversed(line) for key, value in declared[each].items()}
    fields.pop("like", None)
    return fields


def _token(rules: RuleSet, id: str, fields: dict[str, Any], path: Path) -> Token:
    place = f"tokens.{id}"
    listed = validated(_Conditions, {"conditions": fields.pop("conditions", ())}, path, place).conditions
    conditions = [known_id(name, rules.conditions, path, f"{place}.conditions") for name in listed]
    of_its_kind = _of_its_kind(rules, id, fields, path)
    fields = weapon_qualities(str(fields.get("weapon", ""))) | fields
    for field, name in fields.items():
        catalogue = catalogue_for(rules, field)
        if catalogue is None or name == NONE:
            continue
        if field == "weapon" and "damage" in fields:  # its dice are all that the rules need
            fields[field] = match(str(name), catalogue) or name
        else:
            fields[field] = known_id(name, catalogue, path, f"{place}.{field}")
    domains = {tag.removesuffix(DOMAIN) for tag in rules.tags if tag.endswith(DOMAIN)}
    if fields.get("domain", NONE) not in (NONE, *domains):
        advice = suggestion(str(fields["domain"]), sorted(domains))
        raise FileError(path, f"{place}.domain", f'the rule set has no "{fields["domain"]}". {advice}')
    flat_keys = counter_keys(rules)
    is_armed = "attacks" not in fields and ("damage" in fields or fields.get("weapon", NONE) != NONE)
    fields = of_its_kind | fields
    fields = {flat_keys.get(key, key): value for key, value in (_defaults(id, fields) | fields).items()}
    token = validated(Token, fields, path, place)
    if of_its_kind and is_armed:
        token = token.but(attacks=weapon_first(token.attacks))
    if complaints := unknown_names(rules, token):
        field, complaint = complaints.popitem()
        raise FileError(path, f"{place}.{field}", complaint)
    return with_conditions(rules, token, conditions)


def _of_its_kind(rules: RuleSet, id: str, fields: dict[str, Any], path: Path) -> dict[str, Any]:
    """Takes `monster` or `statblock` out of the fields, and gives what it stands for."""
    monster, text = fields.pop("monster", None), fields.pop("statblock", None)
    if monster is None and text is None:
        return {}
    try:
        name = str(fields.get("name", id))
        kind = (
            bestiary.listed(rules, str(monster)) if text is None else bestiary.pasted(rules, str(text), name)
        )
    except Refusal as refusal:
        raise FileError(
            path, f"tokens.{id}.{'monster' if text is None else 'statblock'}", str(refusal)
        ) from refusal
    hp = {"hp": kind.hp[0]} if kind.hp and fields.keys().isdisjoint(("hp", "max_hp")) else {}
    return {**kind.fields, **hp}


def _defaults(id: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    """In a scenario, what is not declared is absent. On a real token it may just be unknown."""
    defaults: dict[str, Any] = {"name": id, "weapon": NONE}
    if "ac" not in fields:  # an AC of its own may stand for armour that goes unnamed
        defaults["armour"] = NONE
    if "level" not in fields and "hd" not in fields:
        defaults["level" if "class" in fields else "hd"] = 1
    for left, most in (("hp", "max_hp"), ("reason", "max_reason")):
        if most in fields:
            defaults[left] = fields[most]
        elif isinstance(fields.get(left), int) and fields[left] > 0:
            defaults[most] = fields[left]
    return defaults
