"""Checks that each table has a row for every roll, and that every roll comes to an end."""

from collections.abc import Iterable, Iterator

from ..dice import parse
from ..rules import RuleSet
from ..rules.names import suggestion
from ..rules.schema import effects
from ..rules.schema.tables import Span, Table
from . import numbers
from .files import Fault
from .references import parts_of

_ALL = Span(None, None)


def table_faults(rules: RuleSet) -> Iterator[Fault]:
    for id, table in rules.tables.items():
        yield from layout_faults(f"tables.{id}", table)
    for place, part in parts_of(rules, ""):
        if isinstance(part, effects.GoToRow | effects.Shift):
            yield from _misplaced(rules, place, part)


def layout_faults(place: str, table: Table) -> Iterator[Fault]:
    yield from _gaps(place, table)
    yield from _columns(place, table)


def table_notes(rules: RuleSet) -> Iterator[Fault]:
    """Things that are allowed, and may not be meant."""
    for id, table in rules.tables.items():
        reach = _reach(table.dice) if not table.pick else [_ALL]
        if idle := [span for span, _ in table.in_order if numbers.without(span, reach) == [span]]:
            cause = f"{table.dice.roll} cannot roll {numbers.listed(idle)} unless the GM adds a modifier."
            yield Fault(f"tables.{id}.rows", cause)
        if id in _led_to(rules, id):
            yield Fault(f"tables.{id}", "some rolls lead back to this table, and are then made again.")
    for place, part in parts_of(rules, ""):
        if "critical" in getattr(part, "on", ()) and rules.rulings.criticals == "none":
            yield Fault(f"{place}.on", 'no hit is critical while rulings.criticals is "none".')


def _reach(dice: effects.Formula) -> list[Span]:
    """Dice that count a fact might come to anything."""
    if dice.plus or dice.per or dice.roll == "hit-die":
        return [_ALL]
    return numbers.totals(parse(dice.roll))


def _gaps(place: str, table: Table) -> Iterator[Fault]:
    spans, reach = [span for span, _ in table.in_order], _reach(table.dice)
    wanted = [numbers.extent(spans)] if table.pick or reach == [_ALL] else reach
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


def _misplaced(rules: RuleSet, place: str, effect: effects.GoToRow | effects.Shift) -> Iterator[Fault]:
    section, id, key, *rest = *place.split("."), "", ""
    # What follows a wound's ending happens long after the roll, with no table to hand.
    after_ending = any(
        isinstance(part, effects.Inflict) and place.startswith(f"{where}.then.")
        for where, part in parts_of(rules.tables.get(id), f"tables.{id}")
    )
    if section != "tables" or after_ending:
        yield Fault(place, 'row and shift only work within a table. Use { table = "..." } here.')
    elif isinstance(effect, effects.Shift):
        if key != "rows" or "cells" in rest or not rules.tables[id].columns:
            yield Fault(place, "shift only works in the do of a row that has cells.")
    elif numbers.gaps([span for span, _ in rules.tables[id].in_order], [Span(effect.row, effect.row)]):
        yield Fault(f"{place}.row", f"the table has no row {effect.row}.")


def _led_to(rules: RuleSet, id: str) -> set[str]:
    reached: set[str] = set()
    waiting = [id]
    while waiting:
        parts = parts_of(rules.tables[waiting.pop()], "")
        further = {part.table for _, part in parts if isinstance(part, effects.RollTable)} - reached
        reached |= further
        waiting += further
    return reached


def endless_loops(rules: RuleSet) -> Iterator[Fault]:
    """Rows that no fall of the dice can finish. One that only might roll again is allowed."""
    ends = _Ends(rules)
    for id, table in rules.tables.items():
        if stuck := [span for span, _ in table.in_order if (id, span) not in ends.rows]:
            through = " and ".join(f'"{other}"' for other in sorted(_led_to(rules, id))[:5] or [id])
            cause = f"an endless loop: a roll of {numbers.listed(stuck)} leads round {through} for ever."
            yield Fault(f"tables.{id}.rows", f"{cause} Give one of its rows a way out.")


class _Ends:
    """Works outwards from the rows that lead nowhere, to all that can come to an end."""

    def __init__(self, rules: RuleSet) -> None:
        self._tables = rules.tables
        self.rows: set[tuple[str, Span]] = set()
        found = -1
        while found < len(self.rows):
            found = len(self.rows)
            for id, table in rules.tables.items():
                self._add_rows_of(id, table)

    def _add_rows_of(self, id: str, table: Table) -> None:
        rolls = [effect for effect in table.do if isinstance(effect, effects.RollTable)]
        if not self._end(id, rolls):  # these follow every row
            return
        for span, row in table.in_order:
            cells = [cell.do for cell in row.cells.values()]
            if (
                (id, span) not in self.rows
                and self._end(id, row.do)
                and any(self._end(id, do) for do in cells or [()])
            ):
                self.rows.add((id, span))

    def _end(self, id: str, do: Iterable[effects.Effect]) -> bool:
        return all(self._ends(id, effect) for effect in do)

    def _ends(self, id: str, effect: effects.Effect) -> bool:
        match effect:
            case effects.If() | effects.Chance() | effects.Ask():
                return self._end(id, effect.then) or self._end(id, effect.else_)
            case effects.Save():
                return self._end(id, effect.pass_) or self._end(id, effect.fail)
            case effects.GoToRow():
                return (id, self._tables[id].row_at(effect.row)[0]) in self.rows
            case effects.RollTable():
                table = self._tables[effect.table]
                reach = _reach(effect.dice or table.dice)
                low, high = numbers.extent(reach)
                ends = [table.row_at(end)[0] for end in (low, high) if end is not None]
                rolled = (
                    span
                    for span, _ in table.in_order
                    if span in ends or numbers.without(span, reach) != [span]
                )
                return any((effect.table, span) in self.rows for span in rolled)
        return True
