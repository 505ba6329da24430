"""What a token's nature makes of a blow: immunity, changes, resistance and vulnerability, in that order."""

import math
from collections.abc import Iterable

from ..answers import Choice
from ..damage_types import guards_against, read_guards, types_in
from ..events import How, Resisted
from ..token import Token
from . import facts, modifiers
from .play import Play, Situation

_WORDS: dict[float, How] = {0.5: "resistant", 2: "vulnerable"}
_HALVES = {"all": 2, "half": 1, "none": 0, "double": 4}


def may_stop_it_all(token: Token) -> bool:
    return bool(
        read_guards(token.immune) or token.damage_threshold or token.damage_changes or token.special_defence
    )


def let_through(play: Play, situation: Situation, parts: Iterable[tuple[str | None, int]]) -> int:
    """What is left of a blow, given each of its parts by type."""
    address, token = situation.subject, play[situation.subject]
    through: dict[str | None, int] = {}
    for damage_type, amount in parts:
        if amount:
            through[damage_type] = through.get(damage_type, 0) + _part_let_through(
                play, situation, damage_type, amount
            )
    situation.by_type, total = through, sum(through.values())
    if total and token.special_defence:
        text = f'{token.name} has "{token.special_defence}". How much of this {total} damage does it take?'
        choices = tuple(Choice(share, share.capitalize()) for share in _HALVES)
        total = total * _HALVES[play.ask("defence", address, text, choices, gm_only=True)] // 2
    if token.damage_threshold and 0 < total < token.damage_threshold:
        play.remark(address, "under-threshold", token.damage_threshold)
        return 0
    return total


def _part_let_through(play: Play, situation: Situation, damage_type: str | None, amount: int) -> int:
    """Two resistances count as one, and so do two vulnerabilities."""
    address, token = situation.subject, play[situation.subject]
    view = facts.about(
        play, situation if damage_type == situation.damage_type else situation.but(damage_type=damage_type)
    )
    in_force = modifiers.to(view, "damage-taken")
    guards = (token.immune, token.resistant, token.vulnerable, token.damage_changes)
    if not (in_force or any(guards)):
        return amount
    qualities = (situation.metal, "magical") if situation.magical else (situation.metal,)
    named = (name for each in guards for name in types_in(each))
    # Old-school weapons have none.
    needs_type = not situation.using or play.rules.weapons["fists"].damage_type
    if damage_type is None and needs_type and any(name in play.rules.damage_types for name in named):
        play.remark(address, "no-damage-type")
    immune, resistant, vulnerable, changes = (guards_against(each, damage_type, qualities) for each in guards)
    factors = [
        1,
        *[0.5] * bool(resistant),
        *[2] * bool(vulnerable),
        *(each.modifier.times for each in in_force),
    ]
    if immune or not min(factors):
        play.tell(Resisted(address, "immune", damage_type, 0))
        return 0
    if change := sum(guard.change for guard in changes) + modifiers.total(view, "damage-taken"):
        amount = max(amount + change, 0)
        play.tell(Resisted(address, "changed", damage_type, amount))
    for factor in (min(factors), max(factors)):
        if factor != 1:
            amount = math.floor(int(amount) * factor)
            play.tell(Resisted(address, _WORDS.get(factor, "changed"), damage_type, amount))
    return amount
