"""The one way in which a token is hurt, whatever hurts it."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Literal, cast

from ...dice import Expression, Pool
from ..events import Bonus, Hurt
from ..model import EMPTY
from ..schema.effects import Damage, Effects
from . import (
    conditions,
    counters,
    effects,
    facts,
    healing,
    in_force,
    numbers,
    resisting,
    rolls,
    saves,
    shields,
    state,
    triggers,
)
from .play import Play, Situation

Block = Literal["blow", "spell", "never"]
"""What a shield is being asked to stop."""


def is_rolled_against(play: Play, address: str) -> bool:
    """At 0 hit points some rule sets go straight to the table, unless the blow might do nothing."""
    token, rulings = play[address], play.rules.rulings
    if rulings.damage_at_zero or rulings.lowest_hp or token.hp is None or token.hp > 0:
        return True
    return bool(in_force.cushions(facts.of(play, address))) or resisting.may_stop_it_all(token)


def roll(
    play: Play,
    dice: Expression,
    bonuses: Iterable[Bonus] = (),
    *,
    doubled: str = "",
    factors: Mapping[str, float] = EMPTY,
    house: bool = False,
    whose: str | None = None,
) -> tuple[int, int]:
    """The total, and its quality: -1 if the bare dice showed their least, 1 their most, else 0.

    `doubled` names what doubles the dice. `factors` multiply the whole, by name. `whose` is the one target
    of several that it is for.
    """
    pool, first = dice.dice, None
    if (
        play.rules.rulings.first_die_picks_column
        and isinstance(pool, Pool)
        and pool.count > 1
        and not pool.keep
    ):
        first = play.roll("damage", Expression(replace(pool, count=1)))
        play.show(first, "First damage die", whose)
        dice = Expression(replace(pool, count=pool.count - 1), dice.bonus)
        bonuses = [Bonus("first die", first.total), *bonuses]
    rolled = play.roll("damage", dice, bonuses)
    if doubled:
        again = Bonus(doubled, rolled.roll.total - dice.bonus + (first.total if first else 0))
        rolled = rolled._replace(modifiers=(again, *rolled.modifiers), total=rolled.total + again.value)
    for name, factor in factors.items():
        if factor != 1:
            more = Bonus(f"{name} ×{factor:g}", math.floor(int(rolled.total) * factor) - rolled.total)
            rolled = rolled._replace(modifiers=(*rolled.modifiers, more), total=rolled.total + more.value)
    telling = (first or rolled).roll
    quality = (telling.total >= telling.expression.top) - (telling.total == telling.expression.low)
    return play.show(rolled, "Damage", whose, house=house), quality


def dice_in(dice: Expression) -> int:
    return max(sum(pool.count for pool in dice.dice.pools()), 1)


def hurt(
    play: Play,
    blow: Situation,
    amount: int | None,
    *,
    extras: Mapping[str, int] = EMPTY,
    block: Block = "never",
    at_zero: Effects = (),
    no_table: bool = False,
    final: bool = False,
) -> bool:
    """Hurts the blow's subject, and gives False if nothing got through.

    `amount` is of the blow's type, or None if no damage was rolled. `extras` are more parts, by type.
    A `final` amount has been through resistances already.
    """
    address, rulings = blow.subject, play.rules.rulings
    healing.ensure_hit_points(play, address)
    if amount is not None and not final:
        amount = resisting.let_through(play, blow, ((blow.damage_type, amount), *extras.items()))
    if amount == 0:
        play.remark(address, "no-damage")
        return False
    if block != "never":
        amount = shields.damage_let_through(play, blow, amount, spell=block == "spell")
        if amount == 0:
            return False

    through = None if amount is None else _past_cushions(play, blow, amount)
    before, survives = play[address].hp or 0, play[address].role in rulings.survivors
    fell = through != 0 and (through is None or through >= before)
    if through:
        lowest = rulings.lowest_hp if survives else 0
        after = before - through if not fell else max(before - through, lowest) if lowest else 0
        play.change(address, hp=after)
        play.tell(Hurt(address, through, before, after))
    elif through is None:
        play.remark(address, "straight-to-table")
    blow.damage = amount or 0

    if fell and at_zero:
        effects.apply(play, blow, at_zero)
    elif fell and not survives:
        conditions.kill(play, address, confirm=conditions.FAILED_SAVE if blow.confirm_death else None)
    if triggers.matter(play, address):
        blow.overkill = max((through or 0) - max(before, 0), 0)
        triggers.fire(play, blow, *_moments(play, blow, before, fell=fell and not (at_zero or no_table)))
    if blow.assailant is not None and triggers.matter(play, blow.assailant):
        kills = triggers.is_awaited(play, blow.assailant, "kill") and state.is_dead(play[address])
        moments = ["dealt-damage"] * bool(amount) + ["kill"] * kills
        triggers.fire(play, blow.but(subject=blow.assailant, target=address), *moments)
    return True


def _past_cushions(play: Play, blow: Situation, amount: int) -> int:
    for counter, points in in_force.cushions(facts.about(play, blow)).items():
        counters.put(play, blow, counter, points - amount)
        amount = max(amount - points, 0)
    return amount


def _moments(play: Play, blow: Situation, before: int, *, fell: bool) -> Iterator[str]:
    view, awaited = facts.about(play, blow), partial(triggers.is_awaited, play, blow.subject)
    yield "damaged"
    if blow.critical:
        yield "critical"
    if awaited("below-half") and 2 * before >= (numbers.max_hp(view) or 0) > 2 * (view.token.hp or 0):
        yield "below-half"
    if fell:
        yield "zero" if before > 0 else "hit-at-zero"
        if awaited("exactly-zero") and before > 0 and not blow.overkill:
            yield "exactly-zero"


def by_effect(play: Play, situation: Situation, effect: Damage) -> None:
    """An ability's damage is its actor's doing, and a shield can take it. A row's is nobody's."""
    subject, by_ability = situation.subject, situation.shared is not None
    if not state.can_be_hurt(play[subject]):
        return
    blow = Situation(subject, None, subject, magical=situation.magical, damage_type=effect.type)
    blow.depth, blow.confirm_death = situation.depth + (not situation.is_direct), effect.confirm
    if by_ability:
        blow.attacker, blow.damage_type = situation.attacker, effect.type or situation.damage_type
        amount, blow.quality = _ability_roll(play, situation, effect)
    else:
        amount = rolls.amount(play, situation, effect.damage, "Damage", "damage")
    blow.damage_dice = dice_in(facts.about(play, situation).rollable(effect.damage)[0])
    if effect.half_on and saves.roll(play, situation.but(damage_type=effect.type), effect.half_on, effect.dc):
        amount //= 2
    blockable = by_ability if effect.blockable is None else effect.blockable
    hurt(play, blow, amount, block="never" if not blockable else "spell" if blow.magical else "blow")


def _ability_roll(play: Play, situation: Situation, effect: Damage) -> tuple[int, int]:
    shared = {} if effect.each or situation.shared is None else situation.shared
    if id(effect) not in shared:
        view = facts.about(play, situation)
        whose = situation.subject if effect.each else None
        total, quality = roll(play, *view.rollable(effect.damage), house=situation.house, whose=whose)
        shared[id(effect)] = max(view.bounded(effect.damage, total), 0), quality
    return cast(tuple[int, int], shared[id(effect)])
