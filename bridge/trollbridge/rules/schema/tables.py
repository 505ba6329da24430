"""Tables: rows by number, and columns if they have any."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator

from ..model import EMPTY, DiceText, Map, Model, key
from .amounts import Amount
from .definitions import Trigger
from .effects import Effects


class Span(NamedTuple):
    """The numbers of one row. None is an open end."""

    low: int | None
    high: int | None

    @classmethod
    def read(cls, key: str) -> "Span":
        found = re.fullmatch(r"(-?[0-9]+)(?:(?:-| to )(-?[0-9]+)|(\+)|( or less))?", key)
        if found is None:
            raise ValueError(f'"{key}" is not a row\'s numbers: write "7", "7-8", "2 or less" or "12+"')
        first, last = int(found[1]), int(found[2] or found[1])
        if last < first:
            raise ValueError(f'"{key}" runs backwards: put the lower number first')
        return cls(None if found[4] else first, None if found[3] else last)

    def __str__(self) -> str:
        if self.low is None:
            return f"{self.high} or less"
        if self.high is None:
            return f"{self.low}+"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low} to {self.high}" if self.low < 0 else f"{self.low}-{self.high}"


def _text_alone(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


class Cell(Model):
    text: str = key("", "Shown on the card. If there is nothing to `do`, dice in it are rolled.")
    do: Effects = key((), "Its effects.")
    house: bool = key(False, "`true` marks it as a house default.")


class Row(Cell):
    part: str | None = key(None, "The part of the body. A roll on a part that is gone is made again.")
    cells: Map[str, Annotated[Cell, BeforeValidator(_text_alone, Cell | str)]] = key(
        EMPTY, "By column: text, or `text`, `do` and `house`. A cell follows its row's own `do`."
    )


RowKey = Annotated[str, AfterValidator(lambda numbers: str(Span.read(numbers)))]


class Table(Trigger):
    dice: Amount = key(
        ..., "The amount that picks the row. A number past either end reads the row at that end."
    )
    rows: Mapping[RowKey, Annotated[Row, BeforeValidator(_text_alone, Row | str)]] = key(
        ..., "By their numbers. Each is text, or the keys of a row.", min_length=1
    )
    pick: bool = key(False, "`true` to have the GM pick the row.")
    purpose: str = key("table", "Its name among typed-in dice; `table`, if absent.")
    columns: tuple[str, ...] = key((), "The names of its columns, mildest first.")
    columns_by: Literal["damage-roll", "gm"] | DiceText = key(
        "damage-roll",
        "What picks the column: `damage-roll` (least, between or most), dice, or `gm`, "
        "who is asked unless a column bears the name of the damage's type.",
    )

    @cached_property
    def in_order(self) -> list[tuple[Span, Row]]:
        rows = [(Span.read(key), row) for key, row in self.rows.items()]
        return sorted(rows, key=lambda pair: float("-inf") if pair[0].low is None else pair[0].low)

    @property
    def is_text(self) -> bool:
        """It reads nothing of a token, and does nothing to one."""
        cells = [cell for row in self.rows.values() for cell in (row, *row.cells.values())]
        return self.dice.is_plain and not (
            self.on or self.if_ or self.for_ or self.do or any(cell.do for cell in cells)
        )

    def row_at(self, number: int) -> tuple[Span, Row]:
        """A number past either end reads the row at that end."""
        return self.in_order[bisect_left(self._highs, number)]

    @cached_property
    def _highs(self) -> list[float]:
        return [float("inf") if span.high is None else span.high for span, _ in self.in_order[:-1]]
