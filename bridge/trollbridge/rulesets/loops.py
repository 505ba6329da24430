"""Follows rows to the rows and tables that they lead to, and finds rolls that could never end."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from ..dice import parse
from ..rules import RuleSet
from ..rules.schema import effects
from ..rules.schema.amounts import Formula
from ..rules.schema.tables import Row, Span
from . import numbers
from .files import Fault
from .references import parts_of

ANY_NUMBER = Span(None, None)


@lru_cache(maxsize=256)
def reach_of(dice: Formula) -> list[Span]:
    """Dice that count a fact might come to anything."""
    if not dice.is_plain:
        return [ANY_NUMBER]
    return numbers.totals(parse(dice.roll))


def tables_led_to(rules: RuleSet, id: str) -> set[str]:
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
    for id, spans in _Search(rules).endless_rows().items():
        if spans:
            through = " and ".join(f'"{other}"' for other in sorted(tables_led_to(rules, id))[:5] or [id])
            rolls = numbers.listed(numbers.joined(spans))
            cause = f"an endless loop: a roll of {rolls} leads round {through} for ever."
            yield Fault(f"tables.{id}.rows", f"{cause} Give one of its rows a way out.")


class _Search:
    """Works outwards from the rows that lead nowhere, to all that can come to an end."""

    def __init__(self, rules: RuleSet) -> None:
        self._tables = rules.tables
        self._endless = {id: dict(table.in_order) for id, table in rules.tables.items()}
        self._rows_rolled = cache(self._find_rows_rolled)
        self._row_at = cache(lambda id, number: rules.tables[id].row_at(number)[0])

    def endless_rows(self) -> dict[str, dict[Span, Row]]:
        progress = True
        while progress:
            progress = False
            for id, rows in self._endless.items():
                for span, row in list(rows.items()):
                    if self._row_ends(id, row):
                        del rows[span]
                        progress = True
        return self._endless

    def _row_ends(self, id: str, row: Row) -> bool:
        after_every_row = (each for each in self._tables[id].do if isinstance(each, effects.RollTable))
        if not self._all_end(id, (*row.do, *after_every_row)):
            return False
        return not row.cells or any(self._all_end(id, cell.do) for cell in row.cells.values())

    def _all_end(self, id: str, do: Iterable[effects.Effect]) -> bool:
        return all(self._ends(id, effect) for effect in do)

    def _ends(self, id: str, effect: effects.Effect) -> bool:
        match effect:
            case effects.Fork() | effects.Trial():
                return any(self._all_end(id, branch) for branch in effects.branches_of(effect))
            case effects.GoToRow():
                return self._row_at(id, effect.row) not in self._endless[id]
            case effects.RollTable():
                return not self._rows_rolled(effect.table, effect.dice) <= self._endless[effect.table].keys()
        return True

    def _find_rows_rolled(self, id: str, dice: Formula | None) -> frozenset[Span]:
        table = self._tables[id]
        reach = reach_of(dice or table.dice)
        at_ends = [table.row_at(end)[0] for end in numbers.extent(reach) if end is not None]
        return frozenset([*at_ends, *(span for span, _ in table.in_order if numbers.meets(span, reach))])
