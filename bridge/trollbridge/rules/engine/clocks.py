"""Runs a token's clocks, and counts its days."""

from ...dice import parse
from ..active_condition import ActiveCondition
from ..events import Reminded
from . import conditions, counters, effects, state, triggers
from .play import Play, Situation

_TODAY = "seconds-today"  # a counter, kept only by tokens for which the end of a day does something


def begin(play: Play, address: str) -> None:
    """Lets a rule start a clock before time passes, as for a troll whose sheet was edited by hand."""
    if triggers.matter(play, address):
        triggers.fire(play, Situation(address), "time-passes")


def advance(play: Play, address: str, seconds: int) -> None:
    """Clocks run out in order, so that what one starts is given the rest of the time."""
    day = play.rules.seconds_in("day")
    begin(play, address)
    while seconds and not state.is_dead(play[address]):
        token, counts_days = play[address], triggers.is_awaited(play, address, "day")
        today = token.counters.get(_TODAY, 0)
        clocks = [each.clock for each in token.conditions if each.clock is not None] + [
            day - today
        ] * counts_days
        if not clocks:
            return
        play.count_effect()
        step = min(seconds, *clocks)
        seconds -= step
        run(play, address, step)
        if counts_days:
            counters.store(play, address, {_TODAY: (today + step) % day})
            if today + step == day:
                triggers.fire(play, Situation(address), "day")


def run(
    play: Play, address: str, seconds: int, spared: str | None = None, only_landed: str | None = None
) -> None:
    def after(each: ActiveCondition) -> ActiveCondition:
        if each.clock is None or only_landed not in (None, each.landed):
            return each
        elapsed = 0 if spared is not None and each.spared == spared else seconds
        return each.but(clock=max(each.clock - elapsed, 0), spared=None, landed=None)

    present = list(map(after, play[address].conditions))
    come_round = [each for each in present if each.period and each.clock == 0]
    play.change(
        address,
        conditions=tuple(each.but(clock=each.period) if each in come_round else each for each in present),
    )
    conditions.end(play, Situation(address), "clock", lambda each: each.clock == 0)
    for each in come_round:
        if not state.is_dead(play[address]):
            with play.secretly(each.secret):
                known = {id: parse(dice) for id, dice in each.known.items()}
                situation = Situation(address, part=each.part, known=known, depth=1)
                effects.apply(play, situation, each.then.get("clock", ()))


def remind_of_death(play: Play, address: str, within: int | None = None) -> None:
    for wound in play[address].conditions:
        if wound.fatal and wound.clock is not None and (within is None or wound.clock <= within):
            with play.secretly(wound.secret):
                play.tell(Reminded(address, wound))
            conditions.offer_treatments(play, address, wound)


def warn_of_endings(play: Play, address: str, within: int) -> None:
    """Of the lights, spells and other clocks that will run out in that time."""
    for each in () if state.is_dead(play[address]) else play[address].conditions:
        if each.clock is not None and each.clock <= within and not (each.fatal or each.hidden or each.period):
            with play.secretly(each.secret):
                play.remark(address, "running-out", each.name)
