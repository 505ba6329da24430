"""The Attack button: with what, at whom, and where a shot can go astray."""

from collections.abc import Iterator

from ...errors import Refusal
from ..engine import arms as armoury
from ..engine import attacks, facts, in_force, state, targets, to_hit
from ..engine.arms import Arms
from ..engine.facts import Facts
from ..engine.play import Play
from ..events import Bonus
from ..options import Option, pick_from
from ..schema.ruleset import RuleSet
from . import approval, tables
from .action import DISTANCE, Action


def _attack(play: Play) -> None:
    attacker, chosen = play.actor, play.options
    view = Facts(play.rules, armoury.holding(play.rules, play[attacker], chosen))
    armoury.check(view, chosen)
    arms = armoury.take_up(view, chosen)
    if "modifier" in chosen:
        arms.to_hit.append(Bonus("modifier", chosen["modifier"]))
    if "damage_modifier" in chosen:
        arms.to_damage.append(Bonus("modifier", chosen["damage_modifier"]))
    target = _checked_target(play, arms)
    if not targets.in_range(play, target, arms.name, arms.strike.range, house=arms.strike.is_house("range")):
        return
    if chosen.get("damage_modifier", 0) > 0 and not approval.given(
        play, f"{chosen['damage_modifier']:+} damage"
    ):
        return
    if arms.strike.blast:
        for caught in (target, *targets.bystanders(play, None, target)):
            attacks.swing(play, attacks.aimed(play, attacker, caught, arms), arms)
    elif chosen.get("into_melee"):
        _shoot_into_melee(play, target, arms)
    elif not attacks.swing(play, attacks.aimed(play, attacker, target, arms), arms) and chosen.get(
        "autofire"
    ):
        _stray(play, target, arms)


def _checked_target(play: Play, arms: Arms) -> str:
    """The first target. Any others stand beside it, for the attacks that can go astray."""
    picked = targets.hurtable(play)
    if len(picked) > 1 and not (
        arms.strike.blast or play.options.get("autofire") or play.options.get("into_melee")
    ):
        raise Refusal(f"An attack takes one target, not {len(picked)}. Pick one and try again.")
    for target in picked:
        token = play[target]
        if target == play.actor and not arms.strike.blast:
            raise Refusal(f"{token.name} is both attacker and target. Pick another target.")
        if not state.has_armour_class(play.rules, token):
            raise Refusal(f"{token.name} has no AC: give it one on its sheet, or use Set up token.")
    return picked[0]


def _shoot_into_melee(play: Play, target: str, arms: Arms) -> None:
    """Only a critical finds its mark; any other shot goes at a friend."""
    shooter = play[play.actor]
    if not arms.missile:
        raise Refusal(f"{shooter.name}'s {arms.name} is not a missile. Untick Into melee, or tick Thrown.")
    near = targets.bystanders(play, play.actor, target)
    friends = [other for other in near if state.side_of(play[other]) == state.side_of(shooter)]
    if not friends:
        raise Refusal(
            f"No friend of {shooter.name} stands beside {play[target].name}. "
            "Untick Into melee, or target the friends as well, after the foe."
        )
    blow = attacks.aimed(play, play.actor, target, arms)
    rolled, outcome = to_hit.roll(play, blow, arms.to_hit)
    if outcome != "critical":
        friend = play.pick("bystander", "Which friend", friends)
        play.remark(friend, "shot-strays")
        blow = attacks.aimed(play, play.actor, friend, arms)
        hits_from = to_hit.lowest_hit(play.rules, in_force.defence(facts.about(play, blow)), rolled.modifiers)
        outcome = (
            "hit"
            if rolled.roll.total >= hits_from or play.rules.rulings.into_melee == "hit-friend"
            else "miss"
        )
    attacks.land(play, blow, arms, rolled, outcome)


def _stray(play: Play, target: str, arms: Arms) -> None:
    if near := targets.bystanders(play, play.actor, target):
        victim = play.pick("bystander", "Which bystander", near)
        play.remark(victim, "shot-strays")
        blow = attacks.aimed(play, play.actor, victim, arms)
        attacks.land(play, blow, arms, *to_hit.roll(play, blow, None), house=True)


def _arms_options(rules: RuleSet) -> Iterator[Option]:
    weapons = rules.weapons.values()
    if rules.ammo:
        yield pick_from(rules.ammo, "ammo", "Ammunition")
    if any(strike.autofire is not None for strike in (*weapons, *rules.ammo.values())):
        yield Option("autofire", "Autofire", "flag")
    for manoeuvre, label in armoury.MANOEUVRES.items():
        if any(manoeuvre in weapon.doubles_on for weapon in weapons):
            yield Option(manoeuvre, label, "flag")
    if any(weapon.two_handed_damage for weapon in weapons):
        yield Option("two_handed", "In both hands", "flag")
    yield Option("thrown", "Thrown", "flag", rare=True)
    yield pick_from(rules.weapons, "weapon", "With another weapon, just this once", rare=True)


def _attack_options(rules: RuleSet) -> Iterator[Option]:
    yield Option("modifier", "Modifier to hit", "number")
    yield Option("damage_modifier", "Modifier to damage", "number", rare=True)
    yield from _arms_options(rules)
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
    wields=True,
    quick=True,
    options_for=_attack_options,
    common=True,
    exertion=True,
)
