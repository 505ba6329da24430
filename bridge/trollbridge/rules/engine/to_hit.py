"""The d20: what it needs, when it is critical, and when it is rolled twice."""

from collections.abc import Sequence
from typing import Literal

from ..events import Bonus, Rolled
from ..schema.ruleset import RuleSet
from . import facts, in_force, modifiers, rolls, saves, state
from .facts import Facts
from .play import Play, Situation

Outcome = Literal["miss", "hit", "critical"]

_NEVER = 21


def roll(play: Play, situation: Situation, bonuses: Sequence[Bonus] | None) -> tuple[Rolled, Outcome]:
    """At the situation's subject. With None for the attacker's `bonuses`, it is a shot that nobody aimed."""
    attacker, target = facts.about(play, situation, situation.attacker), facts.about(play, situation)
    counted = []
    if bonuses is not None:
        counted = [*bonuses, *rolls.bonuses(play, attacker, "attack")]
        counted += rolls.bonuses(play, attacker, "missile") if situation.missile else ()
    counted += [each._replace(name=f"target {each.name}") for each in rolls.bonuses(play, target, "attacked")]
    hits_from = lowest_hit(play.rules, in_force.defence(target), counted)
    critical_from = max(_critical_from(attacker, target), hits_from)
    rolled = play.roll("attack", saves.D20[_edge(play, attacker, target)], counted)
    natural = rolled.roll.total
    return rolled, "critical" if natural >= critical_from else "hit" if natural >= hits_from else "miss"


def lowest_hit(rules: RuleSet, defence: int, bonuses: Sequence[Bonus]) -> int:
    """The lowest face of the d20 that hits."""
    face = defence - sum([bonus.value for bonus in bonuses])
    if rules.rulings.natural_20_hits:
        face = min(face, 20)
    return max(face, 2) if rules.rulings.natural_1_misses else face


def _critical_from(attacker: Facts, target: Facts) -> int:
    rulings = attacker.rules.rulings
    if rulings.criticals == "none":
        return _NEVER
    if target.situation.close and modifiers.has_trait(target, "defenceless"):
        return 1
    return range_from(attacker) if rulings.criticals == "range" else 20


def range_from(attacker: Facts) -> int:
    """The lowest face of the d20 that is a critical, where criticals go by a range."""
    return max(20 - max(in_force.attack_bonus(attacker).value, 0), attacker.rules.rulings.widest_critical)


def _edge(play: Play, attacker: Facts, target: Facts) -> int:
    chosen = {} if target.situation.free_attacks else play.options
    fear = state.condition_with(attacker.token, "fear")
    sees_fear = fear is not None and (fear.detail in (None, target.token.name) or chosen.get("fear_in_sight"))
    afraid = sees_fear and not modifiers.has_trait(attacker, "fearless")
    return modifiers.edge(
        *modifiers.signs(attacker, "advantage"),
        *modifiers.signs(target, "advantage-against"),
        chosen.get("advantage", 0),
        -bool(afraid or chosen.get("disadvantage")),
    )
