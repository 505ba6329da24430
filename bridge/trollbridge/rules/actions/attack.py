"""An attack: whom it lands on, and what follows."""

from collections.abc import Iterator
from dataclasses import replace

from ...dice import Expression, Pool, parse
from ...errors import Refusal
from ..answers import NO, YES, Choice
from ..engine import arms as armoury
from ..engine import damage, effects, in_force, to_hit, triggers
from ..engine.arms import Arms
from ..engine.play import Play, Situation
from ..events import Attacked, Bonus, Rolled
from ..options import Option
from ..schema.ruleset import RuleSet
from . import approval, characters, tables
from .action import Action

DISTANCE = Option("distance", "Distance in feet", "number", hidden=True, at_least=0)


def _attack(play: Play) -> None:
    attacker, chosen = play.actor, play.options
    token = armoury.holding(play[attacker], chosen)
    armoury.check(play.rules, token, chosen)
    arms = armoury.take_up(play.rules, token, chosen)
    if "modifier" in chosen:
        arms.to_hit.append(Bonus("modifier", chosen["modifier"]))
    if "damage_modifier" in chosen:
        arms.to_damage.append(Bonus("modifier", chosen["damage_modifier"]))
    target = _checked_target(play, arms)
    if not in_range(play, target, arms.name, arms.strike.range, house=arms.strike.is_house("range")):
        return
    if chosen.get("damage_modifier", 0) > 0 and not approval.given(
        play, f"{chosen['damage_modifier']:+} damage"
    ):
        return
    if arms.strike.blast:
        for caught in (target, *bystanders(play, None, target)):
            _swing(play, Situation(caught, attacker, caught), arms)
    elif chosen.get("into_melee"):
        _shoot_into_melee(play, Situation(target, attacker, target), arms)
    elif not _swing(play, Situation(target, attacker, target), arms) and chosen.get("autofire"):
        _stray(play, attacker, target, arms)


def _checked_target(play: Play, arms: Arms) -> str:
    """The first target. Any others stand beside it, for the attacks that can go astray."""
    targets = damage.hurtable_targets(play)
    if len(targets) > 1 and not (
        arms.strike.blast or play.options.get("autofire") or play.options.get("into_melee")
    ):
        raise Refusal(f"An attack takes one target, not {len(targets)}. Pick one and try again.")
    for target in targets:
        token = play[target]
        if target == play.actor and not arms.strike.blast:
            raise Refusal(f"{token.name} is both attacker and target. Pick another target.")
        if not in_force.has_armour_class(play.rules, token):
            raise Refusal(f"{token.name} has no AC: give it one on its sheet, or use Set up token.")
    return targets[0]


def in_range(play: Play, target: str, what: str, reach: int | None, *, house: bool) -> bool:
    """Past its reach in feet, the GM decides."""
    distance = play.options.get("distance", 0)
    if reach is None or distance <= reach:
        return True
    mark = " (a house default)" if house else ""
    text = f"{play[target].name} is {distance:,} ft off; {what} reaches {reach:,} ft{mark}. Allow it?"
    allowed = play.ask("range", play.actor, text, gm_only=True) == YES
    if not allowed:
        play.remark(play.actor, "held-back")
    return allowed


def bystanders(play: Play, attacker: str | None, target: str | None) -> list[str]:
    """Those beside the target who could be hit."""
    request = play.request
    beside = [
        other for other in dict.fromkeys((*request.targets, *request.near)) if other not in (attacker, target)
    ]
    return [other for other in play.read(beside) if characters.can_be_hurt(play[other])]


def _swing(play: Play, situation: Situation, arms: Arms) -> bool:
    """One attack roll at the situation's subject, and all that follows. True if it hit."""
    rolled, outcome = to_hit.roll(play, situation, arms)
    _land(play, situation, arms, rolled, outcome)
    return outcome != "miss"


def _land(
    play: Play,
    situation: Situation,
    arms: Arms,
    rolled: Rolled,
    outcome: to_hit.Outcome,
    *,
    house: bool = False,
) -> None:
    assert situation.attacker is not None
    target, strike = situation.subject, arms.strike
    play.tell(
        Attacked(
            situation.attacker,
            target,
            arms.name,
            rolled,
            to_hit.defence_against(play.rules, play[target], arms),
            outcome,
            house,
        )
    )
    if strike.on_shot:
        effects.apply(play, replace(situation, depth=situation.depth + 1), strike.on_shot)
    if outcome == "miss":
        if "fumble" in play.rules.triggering_moments and rolled.roll.total == 1:
            triggers.fire(play, replace(situation, subject=situation.attacker), "fumble")
        return
    critical, amount, extras = outcome == "critical", None, {}
    if arms.is_touch and not arms.extra_damage:  # a touch, which does only what follows a hit
        effects.apply(play, replace(situation, depth=situation.depth + 1), strike.on_hit)
        return
    if damage.is_rolled_against(play, target):
        amount, situation.quality = _damage(play, arms, critical=critical)
        extras = _extra_damage(play, arms, critical=critical)
    situation.magical, situation.metal, situation.damage_type = arms.magical, arms.metal, arms.damage_type
    landed = damage.hurt(
        play, situation, amount, extras=extras, block="blow", critical=critical, at_zero=strike.at_zero
    )
    if landed and strike.on_hit:
        effects.apply(play, replace(situation, depth=situation.depth + 1), strike.on_hit)


def _damage(play: Play, arms: Arms, *, critical: bool) -> tuple[int, int]:
    dice = _with_critical(play.rules, arms.dice, critical=critical)
    total, quality = damage.roll(play, dice, arms.to_damage, doubled=arms.doubled, house=arms.house)
    return 0 if arms.is_touch else max(total, play.rules.rulings.least_damage), quality


def _extra_damage(play: Play, arms: Arms, *, critical: bool) -> dict[str, int]:
    extras = {}
    for name, dice in arms.extra_damage.items():
        rolled = play.roll("damage", _with_critical(play.rules, parse(dice), critical=critical))
        extras[name] = max(play.show(rolled, name, None), 0)
    return extras


def _with_critical(rules: RuleSet, dice: Expression, *, critical: bool) -> Expression:
    if critical and rules.rulings.criticals == "double-dice":
        return dice.with_pools(lambda pool: Pool(2 * pool.count, pool.sides, 2 * pool.keep))
    return dice


def _shoot_into_melee(play: Play, situation: Situation, arms: Arms) -> None:
    """Only a critical finds its mark; any other shot goes at a friend."""
    shooter = play[play.actor]
    if not arms.missile:
        raise Refusal(f"{shooter.name}'s {arms.name} is not a missile. Untick Into melee, or tick Thrown.")
    side = in_force.side_of(shooter)
    friends = [
        other
        for other in bystanders(play, play.actor, situation.subject)
        if in_force.side_of(play[other]) == side
    ]
    if not friends:
        raise Refusal(
            f"No friend of {shooter.name} stands beside {play[situation.subject].name}. "
            "Untick Into melee, or target the friends as well, after the foe."
        )
    rolled, outcome = to_hit.roll(play, situation, arms)
    if outcome != "critical":
        friend = play.pick("bystander", "Which friend", friends)
        play.remark(friend, "shot-strays")
        situation = replace(situation, subject=friend, target=friend)
        hits = rolled.roll.total >= to_hit.lowest_hit(
            play.rules, to_hit.defence_against(play.rules, play[friend], arms), rolled.modifiers
        )
        outcome = "hit" if hits or play.rules.rulings.into_melee == "hit-friend" else "miss"
    _land(play, situation, arms, rolled, outcome)


def _stray(play: Play, attacker: str, target: str, arms: Arms) -> None:
    if near := bystanders(play, attacker, target):
        victim = play.pick("bystander", "Which bystander", near)
        play.remark(victim, "shot-strays")
        situation, unaimed = Situation(victim, attacker, victim), arms._replace(to_hit=[])
        _land(play, situation, unaimed, *to_hit.roll(play, situation, unaimed), house=True)


def free(play: Play, situation: Situation, modifier: int) -> None:
    """The subject may strike at once: at its foe, or at any other in reach."""
    striker = situation.subject
    foe = situation.attacker if situation.attacker != striker else situation.target
    if foe is None or foe == striker or not characters.can_be_hurt(play[foe]):
        return
    side = in_force.side_of(play[striker])
    others = [other for other in bystanders(play, striker, foe) if in_force.side_of(play[other]) != side]
    choices = (
        Choice(YES, f"Strike {play[foe].name}"),
        *(Choice(other, f"Strike {play[other].name}") for other in others if striker == situation.target),
        Choice(NO, "No"),
    )
    answer = play.ask(
        "last-blow", striker, f"{play[striker].name} may strike one blow at {modifier:+}.", choices
    )
    if answer != NO:
        victim = foe if answer == YES else answer
        arms = armoury.take_up(play.rules, play[striker], {})
        arms.to_hit.append(Bonus("free attack", modifier))
        _swing(play, Situation(victim, striker, victim, riposte=True, depth=situation.depth + 1), arms)


def _attack_options(rules: RuleSet) -> Iterator[Option]:
    yield Option("modifier", "Modifier to hit", "number")
    yield Option("damage_modifier", "Modifier to damage", "number", rare=True)
    yield from armoury.options(rules)
    yield Option("advantage", "Advantage", "flag", rare=not rules.rulings.advantage)
    yield Option("disadvantage", "Disadvantage", "flag", rare=not rules.rulings.advantage)
    if any("fear" in condition.traits for condition in rules.conditions.values()):
        yield Option("fear_in_sight", "What the attacker fears is in sight", "flag", rare=True)
    if rules.rulings.into_melee != "off":
        yield Option("into_melee", "Into melee", "flag")
    yield Option("surprised", "The target is surprised", "flag", rare=True)
    yield DISTANCE
    yield from tables.gm_options(rules)


ATTACK = Action(
    "attack",
    "Attack",
    "Rolls to hit and damage, and whatever table follows.",
    _attack,
    "Fight",
    actor="required",
    options_for=_attack_options,
    common=True,
    exertion=True,
)
