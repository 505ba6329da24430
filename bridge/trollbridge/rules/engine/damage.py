"""The one way in which a token is hurt, whatever hurts it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Literal

from ...dice import Expression, Pool
from ...errors import Refusal
from ..actions import characters
from ..events import Bonus, Hurt
from ..model import EMPTY
from ..schema.effects import Damage, Effects
from ..schema.vocabulary import Moment
from . import conditions, counters, effects, facts, in_force, resisting, shields, triggers
from .play import Play, Situation

Block = Literal["blow", "spell", "never"]
"""What a shield is being asked to stop."""


def is_rolled_against(play: Play, address: str) -> bool:
    """At 0 hit points some rule sets go straight to the table, unless the blow might do nothing."""
    token = play[address]
    if play.rules.rulings.damage_at_zero or token.hp is None or token.hp > 0:
        return True
    return token.temp_hp > 0 or in_force.suit_hp(play.rules, token) > 0 or resisting.may_stop_it_all(token)


def roll(
    play: Play,
    dice: Expression,
    modifiers: Iterable[Bonus] = (),
    *,
    doubled: str = "",
    house: bool = False,
) -> tuple[int, int]:
    """The total, and its quality: -1 if the bare dice showed their least, 1 their most, else 0."""
    pool, first = dice.dice, None
    if (
        play.rules.rulings.first_die_picks_column
        and isinstance(pool, Pool)
        and pool.count > 1
        and not pool.keep
    ):
        first = play.roll("damage", Expression(Pool(1, pool.sides)))
        play.show(first, "First damage die", None)
        dice = Expression(Pool(pool.count - 1, pool.sides), dice.bonus)
        modifiers = [Bonus("first die", first.total), *modifiers]
    rolled = play.roll("damage", dice, modifiers)
    if doubled:
        again = Bonus(doubled, rolled.roll.total - dice.bonus + (first.total if first else 0))
        rolled = rolled._replace(modifiers=(again, *rolled.modifiers), total=rolled.total + again.value)
    telling = (first or rolled).roll
    quality = (telling.total == telling.expression.high) - (telling.total == telling.expression.low)
    return play.show(rolled, "Damage", None, house=house), quality


def hurt(
    play: Play,
    situation: Situation,
    amount: int | None,
    *,
    extras: Mapping[str, int] = EMPTY,
    block: Block = "never",
    critical: bool = False,
    at_zero: Effects = (),
    no_table: bool = False,
    final: bool = False,
) -> bool:
    """Hurts the situation's subject, and gives False if nothing got through.

    `amount` is of the situation's type, or None if no damage was rolled. `extras` are more parts, by type.
    """
    address = situation.subject
    characters.ensure_hit_points(play, address)
    if amount is not None and not final:
        parts = ((situation.damage_type, amount), *extras.items())
        amount = resisting.let_through(play, situation, parts)
    if amount == 0:
        play.remark(address, "no-damage")
        return False
    if block != "never":
        amount = shields.damage_let_through(play, situation, amount, spell=block == "spell")
        if amount == 0:
            return False

    through = None if amount is None else _past_other_pools(play, situation, amount)
    before = play[address].hp or 0
    fell = through != 0 and (through is None or through >= before)
    if through:
        after = 0 if fell else before - through
        play.change(address, hp=after)
        play.tell(Hurt(address, through, before, after))
    elif through is None:
        play.remark(address, "straight-to-table")
    situation.damage = amount or 0
    if fell and at_zero:
        effects.apply(play, situation, at_zero)
    elif fell and play[address].role not in play.rules.rulings.survivors:
        conditions.kill(play, address, confirm=conditions.FAILED_SAVE if situation.confirm_death else None)
    if triggers.matter(play, address):
        situation.overkill = max((through or 0) - max(before, 0), 0)
        triggers.fire(
            play,
            situation,
            *_moments(play, situation, before, critical=critical, fell=fell and not (at_zero or no_table)),
        )
    if amount and situation.assailant is not None:
        triggers.fire(play, replace(situation, subject=situation.assailant, target=address), "dealt-damage")
    return True


def _past_other_pools(play: Play, situation: Situation, amount: int) -> int:
    """Temporary hit points go first, then a suit's."""
    token = play[situation.subject]
    if token.temp_hp:
        counters.put(play, situation, "temp-hp", token.temp_hp - amount)
        amount = max(amount - token.temp_hp, 0)
    if suit_hp := in_force.suit_hp(play.rules, token):
        counters.put(play, situation, "suit-hp", suit_hp - amount)
        amount = max(amount - suit_hp, 0)
    return amount


def _moments(
    play: Play, situation: Situation, before: int, *, critical: bool, fell: bool
) -> Iterator[Moment]:
    token, awaited = play[situation.subject], partial(triggers.is_awaited, play, situation.subject)
    yield "damaged"
    if critical:
        yield "critical"
    if awaited("below-half") and 2 * before >= (token.max_hp or 0) > 2 * (token.hp or 0):
        yield "below-half"
    if fell:
        yield "zero" if before > 0 else "hit-at-zero"
        if awaited("exactly-zero") and before > 0 and not situation.overkill:
            yield "exactly-zero"


def by_effect(play: Play, situation: Situation, effect: Damage) -> None:
    """Damage that a row or an ending deals."""
    subject = situation.subject
    if characters.can_be_hurt(play[subject]):
        blow = Situation(
            subject,
            None,
            subject,
            magical=situation.magical,
            damage_type=effect.type,
            depth=situation.depth + 1,
        )
        hurt(play, blow, facts.amount(play, situation, effect.damage, "Damage", "damage"))


def living_targets(play: Play) -> list[str]:
    """The targets that an action can touch. It is refused if that is none of them."""
    living = []
    for target in play.request.targets:
        if in_force.is_dead(play[target]):
            play.remark(target, "already-dead")
        else:
            living.append(target)
    if not living:
        names = ", ".join(play[target].name for target in play.request.targets[:5])
        raise Refusal(
            f"Already dead: {names}. Pick another target, or take the death back with Remove wound."
        )
    return living


def hurtable_targets(play: Play) -> list[str]:
    """Checks them all before any die is rolled, so that a refusal never throws a roll away."""
    targets = living_targets(play)
    for target in targets:
        characters.require_hit_points(play[target])
    return targets
