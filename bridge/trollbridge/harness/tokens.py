"""Turns the tokens that a scenario declares into tokens for the rules."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ..rules import RuleSet, Token, match, with_conditions
from ..rules.actions.set_up import unknown_names
from ..rules.flat_fields import DOMAIN
from ..rules.model import Some
from ..rules.names import suggestion, weapon_qualities
from ..rules.schema.definitions import Definition
from ..rules.token import ATTRIBUTES, NONE
from ..rules.values import counter_keys
from ..rulesets.files import FileError, validated

_UNTYPED = ("stowed", "acted", "unreadable")
_KEYS = [*(name for name in ATTRIBUTES if name not in _UNTYPED), "domain", "like"]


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
    fields = {flat_keys.get(key, key): value for key, value in (_defaults(id, fields) | fields).items()}
    token = validated(Token, fields, path, place)
    if complaints := unknown_names(rules, token):
        field, complaint = complaints.popitem()
        raise FileError(path, f"{place}.{field}", complaint)
    return with_conditions(rules, token, conditions)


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
