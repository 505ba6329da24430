"""One blow: the roll to hit, its damage, and all that follows."""

from ...dice import Expression, flat, parse
from ..answers import NO, YES, Choice
from ..events import Attacked, Bonus, Rolled
from ..routines import BY_WEAPON, NamedAttack
from ..schema.effects import Attack, FreeAttack
from . import arms as armoury
from . import damage, effects, facts, in_force, modifiers, rolls, state, targets, to_hit, triggers
from .arms import Arms
from .play import Play, Situation

MAX_FREE_ATTACKS = 30  # in a row


def aimed(play: Play, attacker: str, target: str, arms: Arms, after: Situation | None = None) -> Situation:
    """A blow about to be struck, as the click's own or `after` something else."""
    feet = targets.feet_between(play, attacker, target)
    return Situation(
        target,
        attacker,
        target,
        magical=arms.magical,
        metal=arms.metal,
        damage_type=arms.damage_type,
        missile=arms.missile,
        close=not arms.missile if feet is None else feet <= 5,
        using=(*(after.using if after and after.is_direct else ()), arms.weapon, arms.strike),
        depth=after.depth + (not after.is_direct) if after else 0,
    )


def swing(play: Play, blow: Situation, arms: Arms) -> bool:
    """True if it hit."""
    rolled, outcome = to_hit.roll(play, blow, arms.to_hit)
    land(play, blow, arms, rolled, outcome)
    return outcome != "miss"


def land(
    play: Play, blow: Situation, arms: Arms, rolled: Rolled, outcome: to_hit.Outcome, *, house: bool = False
) -> None:
    assert blow.attacker is not None
    attacker, strike = blow.attacker, arms.strike
    blow.natural, blow.critical = rolled.roll.total, outcome == "critical"
    needed = in_force.defence(facts.about(play, blow))
    play.tell(Attacked(attacker, blow.subject, arms.name, rolled, needed, outcome, house))
    if strike.on_shot:
        effects.apply(play, blow.but(depth=blow.depth + 1), strike.on_shot)
    moments = ["attack-made"]
    if outcome == "miss":
        if triggers.is_awaited(play, attacker, "fumble") and rolled.roll.total == 1:
            moments.append("fumble")
    elif _hurts(play, blow, arms):
        moments.append("hit")
        if strike.on_hit:
            effects.apply(play, blow.but(depth=blow.depth + 1), strike.on_hit)
        _follow_up(play, blow, arms.attack)
    if play[attacker].conditions or not play.rules.triggering_moments.isdisjoint(moments):
        triggers.fire(play, blow.but(subject=attacker), *moments)


def _follow_up(play: Play, blow: Situation, attack: NamedAttack) -> None:
    blow.hits += 1
    if attack.powers and not state.is_dead(play[blow.subject]):
        effects.apply(play, blow.but(depth=blow.depth + 1), attack.powers)
    if attack.note:
        play.remark(blow.subject, "left-to-gm", f"{attack.name}: {attack.note}")


def _hurts(play: Play, blow: Situation, arms: Arms) -> bool:
    """False if nothing got through. A touch does no damage, and only what follows a hit."""
    if arms.is_touch and not arms.extra_damage:
        return True
    amount, extras = None, {}
    if damage.is_rolled_against(play, blow.subject):
        amount = 0 if arms.is_touch else _damage(play, blow, arms)
        for name, dice in arms.extra_damage.items():
            rolled = play.roll("damage", _with_critical(play, blow, parse(dice)))
            extras[name] = max(play.show(rolled, name, None), 0)
    return damage.hurt(play, blow, amount, extras=extras, block="blow", at_zero=arms.strike.at_zero)


def _damage(play: Play, blow: Situation, arms: Arms) -> int:
    attacker = facts.about(play, blow, blow.attacker)
    dice = _with_critical(play, blow, arms.dice)
    if modifiers.total(attacker, "damage-explodes") > 0:
        dice = dice.exploding()
    bonuses = [*arms.to_damage, *rolls.bonuses(play, attacker, "damage")]
    factors = {each.name: each.modifier.times for each in modifiers.to(attacker, "damage")}
    total, blow.quality = damage.roll(
        play, dice, bonuses, doubled=arms.doubled, factors=factors, house=arms.house
    )
    if dice.is_flat and not arms.dice.is_flat:
        blow.quality = 1
    return max(total, play.rules.rulings.least_damage)


def _with_critical(play: Play, blow: Situation, dice: Expression) -> Expression:
    ruling = play.rules.rulings.criticals if blow.critical else "none"
    return dice.doubled() if ruling == "double-dice" else flat(dice.top) if ruling == "most-damage" else dice


def by_effect(play: Play, situation: Situation, effect: Attack) -> None:
    attacker, target = situation.attacker, situation.subject
    if attacker is not None and attacker != target and state.can_be_hurt(play[target]):
        chosen, attack = ({"weapon": effect.weapon}, BY_WEAPON) if effect.weapon else ({}, None)
        armed = armoury.holding(play.rules, play[attacker], chosen)
        view = facts.Facts(play.rules, armed, Situation(attacker), play)
        armoury.check(view, chosen, attack)
        arms = armoury.take_up(view, chosen, attack)
        arms.to_hit.append(Bonus("modifier", rolls.number(play, situation, effect.attack, "Modifier")))
        swing(play, aimed(play, attacker, target, arms, situation), arms)


def free(play: Play, situation: Situation, effect: FreeAttack) -> None:
    """The subject may strike its foe at once. A target, or one who has killed, may pick another in reach."""
    striker = situation.subject
    foe = situation.attacker if situation.attacker != striker else situation.target
    if foe is None or foe == striker or situation.free_attacks >= MAX_FREE_ATTACKS:
        return
    side, stands = state.side_of(play[striker]), state.can_be_hurt(play[foe])
    near = targets.bystanders(play, striker, foe) if striker == situation.target or not stands else []
    foes = [foe] * stands + [other for other in near if state.side_of(play[other]) != side]
    if not foes:
        play.remark(striker, "nobody-in-reach")
        return
    modifier = rolls.number(play, situation, effect.free_attack, "Modifier")
    choices = [
        Choice(other if place else YES, f"Strike {play[other].name}") for place, other in enumerate(foes)
    ]
    text = f"{play[striker].name} may strike one blow at {modifier:+}."
    answer = play.ask("last-blow", striker, text, (*choices, Choice(NO, "No")))
    if answer != NO:
        arms = armoury.take_up(facts.of(play, striker), {})
        arms.to_hit.append(Bonus("free attack", modifier))
        blow = aimed(play, striker, foes[0] if answer == YES else answer, arms, situation)
        # A run of kills ends when the foes do, so it is not held to the depth of a loop.
        swing(
            play,
            blow.but(free_attacks=situation.free_attacks + 1, depth=blow.depth if stands else 1),
            arms,
        )
