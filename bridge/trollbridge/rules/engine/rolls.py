"""Rolls a rule file's amounts, and the effects that only roll, ask or say, and then lead on to others."""

from ...dice import die
from ..answers import YES
from ..events import Bonus, Checked, Said
from ..names import title_of
from ..schema import effects as kinds
from ..schema.amounts import Formula
from . import effects, facts, modifiers
from .play import Play, Situation


def number(
    play: Play, situation: Situation, amount: int | Formula, label: str, purpose: str = "amount"
) -> int:
    """Rolls it and tells the roll."""
    if isinstance(amount, int):
        return amount
    view = facts.about(play, situation)
    dice, bonuses = view.rollable(amount)
    rolled = play.roll(purpose, dice, bonuses)
    return view.bounded(amount, play.show(rolled, label, situation.subject, house=situation.house))


def amount(
    play: Play, situation: Situation, formula: int | Formula, label: str, purpose: str = "amount"
) -> int:
    """The same, and never below 0."""
    return max(number(play, situation, formula, label, purpose), 0)


def bonuses(play: Play, view: facts.Facts, stat: str) -> list[Bonus]:
    """What each modifier adds to a roll, with its dice rolled."""
    return [
        Bonus(name, times * number(play, view.situation, modifier.add, name), house)
        for name, modifier, times, house in modifiers.to(view, stat)
    ]


def let(play: Play, situation: Situation, effect: kinds.Let) -> None:
    """What an ability rolls before it comes to its targets is for them all, and so bears no name."""
    view = facts.about(play, situation)
    whose = None if situation.is_direct and situation.target is None else situation.subject
    rolled = play.roll(effect.purpose, *view.rollable(effect.be))
    total = play.show(rolled, title_of(effect.let), whose, house=situation.house)
    situation.known = {**situation.known, effect.let: view.bounded(effect.be, total)}


def say(play: Play, situation: Situation, effect: kinds.Say) -> None:
    play.tell(Said(situation.subject, facts.about(play, situation).filled_in(effect.say), situation.house))


def if_(play: Play, situation: Situation, effect: kinds.If) -> None:
    effects.apply(
        play, situation, effect.then if facts.about(play, situation).holds(effect.if_) else effect.else_
    )


def ask(play: Play, situation: Situation, effect: kinds.Ask) -> None:
    text = facts.about(play, situation).filled_in(
        effect.ask if "{name}" in effect.ask else f"{{name}}: {effect.ask}"
    )
    answer = play.ask(effect.id, situation.subject, text, gm_only=effect.gm)
    effects.apply(play, situation, effect.then if answer == YES else effect.else_)


def chance(play: Play, situation: Situation, effect: kinds.Chance) -> None:
    needed = amount(play, situation, effect.chance, "Chance")
    rolled = play.roll("chance", die(effect.in_))
    passed = rolled.total <= needed
    what = f"{needed} in {effect.in_} chance"
    play.tell(Checked(situation.subject, what, rolled, needed, True, passed, situation.house))
    effects.apply(play, situation, effect.then if passed else effect.else_)


def check(play: Play, situation: Situation, effect: kinds.Check) -> None:
    """A modifier to checks helps either way: it raises the roll, or else the number to roll under."""
    view, under = facts.about(play, situation), effect.at_most is not None
    needed = view.fixed(effect.at_least if effect.at_most is None else effect.at_most)
    dice, own = view.rollable(effect.check)
    helping = bonuses(play, view, "checks")
    if under:
        needed += sum(bonus.value for bonus in helping)
    rolled = play.roll(effect.purpose, dice, own if under else own + helping)
    passed = rolled.total <= needed if under else rolled.total >= needed
    play.tell(
        Checked(
            situation.subject, view.filled_in(effect.name), rolled, needed, under, passed, situation.house
        )
    )
    effects.apply(play, situation, effect.pass_ if passed else effect.fail)
