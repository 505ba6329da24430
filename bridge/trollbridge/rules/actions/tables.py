"""Rolls on a table, finds the column and carries out the row."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...dice import DiceError, parse
from ...errors import Refusal
from ..answers import Choice
from ..engine import effects, facts
from ..engine.play import Play, Situation
from ..events import Bonus, CellRead, Rolled, RowRead
from ..names import suggestion
from ..options import Option, choices_of, pick_from
from ..request import NOBODY
from ..schema.effects import Formula
from ..schema.ruleset import RuleSet
from ..schema.tables import Cell, Row, Span, Table
from .action import Action

_REROLLS = 3  # on parts that are gone; after that, one die picks among the rows that are left
_POOL = r"[0-9]*[dD](?:[0-9]+|%)(?:k[hl][0-9]*)?"
_DICE_IN_TEXT = re.compile(rf"(?<!\w){_POOL}(?:\s*[-+−–x×*]\s*(?:{_POOL}|[0-9]+(?:,[0-9]{{3}})*))*")


def gm_options(rules: RuleSet) -> Iterator[Option]:
    """The GM's hand on whichever table an action leads straight to."""
    yield Option("row", "Row to use instead of rolling", "number", gm_only=True, rare=True)
    yield Option("table_modifier", "Modifier to the table roll", "number", gm_only=True, rare=True)
    if columns := dict.fromkeys(column for table in rules.tables.values() for column in table.columns):
        yield Option("column", "Column to use", "choice", choices_of(columns), gm_only=True, rare=True)


def roll_by_id(play: Play, situation: Situation, table_id: str, dice: Formula | None = None) -> None:
    if table_id in play.rules.tables:
        roll(play, situation, play.rules.tables[table_id], dice)
    else:  # an old wound can name a table that has since been removed
        play.remark(situation.subject, "no-such-table", table_id)


def roll(play: Play, situation: Situation, table: Table, dice: Formula | None = None) -> None:
    by_gm = play.options if situation.depth == 0 else {}
    situation = replace(situation, depth=situation.depth + 1, table=table, column=by_gm.get("column"))
    if "row" in by_gm:
        _read(play, situation, table, *table.row_at(by_gm["row"]), None)
    elif table.pick:
        _read(play, situation, table, *_picked(play, situation, table), None)
    elif found := _rolled(play, situation, table, dice or table.dice, by_gm.get("table_modifier", 0)):
        _read(play, situation, table, *found)
    effects.apply(play, situation, table.do)


def go_to_row(play: Play, situation: Situation, number: int) -> None:
    if situation.table is not None:
        _read(
            play,
            replace(situation, depth=situation.depth + 1),
            situation.table,
            *situation.table.row_at(number),
            None,
        )


def _rolled(
    play: Play, situation: Situation, table: Table, formula: Formula, modifier: int
) -> tuple[Span, Row, Rolled | None] | None:
    dice, modifiers = facts.dice_of(play, situation, formula)
    modifiers.append(Bonus("GM", modifier))
    gone = {
        wound.part for wound in play[situation.subject].conditions if wound.part and "severed" in wound.traits
    }
    for _ in range(_REROLLS):
        rolled = play.roll(table.purpose, dice, modifiers)
        span, row = table.row_at(rolled.total)
        if row.part not in gone:
            return span, row, rolled
        play.show(rolled, table.name, situation.subject)
        play.remark(situation.subject, "part-gone", row.part)
    left = {str(span): (span, row, None) for span, row in table.in_order if row.part not in gone}
    return left[play.pick("reroll", "Among the rows that are left", list(left))] if left else None


def _picked(play: Play, situation: Situation, table: Table) -> tuple[Span, Row]:
    rows = {str(span): (span, row) for span, row in table.in_order}
    choices = tuple(Choice(numbers, row.text or numbers) for numbers, (_, row) in rows.items())
    name = play[situation.subject].name
    heading = f"{table.name}, for {name}" if name else table.name
    return rows[play.ask("row", situation.subject, f"{heading}:", choices, gm_only=True)]


def _read(
    play: Play, situation: Situation, table: Table, span: Span, row: Row, rolled: Rolled | None
) -> None:
    situation = replace(situation, part=row.part or situation.part, house=row.house, shifted=0)
    play.tell(
        RowRead(situation.subject, table.name, rolled, str(span), row.text, row.house or table.is_house())
    )
    _carry_out(play, situation, row)
    if not row.cells:
        return
    place = min(_column(play, situation, table) + situation.shifted, len(table.columns) - 1)
    if place < 0:
        play.remark(situation.subject, "past-first-column")
    elif cell := row.cells.get(table.columns[place]):
        situation.house |= cell.house
        play.tell(CellRead(situation.subject, table.columns[place], cell.text, situation.house))
        _carry_out(play, situation, cell)


def _column(play: Play, situation: Situation, table: Table) -> int:
    columns = table.columns
    if situation.column in columns:
        return columns.index(situation.column)
    if table.columns_by == "damage-roll":
        return {-1: 0, 0: len(columns) // 2, 1: len(columns) - 1}[situation.quality]
    if table.columns_by == "gm" and situation.damage_type in columns:
        return columns.index(situation.damage_type)
    if table.columns_by == "gm":
        text = f"{table.name}: which column?"
        return columns.index(play.ask("column", situation.subject, text, choices_of(columns), gm_only=True))
    dice = parse(table.columns_by)
    return play.show(play.roll("column", dice), "Column", situation.subject) - dice.low


def _carry_out(play: Play, situation: Situation, cell: Cell) -> None:
    effects.apply(play, situation, cell.do)
    if cell.do:
        return
    for written in _DICE_IN_TEXT.findall(cell.text):
        try:
            dice = parse(written.replace(",", ""))
        except DiceError:  # prose that only looks like dice, such as "d0"
            continue
        play.show(play.roll("text", dice), "", situation.subject)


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
        roll(play, Situation(target, attacker, target, damage=damage, overkill=damage), table)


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
