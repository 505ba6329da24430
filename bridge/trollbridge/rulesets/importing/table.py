"""A table that has been understood, and the rule file that is made of it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import tomli_w

from ...dice import parse
from ...rules.names import slug
from ...rules.schema.tables import Span, Table
from ..folder import SCHEMA_LINE
from ..numbers import ceiling, floor
from ..rule_file import FORMAT

_HEAD = """\
{schema}
# In the rules folder, this table is offered by "Roll a table" in every campaign.
# To give its rows effects, or have it roll by itself (on = "fumble"), change the kind to "addon",
# and tick this file in Set up. For 0 hit points, import it again with --at-zero.
format = {format}
kind = "tables"

"""
_HEAD_AT_ZERO = """\
{schema}
# Tick this file in Set up, and its table takes the place of whatever happened at 0 hit points.
# A row of text changes nothing by itself. To have one kill, say, write it like this:
#   3 = {{ text = "Slain.", do = {{ inflict = "dead" }} }}
format = {format}
kind = "addon"
replaces = "zero"

"""


class ImportedRow(NamedTuple):
    span: Span
    text: str
    place: str  # in what was imported


class ImportedTable(NamedTuple):
    name: str
    dice: str
    rows: Sequence[ImportedRow]  # rising
    notes: Sequence[str]  # whatever was assumed or passed over
    left_out: Sequence[str]  # the lines under the table
    at_zero: bool = False  # it is to take the place of the rule for 0 hit points

    @property
    def id(self) -> str:
        return slug(self.name)[:40].strip("-") or "table"

    def as_json(self) -> dict[str, Any]:
        rows = [{"low": row.span.low, "high": row.span.high, "text": row.text} for row in self.rows]
        return {"dice": self.dice, "rows": rows}

    def as_table(self) -> Table:
        return Table.model_validate(self._entry())

    def as_toml(self, id: str = "") -> str:
        head = (_HEAD_AT_ZERO if self.at_zero else _HEAD).format(schema=SCHEMA_LINE, format=FORMAT)
        foot = "".join(f"# {line}\n" for line in self.left_out)
        return head + tomli_w.dumps({"tables": {id or self.id: self._entry()}}) + (foot and f"\n{foot}")

    def _entry(self) -> dict[str, Any]:
        """A row at either end takes the rolls beyond it, which only a missing modifier can leave."""
        dice, spans = parse(self.dice), [row.span for row in self.rows]
        if floor(spans[0]) > dice.low:
            spans[0] = Span(None, spans[0].high)
        if ceiling(spans[-1]) < dice.high:
            spans[-1] = Span(spans[-1].low, None)
        rows = {str(span): row.text for span, row in zip(spans, self.rows, strict=True)}
        trigger = {"on": ["zero", "hit-at-zero"]} if self.at_zero else {}
        return {"name": self.name, **trigger, "dice": self.dice, "rows": rows}
