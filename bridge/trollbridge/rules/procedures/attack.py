"""The attack roll, and whom it lands on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from ...dice import Expression, Pool, parse
from ...errors import Refusal
from .. import in_force
from ..action import Action
from ..answers import NO, YES, Choice
from ..events import Attacked, Modifier, Rolled
from ..options import Option
from ..play import Play, Scene
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import Trait
from ..token import Token
from . import arms as armoury
from . import characters, damage, effects, facts, moments, tables, wounding
from .arms import Arms

Outcome = Literal["miss", "hit", "critical"]

_D20 = {0: parse("1d20"), 1: parse("2d20kh1"), -1: parse("2d20kl1")}
_NEVER = 21


def _attack(play: Play) -> None:
    attacker, chosen = play.actor, play.options
    token = armoury.holding(play[attacker], chosen)
    armoury.check(play.rules, token, chosen)
    arms = armoury.take_up(play.rules, token, chosen)
    if "modifier" in chosen:
        arms.to_hit.append(Modifier("modifier", chosen["modifier"]))
    if "damage_modifier" in chosen:
        arms.to_damage.append(Modifier("modifier", chosen["damage_modifier"]))
    target = _checked_target(play, arms)
    if not _in_range(play, arms, target):
        play.remark(attacker, "held-back")
    elif arms.strike.blast:
        for caught in (target, *bystanders(play, None, target)):
            _swing(play, Scene(caught, attacker, caught), arms)
    elif chosen.get("into_melee"):
        _shoot_into_melee(play, Scene(target, attacker, target), arms)
    elif not _swing(play, Scene(target, attacker, target), arms) and chosen.get("autofire"):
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
        if token.ac is None and token.armour is None:
            raise Refusal(f"{token.name} has no AC: give it one on its sheet, or use Set up token.")
    return targets[0]


def _in_range(play: Play, arms: Arms, target: str) -> bool:
    distance, reach = play.options.get("distance", 0), arms.strike.range
    if reach is None or distance <= reach:
        return True
    house = " (a house default)" if arms.strike.is_house("range") else ""
    text = f"{play[target].name} is {distance:,} ft off; {arms.name} reaches {reach:,} ft{house}. Allow it?"
    return play.ask("range", play.actor, text, gm_only=True) == YES


def bystanders(play: Play, attacker: str | None, target: str | None) -> list[str]:
    """Those beside the target who could be hit."""
    request = play.request
    beside = [
        other for other in dict.fromkeys((*request.targets, *request.near)) if other not in (attacker, target)
    ]
    return [
        other
        for other in play.read(beside)
        if characters.can_be_hurt(play[other]) and not in_force.is_dead(play[other])
    ]


def _swing(play: Play, scene: Scene, arms: Arms) -> bool:
    """One attack roll at the scene's subject, and all that follows. True if it hit."""
    rolled, outcome = _roll(play, scene, arms)
    _land(play, scene, arms, rolled, outcome)
    return outcome != "miss"


def _roll(play: Play, scene: Scene, arms: Arms, *, exact: bool = False) -> tuple[Rolled, Outcome]:
    assert scene.attacker is not None
    target = play[scene.subject]
    modifiers = [*arms.to_hit, *in_force.wound_modifiers(target, "attacked")]
    for condition, bonus in arms.strike.to_hit_against.items():
        if in_force.has(target, condition):
            modifiers.append(Modifier(condition, bonus))
    hits_from = _hits_from(play.rules, _defence(play.rules, target, arms), modifiers)
    critical_from = max(_critical_from(play, scene, arms), hits_from)
    cuts = [hits_from, critical_from, *([2] if play.rules.has_fumbles else [])]
    rolled = play.roll("attack", _D20[_edge(play, scene, arms)], modifiers, () if exact else cuts)
    natural = rolled.roll.total
    return rolled, "critical" if natural >= critical_from else "hit" if natural >= hits_from else "miss"


def _defence(rules: RuleSet, target: Token, arms: Arms) -> int:
    return in_force.defence(rules, target) - (target.force_field if arms.strike.pierces_force_fields else 0)


def _hits_from(rules: RuleSet, defence: int, modifiers: Sequence[Modifier]) -> int:
    """The lowest face of the d20 that hits."""
    face = defence - sum([modifier.value for modifier in modifiers])
    if rules.rulings.natural_20_hits:
        face = min(face, 20)
    return max(face, 2) if rules.rulings.natural_1_misses else face


def _critical_from(play: Play, scene: Scene, arms: Arms) -> int:
    rulings = play.rules.rulings
    if rulings.criticals == "none" or scene.attacker is None:
        return _NEVER
    if not arms.missile and in_force.wound_with(play[scene.subject], "defenceless"):
        return 1
    if rulings.criticals == "range":
        bonus = in_force.attack_bonus(play.rules, play[scene.attacker]).value
        return max(20 - max(bonus, 0), rulings.widest_critical)
    return 20


def _edge(play: Play, scene: Scene, arms: Arms) -> int:
    """1 for advantage, -1 for disadvantage. Any amount of both is neither."""
    assert scene.attacker is not None
    attacker, target = play[scene.attacker], play[scene.subject]
    chosen = {} if scene.riposte else play.options
    if not (attacker.wounds or target.wounds or chosen):
        return 0
    fear = in_force.wound_with(attacker, "fear")
    sees_fear = fear is not None and (
        fear.detail in (None, target.name) or chosen.get("fear_in_sight", False)
    )
    afraid = sees_fear and not facts.has_trait(play, scene.attacker, "fearless")
    better = _any_trait(target, "exposed", None if arms.missile else "low")
    worse = _any_trait(attacker, "disadvantage", "missile-disadvantage" if arms.missile else None)
    worse = worse or afraid or (arms.missile and _any_trait(target, "low"))
    return (better or chosen.get("advantage", False)) - (worse or chosen.get("disadvantage", False))


def _any_trait(token: Token, *traits: Trait | None) -> bool:
    return any(in_force.wound_with(token, trait) for trait in traits if trait)


def _land(
    play: Play, scene: Scene, arms: Arms, rolled: Rolled, outcome: Outcome, *, house: bool = False
) -> None:
    assert scene.attacker is not None
    target, strike = scene.subject, arms.strike
    play.tell(
        Attacked(
            scene.attacker,
            target,
            arms.name,
            rolled,
            _defence(play.rules, play[target], arms),
            outcome,
            house,
        )
    )
    if strike.on_shot:
        effects.apply(play, replace(scene, depth=scene.depth + 1), strike.on_shot)
    if outcome == "miss":
        if play.rules.has_fumbles and rolled.roll.total == 1:
            moments.fire(play, replace(scene, subject=scene.attacker), "fumble")
        return
    critical, amount = outcome == "critical", None
    if damage.is_rolled_against(play, target):
        amount, scene.quality = _damage(play, arms, critical=critical)
    scene.magical = arms.magical
    landed = damage.hurt(play, scene, amount, block="blow", critical=critical, at_zero=strike.at_zero)
    if landed and strike.on_hit:
        effects.apply(play, replace(scene, depth=scene.depth + 1), strike.on_hit)


def _damage(play: Play, arms: Arms, *, critical: bool) -> tuple[int, int]:
    def dice(plain: Expression) -> Expression:
        if critical and play.rules.rulings.criticals == "double-dice":
            return plain.with_pools(lambda pool: Pool(2 * pool.count, pool.sides, 2 * pool.keep))
        return plain

    house = arms.strike.is_house("damage") and str(arms.dice) == arms.strike.damage
    total, quality = damage.roll(play, dice(arms.dice), arms.to_damage, doubled=arms.doubled, house=house)
    total = max(total, 1)
    for name, extra in arms.strike.extra_damage.items():
        total += play.show(play.roll("damage", dice(parse(extra))), name.capitalize(), None)
    return total, quality


def _shoot_into_melee(play: Play, scene: Scene, arms: Arms) -> None:
    """Only a critical finds its mark; any other shot goes at a friend."""
    shooter = play[play.actor]
    if not arms.missile:
        raise Refusal(f"{shooter.name}'s {arms.name} is not a missile. Untick Into melee, or tick Thrown.")
    side = in_force.side_of(shooter)
    friends = [
        other
        for other in bystanders(play, play.actor, scene.subject)
        if in_force.side_of(play[other]) == side
    ]
    if not friends:
        raise Refusal(
            f"No friend of {shooter.name} stands beside {play[scene.subject].name}. "
            "Untick Into melee, or target the friends as well, after the foe."
        )
    rolled, outcome = _roll(play, scene, arms, exact=True)
    if outcome != "critical":
        friend = play.pick("bystander", "Which friend", friends)
        play.remark(friend, "shot-strays")
        scene = replace(scene, subject=friend, target=friend)
        hits = rolled.roll.total >= _hits_from(
            play.rules, _defence(play.rules, play[friend], arms), rolled.modifiers
        )
        outcome = "hit" if hits or play.rules.rulings.into_melee == "hit-friend" else "miss"
    _land(play, scene, arms, rolled, outcome)


def _stray(play: Play, attacker: str, target: str, arms: Arms) -> None:
    if near := bystanders(play, attacker, target):
        victim = play.pick("bystander", "Which bystander", near)
        play.remark(victim, "shot-strays")
        scene, unaimed = Scene(victim, attacker, victim), arms._replace(to_hit=[])
        _land(play, scene, unaimed, *_roll(play, scene, unaimed), house=True)


def free(play: Play, scene: Scene, modifier: int) -> None:
    """The subject may strike at once: at its foe, or at any other in reach."""
    striker = scene.subject
    foe = scene.attacker if scene.attacker != striker else scene.target
    if foe is None or foe == striker or in_force.is_dead(play[foe]) or not characters.can_be_hurt(play[foe]):
        return
    side = in_force.side_of(play[striker])
    others = [other for other in bystanders(play, striker, foe) if in_force.side_of(play[other]) != side]
    choices = (
        Choice(YES, f"Strike {play[foe].name}"),
        *(Choice(other, f"Strike {play[other].name}") for other in others if striker == scene.target),
        Choice(NO, "No"),
    )
    answer = play.ask(
        "last-blow", striker, f"{play[striker].name} may strike one blow at {modifier:+}.", choices
    )
    if answer != NO:
        victim = foe if answer == YES else answer
        arms = armoury.take_up(play.rules, play[striker], {})
        arms.to_hit.append(Modifier("free attack", modifier))
        _swing(play, Scene(victim, striker, victim, riposte=True, depth=scene.depth + 1), arms)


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
    yield Option("distance", "Distance in feet", "number", hidden=True, at_least=0)
    yield from tables.gm_options(rules)


def _coup_de_grace(play: Play) -> None:
    [target] = damage.living_targets(play)
    token = play[target]
    if not (in_force.is_down(token) or in_force.has(token, "dying") or play.options.get("force")):
        raise Refusal(f"{token.name} is neither helpless nor dying. Use Attack.")
    text = f"Does {play[play.actor].name} kill {token.name} with a coup de grace?"
    if play.ask("coup-de-grace", target, text, gm_only=True) == YES:
        wounding.kill(play, target)
    else:
        play.remark(play.actor, "held-back")


def _stand(play: Play) -> None:
    if not any("stand" in wound.until for wound in play[play.actor].wounds):
        raise Refusal(f"{play[play.actor].name} is not knocked down. Select the token that is.")
    moments.fire(play, Scene(play.actor), "stand")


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
COUP_DE_GRACE = Action(
    "coup-de-grace",
    "Coup de grace",
    "Kills a helpless or dying target with no roll, once the GM agrees.",
    _coup_de_grace,
    "Fight",
    actor="required",
    targets="one",
    exertion=True,
)
STAND = Action(
    "stand",
    "Stand up",
    "Gets up after being knocked down, instead of attacking.",
    _stand,
    "Fight",
    actor="required",
    targets="none",
    exertion=True,
)
