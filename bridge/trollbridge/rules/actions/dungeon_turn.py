"""Ten minutes underground: lights and spells burn down, and something may come along."""

from collections.abc import Iterator, Sequence

from ...dice import die
from ..active_condition import ActiveCondition
from ..answers import Choice
from ..engine import clocks, state, tables
from ..engine.play import Play, Situation
from ..options import Option, pick_from
from ..schema.ruleset import RuleSet
from .action import Action

SECONDS = 600
_NO_TABLE = "no-table"

# The party carries the count of turns and the chosen table, so that both travel in a save.
_EXPLORING = ActiveCondition.model_construct(
    condition="dungeon-turns", name="Dungeon turns", hidden=True, secret=True, times=0
)


def _dungeon_turn(play: Play) -> None:
    everyone = play.request.targets
    play.remark(None, "time-passed", SECONDS)
    play.remark(None, "reached", everyone)
    for address in everyone:
        clocks.advance(play, address, SECONDS)
        clocks.remind_of_death(play, address)
        clocks.warn_of_endings(play, address, within=SECONDS)
    so_far = _count(play, [each for each in everyone if state.is_the_players(play[each])] or everyone[:1])
    with play.secretly():
        if so_far.times % play.rules.wandering.every and "chance" not in play.options:
            play.remark(None, "no-wandering-check", so_far.times)
        else:
            _check(play, so_far)


def _count(play: Play, party: Sequence[str]) -> ActiveCondition:
    """Its `times` is the number of this turn, and its `detail` the table that the GM last chose."""
    kept = (each for member in party for each in play[member].conditions if _is_count(each))
    last = max(kept, key=lambda each: each.times, default=_EXPLORING)
    now = last.but(times=last.times + 1, detail=play.options.get("table", last.detail))
    for member in party:
        others = [each for each in play[member].conditions if not _is_count(each)]
        play.change(member, conditions=(*others, now))
    return now


def _is_count(condition: ActiveCondition) -> bool:
    return condition.condition == _EXPLORING.condition


def _check(play: Play, so_far: ActiveCondition) -> None:
    usual = play.rules.wandering
    chance, table = play.options.get("chance", usual.chance), so_far.detail or usual.table or _NO_TABLE
    if not chance:
        return play.remark(None, "no-wandering-check", so_far.times)
    rolled = play.roll("chance", die(6))
    met = rolled.total <= chance
    play.show(rolled, f"Turn {so_far.times}, wandering monsters on {chance} in 6", None)
    play.remark(None, "wanderers" if met else "all-quiet")
    if met and table in play.rules.tables:
        tables.roll(play, Situation(play.nobody()), play.rules.tables[table])
    elif met and table != _NO_TABLE:
        play.remark(None, "no-such-rule", table)
    return None


def _options(rules: RuleSet) -> Iterator[Option]:
    of_text = {id: table for id, table in rules.tables.items() if table.is_text}
    if of_text:
        label = "Wandering monsters from (blank for the same as last time)"
        yield pick_from(of_text, "table", label, Choice(_NO_TABLE, "No table"))
    yield Option("chance", "Check now, at so many in 6 (0 for no check)", "number", at_least=0)


DUNGEON_TURN = Action(
    "dungeon-turn",
    "Dungeon turn",
    "Passes ten minutes, warns of what is running out, and checks for wandering monsters in secret.",
    _dungeon_turn,
    "Time",
    targets="everyone",
    options_for=_options,
    common=True,
    gm_only=True,
    quick=True,
)
