"""Hit points, from when they are first rolled to when they are regained; and wounds treated."""

from collections.abc import Iterable

from ...dice import Expression, die, flat, parse
from ..events import Bonus, Healed, Reminded, Said
from ..schema.effects import Heal, Treat
from . import conditions, facts, modifiers, numbers, state, triggers
from .play import Play, Situation


def ensure_hit_points(play: Play, address: str) -> None:
    """A stock monster rolls its hit dice when it is first hurt."""
    token = play[address]
    if token.hp is None and token.hd and token.hd.endswith("hp"):
        hp = int(token.hd.removesuffix("hp"))
        play.change(address, hp=hp, max_hp=hp)
    elif token.hp is None:
        (count, plus), each = state.hit_dice(token), parse(play.rules.house.monster_hit_die)
        dice = each.times(int(count)) if count >= 1 else die(max(int(each.top * count), 1))
        rolled = play.roll("hit-points", dice, [Bonus("hit dice", plus)])
        hp = max(play.show(rolled, "Hit points", address), 1)
        play.change(address, hp=hp, max_hp=hp)
    elif token.max_hp is None and token.hp > 0:
        play.change(address, max_hp=token.hp)
        if token.role != "minion":  # one of those is unhurt when first met, and comes by the dozen
            play.remark(address, "maximum-assumed", token.hp)


def heal(play: Play, situation: Situation, amount: int, *, magical: bool = False) -> None:
    """The whole amount counts towards every wound that needs healing, even at full hit points."""
    view = facts.about(play, situation)
    if amount <= 0 or view.token.hp is None or state.is_dead(view.token):
        return
    before, most = numbers.hit_points(view), numbers.max_hp(view)
    after = before + amount if most is None else max(min(before + amount, most), before)
    play.change(situation.subject, hp=after)
    play.tell(Healed(situation.subject, amount, before, after))
    _pay_towards_wounds(play, situation, amount, suffices=magical and play.rules.rulings.any_cure_suffices)
    if before <= 0 < after:
        triggers.fire(play, situation, "above-zero")
    if magical:
        triggers.fire(play, situation, "magical-healing")


def _pay_towards_wounds(play: Play, situation: Situation, amount: int, *, suffices: bool) -> None:
    wounds = tuple(
        each if each.healing is None else each.but(healing=0 if suffices else max(each.healing - amount, 0))
        for each in play[situation.subject].conditions
    )
    play.change(situation.subject, conditions=wounds)
    conditions.end(play, situation, "healing", lambda wound: wound.healing == 0)
    for wound in wounds:
        if wound.healing:
            with play.secretly(wound.secret):
                play.tell(Reminded(situation.subject, wound))


def by_magic(play: Play, situation: Situation, effect: Heal) -> None:
    if state.can_be_hurt(play[situation.subject]):
        ensure_hit_points(play, situation.subject)
        view = facts.about(play, situation)
        total = roll(play, situation, *view.rollable(effect.heal))
        heal(play, situation, view.bounded(effect.heal, total), magical=True)


def roll(play: Play, situation: Situation, dice: Expression, bonuses: Iterable[Bonus] = ()) -> int:
    if modifiers.has_trait(facts.about(play, situation), "heals-fully"):
        dice = flat(dice.top)
    return play.show(play.roll("amount", dice, bonuses), "Healing", situation.subject, house=situation.house)


def treat(play: Play, situation: Situation, effect: Treat) -> None:
    if not conditions.end_at(play, situation, effect.treat):
        return
    treatment = play.rules.treatments.get(effect.treat)
    if treatment and treatment.text:
        play.tell(Said(situation.subject, treatment.text, treatment.is_house()))
    triggers.fire(play, situation, "treated")
