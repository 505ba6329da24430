"""Reads a RollTable as Foundry exports it."""

import re

from pydantic import BaseModel, ValidationError

from ...rules.schema.tables import Span
from ..numbers import Numbers
from .draft import Draft, DraftRow, TableError
from .markup import squeezed, unmarked

_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?([^][#]*)(?:#[^][]*)?\]\](?:\{([^{}]*)\})?")
_ACTOR_DATA = re.compile(r"[-+] *@[\w.]+")
_LINK = re.compile(r"@\w+\[([^][]*)\](?:\{([^{}]*)\})?")


class _Result(BaseModel):
    range: tuple[int, int]
    text: str | None = None  # up to Foundry 12; later versions have the other two
    name: str | None = None
    description: str | None = None


class _RollTable(BaseModel):
    name: str = ""
    formula: str | None = None
    results: list[_Result]


def draft_from_export(text: str) -> Draft:
    try:
        table = _RollTable.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        place = " ".join(str(key + 1) if isinstance(key, int) else key for key in problem["loc"])
        raise TableError(
            f"This is not a Foundry RollTable ({f'{place}: ' if place else ''}{problem['msg']}). "
            "In Foundry, right-click the table and choose Export Data."
        ) from None
    rows = [
        DraftRow(f"result {number}", Numbers((Span(*sorted(result.range)),)), _text_of(result))
        for number, result in enumerate(table.results, 1)
    ]
    if not rows:
        raise TableError("This RollTable has no results. Add some in Foundry, and export it again.")
    formula = table.formula or ""
    notes = [
        f'"{term.strip()}" is not added to the roll. Give it as the modifier.'
        for term in _ACTOR_DATA.findall(formula)
    ]
    return Draft(rows, _plain(table.name), _ACTOR_DATA.sub("", formula), notes=notes)


def _text_of(result: _Result) -> str:
    name, description = _plain(result.name or ""), _plain(result.description or result.text or "")
    return (
        f"{name}: {description}" if name and description and name not in description else description or name
    )


def _plain(html: str) -> str:
    text = _LINK.sub(lambda link: link[2] or link[1], html)
    text = _INLINE_ROLL.sub(
        lambda roll: roll[1] if roll[2] in (None, roll[1]) else f"{roll[2]} ({roll[1]})", text
    )
    return squeezed(unmarked(text))
