"""The one way in which a token is hurt, whatever hurts it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Literal

from ...dice import Expression, Pool
from ...errors import Refusal
from .. import in_force
from ..events import Hurt, Modifier
from ..model import EMPTY
from ..play import Play, Scene
from ..schema.effects import Damage, Effects
from ..schema.vocabulary import Moment
from . import characters, effects, facts, moments, pools, resisting, shields, wounding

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
    modifiers: Iterable[Modifier] = (),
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
        modifiers = [Modifier("first die", first.total), *modifiers]
    rolled = play.roll("damage", dice, modifiers)
    if doubled:
        again = Modifier(doubled, rolled.roll.total - dice.bonus + (first.total if first else 0))
        rolled = rolled._replace(modifiers=(again, *rolled.modifiers), total=rolled.total + again.value)
    telling = (first or rolled).roll
    quality = (telling.total == telling.expression.high) - (telling.total == telling.expression.low)
    return play.show(rolled, "Damage", None, house=house), quality


def hurt(
    play: Play,
    scene: Scene,
    amount: int | None,
    *,
    extras: Mapping[str, int] = EMPTY,
    block: Block = "never",
    critical: bool = False,
    at_zero: Effects = (),
    no_table: bool = False,
) -> bool:
    """Hurts the scene's subject, and gives False if nothing got through.

    `amount` is of the scene's type, or None if no damage was rolled. `extras` are more parts, by type.
    """
    address = scene.subject
    characters.ensure_hit_points(play, address)
    if amount is not None:
        parts = ((scene.damage_type, amount), *extras.items())
        amount = resisting.let_through(play, scene, parts)
    if amount == 0:
        play.remark(address, "no-damage")
        return False
    if block != "never":
        amount = shields.damage_let_through(play, scene, amount, spell=block == "spell")
        if amount == 0:
            return False

    through = None if amount is None else _past_other_pools(play, scene, amount)
    before = play[address].hp or 0
    fell = through != 0 and (through is None or through >= before)
    if through:
        after = 0 if fell else before - through
        play.change(address, hp=after)
        play.tell(Hurt(address, through, before, after))
    elif through is None:
        play.remark(address, "straight-to-table")
    scene.damage = amount or 0
    if fell and at_zero:
        effects.apply(play, scene, at_zero)
    elif fell and play[address].role not in play.rules.rulings.survivors:
        wounding.kill(play, address, confirm=wounding.FAILED_SAVE if scene.confirm_death else None)
    if moments.matter(play, address):
        scene.overkill = max((through or 0) - max(before, 0), 0)
        moments.fire(
            play,
            scene,
            *_moments(play, scene, before, critical=critical, fell=fell and not (at_zero or no_table)),
        )
    if amount and scene.assailant is not None:
        moments.fire(play, replace(scene, subject=scene.assailant, target=address), "dealt-damage")
    return True


def _past_other_pools(play: Play, scene: Scene, amount: int) -> int:
    """Temporary hit points go first, then a suit's."""
    token = play[scene.subject]
    if token.temp_hp:
        pools.put(play, scene, "temp-hp", token.temp_hp - amount)
        amount = max(amount - token.temp_hp, 0)
    if suit_hp := in_force.suit_hp(play.rules, token):
        pools.put(play, scene, "suit-hp", suit_hp - amount)
        amount = max(amount - suit_hp, 0)
    return amount


def _moments(play: Play, scene: Scene, before: int, *, critical: bool, fell: bool) -> Iterator[Moment]:
    token, awaited = play[scene.subject], partial(moments.is_awaited, play, scene.subject)
    yield "damaged"
    if critical:
        yield "critical"
    if awaited("below-half") and 2 * before >= (token.max_hp or 0) > 2 * (token.hp or 0):
        yield "below-half"
    if fell:
        yield "zero" if before > 0 else "hit-at-zero"
        if awaited("exactly-zero") and before > 0 and not scene.overkill:
            yield "exactly-zero"


def by_effect(play: Play, scene: Scene, effect: Damage) -> None:
    """Damage that a row or an ending deals."""
    subject = scene.subject
    if characters.can_be_hurt(play[subject]):
        blow = Scene(
            subject, None, subject, magical=scene.magical, damage_type=effect.type, depth=scene.depth + 1
        )
        hurt(play, blow, facts.amount(play, scene, effect.damage, "Damage", "damage"))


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
