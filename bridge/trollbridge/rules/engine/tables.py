"""Rolls on a table, finds the column and carries out the row."""

import re

from ...dice import DiceError, parse
from ..answers import Choice
from ..events import Bonus, CellRead, Rolled, RowRead
from ..options import choices_of
from ..schema.amounts import Formula
from ..schema.effects import GoToRow, RollTable, Shift
from ..schema.tables import Cell, Row, Span, Table
from . import effects, facts
from .play import Play, Situation

_REROLLS = 3  # on parts that are gone; after that, one die picks among the rows that are left
_POOL = r"[0-9]*[dD](?:[0-9]+|%)(?:k[hl][0-9]*)?"
_DICE_IN_TEXT = re.compile(rf"(?<!\w){_POOL}(?:\s*[-+−–x×*]\s*(?:{_POOL}|[0-9]+(?:,[0-9]{{3}})*))*")


def by_effect(play: Play, situation: Situation, effect: RollTable) -> None:
    if effect.table in play.rules.tables:
        roll(play, situation, play.rules.tables[effect.table], effect.dice)
    else:  # an old wound can name a table that has since been removed
        play.remark(situation.subject, "no-such-rule", effect.table)


def roll(play: Play, situation: Situation, table: Table, dice: Formula | None = None) -> None:
    by_gm = play.options if situation.depth == 0 else {}
    situation = situation.but(depth=situation.depth + 1, table=table, column=by_gm.get("column"), shared=None)
    with play.secretly(table.secret):
        if "row" in by_gm:
            _read(play, situation, table, *table.row_at(by_gm["row"]), None)
        elif table.pick:
            _read(play, situation, table, *_picked(play, situation, table), None)
        elif found := _rolled(play, situation, table, dice or table.dice, by_gm.get("table_modifier", 0)):
            _read(play, situation, table, *found)
        effects.apply(play, situation, table.do)


def go_to_row(play: Play, situation: Situation, effect: GoToRow) -> None:
    if table := situation.table:
        _read(play, situation.but(depth=situation.depth + 1), table, *table.row_at(effect.row), None)


def shift(play: Play, situation: Situation, effect: Shift) -> None:
    situation.shifted += effect.shift


def _rolled(
    play: Play, situation: Situation, table: Table, formula: Formula, modifier: int
) -> tuple[Span, Row, Rolled | None] | None:
    view = facts.about(play, situation)
    dice, bonuses = view.rollable(formula)
    bonuses.append(Bonus("GM", modifier))
    gone = {
        wound.part for wound in play[situation.subject].conditions if wound.part and "severed" in wound.traits
    }
    for _ in range(_REROLLS):
        rolled = play.roll(table.purpose, dice, bonuses)
        span, row = table.row_at(view.bounded(formula, rolled.total))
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
    situation = situation.but(part=row.part or situation.part, house=row.house, shifted=0)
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
