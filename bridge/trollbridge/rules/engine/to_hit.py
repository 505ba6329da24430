"""The d20: what it needs, when it is critical, and when it is rolled twice."""

from collections.abc import Sequence
from typing import Literal

from ...dice import parse
from ..events import Bonus, Rolled
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import Trait
from ..token import Token
from . import facts, in_force
from .arms import Arms
from .play import Play, Situation

Outcome = Literal["miss", "hit", "critical"]

_D20 = {0: parse("1d20"), 1: parse("2d20kh1"), -1: parse("2d20kl1")}
_NEVER = 21


def roll(play: Play, situation: Situation, arms: Arms) -> tuple[Rolled, Outcome]:
    assert situation.attacker is not None
    target = play[situation.subject]
    modifiers = list(arms.to_hit)
    for modifier in in_force.wound_modifiers(target, "attacked"):
        modifiers.append(modifier._replace(name=f"target {modifier.name}"))
    for condition, bonus in arms.strike.to_hit_against.items():
        if in_force.has(target, condition):
            modifiers.append(Bonus(condition, bonus))
    hits_from = lowest_hit(play.rules, defence_against(play.rules, target, arms), modifiers)
    critical_from = max(_critical_from(play, situation, arms), hits_from)
    rolled = play.roll("attack", _D20[_edge(play, situation, arms)], modifiers)
    natural = rolled.roll.total
    return rolled, "critical" if natural >= critical_from else "hit" if natural >= hits_from else "miss"


def defence_against(rules: RuleSet, target: Token, arms: Arms) -> int:
    return in_force.defence(rules, target) - (target.force_field if arms.strike.pierces_force_fields else 0)


def lowest_hit(rules: RuleSet, defence: int, modifiers: Sequence[Bonus]) -> int:
    """The lowest face of the d20 that hits."""
    face = defence - sum([modifier.value for modifier in modifiers])
    if rules.rulings.natural_20_hits:
        face = min(face, 20)
    return max(face, 2) if rules.rulings.natural_1_misses else face


def _critical_from(play: Play, situation: Situation, arms: Arms) -> int:
    rulings = play.rules.rulings
    if rulings.criticals == "none" or situation.attacker is None:
        return _NEVER
    if in_force.wound_with(play[situation.subject], "defenceless") and _is_close(play, situation, arms):
        return 1
    if rulings.criticals == "range":
        bonus = in_force.attack_bonus(play.rules, play[situation.attacker]).value
        return max(20 - max(bonus, 0), rulings.widest_critical)
    return 20


def _edge(play: Play, situation: Situation, arms: Arms) -> int:
    """1 for advantage, -1 for disadvantage. Any amount of both is neither."""
    assert situation.attacker is not None
    attacker, target = play[situation.attacker], play[situation.subject]
    chosen = {} if situation.riposte else play.options
    if not (attacker.conditions or target.conditions or chosen):
        return 0
    fear = in_force.wound_with(attacker, "fear")
    sees_fear = fear is not None and (
        fear.detail in (None, target.name) or chosen.get("fear_in_sight", False)
    )
    afraid = sees_fear and not facts.has_trait(play, situation.attacker, "fearless")
    close = _is_close(play, situation, arms)
    better = _any_trait(target, "exposed", "low" if close else None) or _any_trait(attacker, "advantage")
    worse = _any_trait(attacker, "disadvantage", "missile-disadvantage" if arms.missile else None)
    worse = worse or afraid or _any_trait(target, "elusive", None if close else "low")
    return (better or chosen.get("advantage", False)) - (worse or chosen.get("disadvantage", False))


def _is_close(play: Play, situation: Situation, arms: Arms) -> bool:
    """Within 5 feet, where the distance is known; otherwise, in melee."""
    is_measured = "distance" in play.options and situation.subject == play.request.targets[0]
    return bool(play.options["distance"] <= 5) if is_measured else not arms.missile


def _any_trait(token: Token, *traits: Trait | None) -> bool:
    return any(in_force.wound_with(token, trait) for trait in traits if trait)
