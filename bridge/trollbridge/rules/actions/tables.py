"""Roll a table, and the GM's hand on any table that a click reaches."""

from collections.abc import Iterator

from ...errors import Refusal
from ..engine import tables
from ..engine.play import Play, Situation
from ..names import suggestion
from ..options import Option, choices_of, pick_from
from ..request import NOBODY
from ..schema.ruleset import RuleSet
from .action import Action


def gm_options(rules: RuleSet) -> Iterator[Option]:
    """The GM's hand on whichever table an action leads straight to."""
    if not rules.tables:
        return
    yield Option("row", "Row to use instead of rolling", "number", gm_only=True, rare=True)
    yield Option("table_modifier", "Modifier to the table roll", "number", gm_only=True, rare=True)
    if columns := dict.fromkeys(column for table in rules.tables.values() for column in table.columns):
        yield Option("column", "Column to use", "choice", choices_of(columns), gm_only=True, rare=True)


def _roll_table(play: Play) -> None:
    table_id = play.options["table"]
    table = play.rules.tables[table_id]
    if play.options.get("column", "") not in ("", *table.columns):
        raise Refusal(f"{table.name} has no such column. {suggestion(play.options['column'], table.columns)}")
    if NOBODY in play.request.targets and not table.is_text:
        raise Refusal(f"{table.name} is rolled for someone. Select a token and try again.")
    damage = play.options.get("damage", 0)
    for target in play.request.targets:
        attacker = play.request.actor or (target if "fumble" in table.on else None)
        tables.roll(play, Situation(target, attacker, target, damage=damage, overkill=damage), table)


def _roll_table_options(rules: RuleSet) -> Iterator[Option]:
    yield pick_from(rules.tables, "table", "Table", required=True)
    yield Option("damage", "Damage, if the table counts it", "number", at_least=0, rare=True)
    yield from gm_options(rules)


ROLL_TABLE = Action(
    "roll-table",
    "Roll a table",
    "Rolls on any table for each target, and applies the row. A table of mere text needs no target.",
    _roll_table,
    "GM",
    actor="optional",
    targets="any",
    options_for=_roll_table_options,
    gm_only=True,
)
