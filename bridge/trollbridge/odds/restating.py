"""Takes a token from one rule set into another, so that the same fight can be tried under both."""

from typing import Any

from ..errors import Refusal
from ..rules import RuleSet, Token, match
from ..rules.engine import in_force, state


def restated(token: Token, source: RuleSet, rules: RuleSet) -> Token:
    """Refuses what the other rule set has no name for, unless the token's own numbers make up for it."""
    changes: dict[str, Any] = {}
    if token.ac is not None:
        changes["ac"] = in_force.as_ascending(rules, in_force.as_ascending(source, token.ac))
    if (source.rulings.saves == "dc") != (rules.rulings.saves == "dc"):  # a number to meet is no bonus
        changes |= {"save": None, "saves": Token.model_fields["saves"].default}
    named = (
        ("weapon", token.weapon, source.weapons, rules.weapons, token.damage),
        ("armour", token.armour, source.armour, rules.armour, token.ac),
        ("class_", token.class_, source.classes, rules.classes, None),
    )
    for field, id, old, new, own_number in named:
        if id is None or not state.is_held(id) or id in new or id not in old:
            continue
        changes[field] = next(filter(None, (match(name, new) for name in (id, *old[id].aliases))), id)
        if changes[field] == id and own_number is None:
            raise Refusal(
                f'{rules.name} has no {field.rstrip("_")} "{id}", which {token.name} has. '
                "Leave that token out, or choose other rules."
            )
    return token.but(**changes)
