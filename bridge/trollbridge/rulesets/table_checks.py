"""Checks that each table has a row for every roll, and a column for every cell."""

from collections.abc import Iterator

from ..dice import parse
from ..rules import RuleSet
from ..rules.names import suggestion
from ..rules.schema import effects
from ..rules.schema.tables import Span, Table
from . import numbers
from .files import Fault
from .loops import ANY_NUMBER, reach_of, tables_led_to
from .references import all_parts


def table_faults(rules: RuleSet) -> Iterator[Fault]:
    for id, table in rules.tables.items():
        yield from layout_faults(f"tables.{id}", table)
    yield from _misplaced_moves(rules)


def layout_faults(place: str, table: Table) -> Iterator[Fault]:
    yield from _gaps(place, table)
    yield from _columns(place, table)


def table_notes(rules: RuleSet) -> Iterator[Fault]:
    """Things that are allowed, and may not be meant."""
    for id, table in rules.tables.items():
        reach = reach_of(table.dice) if not table.pick else [ANY_NUMBER]
        if idle := [span for span, _ in table.in_order if not numbers.meets(span, reach)]:
            cause = f"{table.dice.roll} cannot roll {numbers.listed(idle)} unless the GM adds a modifier."
            yield Fault(f"tables.{id}.rows", cause)
        if id in tables_led_to(rules, id):
            yield Fault(f"tables.{id}", "some rolls lead back to this table, and are then made again.")
    for place, part in all_parts(rules):
        if "critical" in vars(part).get("on", ()) and rules.rulings.criticals == "none":
            yield Fault(f"{place}.on", 'no hit is critical while rulings.criticals is "none".')


def _gaps(place: str, table: Table) -> Iterator[Fault]:
    spans, reach = [span for span, _ in table.in_order], reach_of(table.dice)
    wanted = [numbers.extent(spans)] if table.pick or reach == [ANY_NUMBER] else reach
    if missing := numbers.gaps(spans, wanted):
        yield Fault(
            f"{place}.rows", f"there is a gap: no row has {numbers.listed(missing)}. Add or widen one."
        )


def _columns(place: str, table: Table) -> Iterator[Fault]:
    for key, row in table.rows.items():
        for column in row.cells:
            if column not in table.columns:
                advice = suggestion(column, table.columns) if table.columns else "List it under columns."
                yield Fault(f"{place}.rows.{key}.cells.{column}", f"the table has no such column. {advice}")
    if table.columns_by not in ("damage-roll", "gm"):
        dice = parse(table.columns_by)
        if dice.high - dice.low + 1 != len(table.columns):
            yield Fault(
                f"{place}.columns_by",
                f"{dice} must have one result for each of the {len(table.columns)} columns.",
            )


def _misplaced_moves(rules: RuleSet) -> Iterator[Fault]:
    """`row` and `shift` need a roll to be under way, which it no longer is when a wound ends."""
    parts = all_parts(rules)
    after_endings = tuple(f"{place}.then." for place, part in parts if isinstance(part, effects.Inflict))
    for place, part in parts:
        if not isinstance(part, effects.GoToRow | effects.Shift):
            continue
        section, id, *keys = place.split(".")
        if section != "tables" or place.startswith(after_endings):
            yield Fault(place, 'row and shift only work within a table. Use { table = "..." } here.')
        elif isinstance(part, effects.Shift):
            if keys[0] != "rows" or "cells" in keys or not rules.tables[id].columns:
                yield Fault(place, "shift only works in the do of a row that has cells.")
        elif not numbers.shared(rules.tables[id].row_at(part.row)[0], Span(part.row, part.row)):
            yield Fault(f"{place}.row", f"the table has no row {part.row}.")
