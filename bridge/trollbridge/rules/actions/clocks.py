"""Time passing: a turn ends, hours go by, the fight is over, the party rests."""

from collections.abc import Iterator

from ...errors import Refusal
from ..engine import bands, clocks, conditions, slots, state, triggers
from ..engine.play import Play, Situation
from ..options import Option, choices_of
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import UNITS
from .action import Action

_PLACES = ("dungeon", "ditch", "inn")
_MOST_DAYS = 365  # of rest that count; few have more hit points to regain
_MOST_NIGHTS = 30  # of those, since each may add lines to the card


def _start_turn(play: Play) -> None:
    for address in () if play.request.repeat else play.request.targets:
        triggers.fire(play, Situation(address), "start-turn")


def _end_turn(play: Play) -> None:
    length = play.rules.time.round
    for address in play.request.targets:
        if state.is_dead(play[address]):
            continue
        if play.request.repeat:  # the turn was played again, and served only what has landed since
            clocks.run(play, address, length, only_landed=play.request.round or conditions.NO_TRACKER)
            continue
        clocks.begin(play, address)
        if any(wound.clock is not None for wound in play[address].conditions):
            clocks.run(play, address, length, spared=play.request.round or conditions.NO_TRACKER)
            clocks.remind_of_death(play, address, within=length)
        triggers.fire(play, Situation(address), "end-turn")


def _time(play: Play) -> None:
    rules = play.rules
    seconds = sum(play.options.get(f"{unit}s", 0) * rules.seconds_in(unit) for unit in UNITS)
    seconds += play.options.get("seconds", 0)
    if not seconds:
        raise Refusal("No time was given. Fill in rounds, turns, hours, days or weeks.")
    days = seconds // rules.seconds_in("day") if play.options.get("resting") else None
    if days == 0:
        raise Refusal("Only whole days of rest heal. Fill in days or weeks, or use Rest for one night.")
    if "seconds" not in play.options:  # a VTT's own clock moves too often to be announced
        play.remark(None, "time-passed", seconds)
        play.remark(None, "reached", play.request.targets)
    if days:
        play.options.setdefault("place", _places(rules)[0])
        _finish_fight(play)
    for address in play.request.targets:
        clocks.advance(play, address, seconds)
        clocks.remind_of_death(play, address, within=rules.time.turn if "seconds" in play.options else None)
        if days:
            _rest_for_days(play, address, min(days, _MOST_DAYS))


def _rest_for_days(play: Play, address: str, days: int) -> None:
    """Each has its night, until one more changes nothing."""
    resting = Situation(address, known={"days": days})
    for _ in range(min(days, _MOST_NIGHTS)):
        before = play[address]
        _recover(play, resting, "short-rest", "rest")
        if play[address] == before:
            break
    triggers.fire(play, resting, "days-of-rest")


def _time_options(rules: RuleSet) -> Iterator[Option]:
    for unit in UNITS:
        yield Option(f"{unit}s", f"{unit}s".capitalize(), "number", at_least=0)
    yield Option("resting", "Spent resting, which heals", "flag")
    yield _where(rules)
    yield Option("seconds", "Seconds on the VTT's own clock", "number", hidden=True, at_least=0)


def _finish_fight(play: Play) -> list[str]:
    """It ends for everyone in it, whoever was picked. Gives their addresses."""
    fighters = bands.with_followers(play, (*play.request.targets, *play.request.company))
    for address in fighters:
        token = play[address]
        if token.acted or token.initiative is not None or token.follows:
            play.change(address, acted=None, initiative=None, band=(), follows=False)
        triggers.fire(play, Situation(address), "end-fight")
    return fighters


def _end_fight(play: Play) -> None:
    play.remark(None, "fight-over")
    for address in _finish_fight(play):
        clocks.remind_of_death(play, address)


def _rest(play: Play) -> None:
    house, short = play.rules.house, play.options.get("short", False)
    seconds = (house.short_rest_hours if short else house.rest_hours) * play.rules.seconds_in("hour")
    play.remark(None, "rested", seconds)
    play.remark(None, "reached", play.request.targets)
    play.options.setdefault("place", _places(play.rules)[0])
    _finish_fight(play)
    for address in play.request.targets:
        clocks.advance(play, address, seconds)
        clocks.remind_of_death(play, address)
        _recover(play, Situation(address), "short-rest", *([] if short else ["rest"]))


def _recover(play: Play, situation: Situation, *moments: str) -> None:
    token = play[situation.subject]
    own_class = state.class_of(play.rules, token)
    if own_class and own_class.short_rest_slots and not state.is_dead(token):
        slots.refill(play, situation.subject)
    triggers.fire(play, situation, *moments)


def _places(rules: RuleSet) -> tuple[str, ...]:
    """Where one can rest. The first is the default."""
    return rules.house.places or _PLACES


def _where(rules: RuleSet) -> Option:
    places = _places(rules)
    return Option("place", "Where", "choice", choices_of(places), places[0], hidden=not rules.house.places)


def _rest_options(rules: RuleSet) -> Iterator[Option]:
    yield _where(rules)
    if "short-rest" in rules.triggering_moments:
        yield Option("short", "A short rest", "flag")


def _new_night(play: Play) -> None:
    play.remark(None, "new-night")
    for address in play.request.targets:
        triggers.fire(play, Situation(address), "new-night")


START_TURN = Action(
    "start-turn",
    "Start turn",
    "Does whatever happens as the token's turn begins. The tracker does this by itself.",
    _start_turn,
    "Time",
    actor="optional",
    gm_only=True,
)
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
    everyone="whole-fight",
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
