"""Time passing: a turn ends, hours go by, the fight is over, the party rests."""

from collections.abc import Iterator

from ...errors import Refusal
from ..active_condition import ActiveCondition
from ..engine import conditions, counters, in_force, triggers
from ..engine.play import Play, Situation
from ..events import Reminded
from ..options import Option, choices_of
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import UNITS
from . import reason
from .action import Action

_PLACES = ("dungeon", "ditch", "inn")


def advance(play: Play, address: str, seconds: int) -> None:
    """Clocks run out in order, so that what one starts is given the rest of the time."""
    while seconds and not in_force.is_dead(play[address]):
        clocks = [wound.clock for wound in play[address].conditions if wound.clock is not None]
        if not clocks:
            return
        play.count_effect()
        step = min(seconds, *clocks)
        seconds -= step
        _run_clocks(play, address, step)


def _run_clocks(
    play: Play, address: str, seconds: int, spared: str | None = None, only_landed: str | None = None
) -> None:
    def run(wound: ActiveCondition) -> ActiveCondition:
        if wound.clock is None or only_landed not in (None, wound.landed):
            return wound
        elapsed = 0 if spared is not None and wound.spared == spared else seconds
        return wound.but(clock=max(wound.clock - elapsed, 0), spared=None, landed=None)

    play.change(address, conditions=tuple(map(run, play[address].conditions)))
    conditions.end(play, Situation(address), "clock", lambda wound: wound.clock == 0)


def _remind_of_death(play: Play, address: str, within: int | None = None) -> None:
    for wound in play[address].conditions:
        if wound.fatal and wound.clock is not None and (within is None or wound.clock <= within):
            play.tell(Reminded(address, wound))
            conditions.offer_treatments(play, address, wound)


def _end_turn(play: Play) -> None:
    length = play.rules.time.round
    for address in play.request.targets:
        if in_force.is_dead(play[address]):
            continue
        if play.request.repeat:  # the turn was played again, and served only what has landed since
            _run_clocks(play, address, length, only_landed=play.request.round or conditions.NO_TRACKER)
            continue
        if any(wound.clock is not None for wound in play[address].conditions):
            _run_clocks(play, address, length, spared=play.request.round or conditions.NO_TRACKER)
            _remind_of_death(play, address, within=length)
        triggers.fire(play, Situation(address), "end-turn")


def _time(play: Play) -> None:
    rules = play.rules
    seconds = sum(play.options.get(f"{unit}s", 0) * rules.seconds_in(unit) for unit in UNITS)
    seconds += play.options.get("seconds", 0)
    if not seconds:
        raise Refusal("No time was given. Fill in rounds, turns, hours, days or weeks.")
    if "seconds" not in play.options:  # a VTT's own clock moves too often to be announced
        play.remark(None, "time-passed", seconds)
        play.remark(None, "reached", play.request.targets)
    for address in play.request.targets:
        advance(play, address, seconds)
        _remind_of_death(play, address, within=rules.time.turn if "seconds" in play.options else None)
        if seconds >= rules.seconds_in("day"):
            triggers.fire(play, Situation(address), "day")


def _time_options(rules: RuleSet) -> Iterator[Option]:
    for unit in UNITS:
        yield Option(f"{unit}s", f"{unit}s".capitalize(), "number", at_least=0)
    yield Option("seconds", "Seconds on the VTT's own clock", "number", hidden=True, at_least=0)


def _finish_fight(play: Play) -> list[str]:
    """It ends for everyone in it, whoever was picked. Gives their addresses."""
    fighters = list(dict.fromkeys((*play.request.targets, *play.read(play.request.company))))
    for address in fighters:
        if (play[address].acted, play[address].initiative) != (None, None):
            play.change(address, acted=None, initiative=None)
        triggers.fire(play, Situation(address), "end-fight")
    return fighters


def _end_fight(play: Play) -> None:
    play.remark(None, "fight-over")
    for address in _finish_fight(play):
        _remind_of_death(play, address)


def _rest(play: Play) -> None:
    house, short = play.rules.house, play.options.get("short", False)
    seconds = (house.short_rest_hours if short else house.rest_hours) * play.rules.seconds_in("hour")
    play.remark(None, "rested", seconds)
    play.remark(None, "reached", play.request.targets)
    _finish_fight(play)
    for address in play.request.targets:
        advance(play, address, seconds)
        _remind_of_death(play, address)
        token = play[address]
        if in_force.is_dead(token):
            continue
        own_class = in_force.class_of(play.rules, token)
        if own_class and own_class.short_rest_slots:
            counters.refill_slots(play, address)
        if short:
            triggers.fire(play, Situation(address), "short-rest")
        else:
            triggers.fire(play, Situation(address), "short-rest", "rest")
            reason.recover(play, address, play.options.get("place", _places(play.rules)[0]))


def _places(rules: RuleSet) -> tuple[str, ...]:
    """Where one can rest. The first is the default."""
    return tuple(rules.reason.rest) if rules.reason else _PLACES


def _rest_options(rules: RuleSet) -> Iterator[Option]:
    places = _places(rules)
    yield Option("place", "Where", "choice", choices_of(places), places[0], hidden=rules.reason is None)
    if any("short-rest" in trigger.on for trigger in rules.triggers):
        yield Option("short", "A short rest", "flag")


def _new_night(play: Play) -> None:
    play.remark(None, "new-night")
    for address in play.request.targets:
        if play[address].flaw_claims:
            play.change(address, flaw_claims=())
        triggers.fire(play, Situation(address), "new-night")


END_TURN = Action(
    "end-turn",
    "End turn",
    "Runs the token's clocks for one round. The tracker does this by itself.",
    _end_turn,
    "Time",
    actor="optional",
    gm_only=True,
)
TIME = Action(
    "time",
    "Pass time",
    "Runs every clock, for the targets or else for everyone.",
    _time,
    "Time",
    targets="everyone",
    options_for=_time_options,
    gm_only=True,
)
END_FIGHT = Action(
    "end-fight",
    "End fight",
    "Ends whatever lasts only for the fight. Death clocks keep running.",
    _end_fight,
    "Time",
    targets="everyone",
    gm_only=True,
)
REST = Action(
    "rest",
    "Rest",
    "Ends the fight, passes a night, and restores whatever rest restores.",
    _rest,
    "Time",
    targets="everyone",
    options_for=_rest_options,
    gm_only=True,
)
NEW_NIGHT = Action(
    "new-night",
    "New game night",
    "Resets what is counted by the evening of play, without waiting for it to lapse.",
    _new_night,
    "Campaign",
    targets="everyone",
    gm_only=True,
)
