"""Reads the facts that rule files test and count, and rolls their amounts."""

from collections.abc import Callable, Iterable, Iterator

from ...dice import Expression, Pool, parse
from ...dice.notation import MAX_DICE
from ...errors import Refusal
from ..events import Bonus
from ..schema.definitions import Feature, Trigger
from ..schema.effects import Formula
from ..schema.vocabulary import ABILITIES, Trait, read_test
from ..token import Token
from . import in_force
from .play import Play, Situation

_OF_TOKEN: dict[str, Callable[[Token], int]] = {
    "level": lambda token: max(in_force.level_of(token), 1),
    "hp": lambda token: max(token.hp or 0, 0),
    "max-hp": lambda token: token.max_hp or 0,
    "missing-hp": lambda token: max((token.max_hp or 0) - max(token.hp or 0, 0), 0),
    "max-reason": lambda token: token.max_reason or 0,
    "wounds": lambda token: sum(not wound.hidden for wound in token.conditions),
    "helmet": lambda token: token.helmet,
    "shield": lambda token: token.shield,
    "armour": lambda token: in_force.is_held(token.armour),
    "weapon": lambda token: in_force.is_held(token.weapon) or in_force.is_held(token.offhand),
    "plain-weapon": lambda token: len(plain_weapons(token)),
    "magical-ac": lambda token: token.magical_ac or (token.shield and token.shield_plus > 0),
    "potions": lambda token: token.potions,
    "gear": lambda token: token.gear,
    "slots": lambda token: sum(token.slots),
    "can-act": lambda token: in_force.wound_with(token, "no-action") is None,
}
_OF_SITUATION: dict[str, Callable[[Play, Situation], int]] = {
    "damage": lambda _, situation: situation.damage,
    "overkill": lambda _, situation: situation.overkill,
    "magical": lambda _, situation: situation.magical,
    "attacker": lambda _, situation: situation.assailant is not None and not situation.riposte,
    "surprised": lambda play, _: play.options.get("surprised", False),
    "target-feels-pain": lambda play, situation: (
        situation.target is not None and play[situation.target].feels_pain
    ),
}


def plain_weapons(token: Token) -> dict[str, str]:
    """The weapons in hand that are not magical, by the field that holds each."""
    held = {"weapon": None if token.weapon_magical else token.weapon, "offhand": token.offhand}
    return {hand: weapon for hand, weapon in held.items() if weapon and in_force.is_held(weapon)}


def value(play: Play, situation: Situation, fact: str) -> int:
    token = play[situation.subject]
    if fact in _OF_TOKEN:
        return int(_OF_TOKEN[fact](token))
    if fact in _OF_SITUATION:
        return int(_OF_SITUATION[fact](play, situation))
    if fact in play.rules.damage_types and fact not in play.rules.conditions:
        return int(fact == situation.damage_type)
    for ability in ABILITIES:
        if fact == ability:
            return in_force.ability_modifier(play.rules, token, ability).value
    return sum(wound.counts_as(fact) for wound in token.conditions)


def hold(play: Play, situation: Situation, tests: Iterable[str]) -> bool:
    return all(
        (value(play, situation, test.fact) >= test.at_least) == test.wanted for test in map(read_test, tests)
    )


def applies(play: Play, situation: Situation, trigger: Trigger) -> bool:
    token = play[situation.subject]
    suits = token.role in trigger.roles and (trigger.domain is None or trigger.domain == token.domain)
    return suits and hold(play, situation, trigger.if_)


def features(play: Play, address: str) -> Iterator[Feature]:
    return (feature for feature in play.rules.features.values() if applies(play, Situation(address), feature))


def has_trait(play: Play, address: str, trait: Trait) -> bool:
    if in_force.wound_with(play[address], trait):
        return True
    granting = (feature for feature in play.rules.features.values() if trait in feature.grants)
    return any(applies(play, Situation(address), feature) for feature in granting)


def repeated(dice: Expression, times: int) -> Expression:
    """The same dice, that many times over."""
    if times == 1:
        return dice
    if dice.is_flat or times <= 0:
        return parse(str(dice.low * max(times, 0)))
    if times * sum(pool.count for pool in dice.dice.pools()) > MAX_DICE:
        raise Refusal(f"{dice} rolled {times:,} times is more than {MAX_DICE:,} dice. Use fewer.")
    if isinstance(dice.dice, Pool) and not dice.dice.keep:
        return Expression(Pool(dice.dice.count * times, dice.dice.sides), dice.bonus * times)
    return parse("+".join([str(dice)] * times))


def hit_die(play: Play, token: Token) -> Expression:
    own_class = in_force.class_of(play.rules, token)
    return parse(own_class.hit_die if own_class else play.rules.house.monster_hit_die)


def dice_of(play: Play, situation: Situation, formula: Formula) -> tuple[Expression, list[Bonus]]:
    dice = hit_die(play, play[situation.subject]) if formula.roll == "hit-die" else parse(formula.roll)
    if formula.per is not None:
        whole, part = divmod(value(play, situation, formula.per), formula.every)
        times = whole + (part > 0 and formula.round == "up")
        dice = repeated(dice, max(times, formula.at_least_once))
    modifiers = [
        Bonus(
            fact.upper() if fact in ABILITIES else fact.replace("-", " "),
            value(play, situation, fact) * factor,
        )
        for fact, factor in formula.plus.items()
    ]
    return dice, modifiers


def amount(play: Play, situation: Situation, formula: Formula, label: str, purpose: str = "amount") -> int:
    """Rolls it and tells the roll. It is never below 0."""
    rolled = play.roll(purpose, *dice_of(play, situation, formula))
    return max(play.show(rolled, label, situation.subject, house=situation.house), formula.at_least or 0)
