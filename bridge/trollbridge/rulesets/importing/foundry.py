"""Reads a RollTable as Foundry exports it, in JSON, or as a compendium's source keeps it, in YAML."""

import json
import re

from pydantic import BaseModel, Field, ValidationError

from ...dice import DiceError, parse_foundry
from ...rules.schema.tables import Span
from ..numbers import MAX_ROWS, Numbers
from .draft import Draft, DraftRow, TableError
from .markup import squeezed, unmarked

_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')
_YAML = re.compile(r"^results: *(?:\n\s*- +\{? *\w+:|\[)", re.MULTILINE)
_INSIDE = r"(?P<inside>(?:[^][]|\[[^][]*\])*)"
_LABEL = r"(?:\{(?P<label>[^{}]*)\})?"
_INLINE_ROLL = re.compile(rf"\[\[(?:/(?P<command>\w+) ?)?{_INSIDE}\]\]{_LABEL}")
_LINK = re.compile(rf"[@&](?P<command>[A-Z]\w*)\[{_INSIDE}\]{_LABEL}")
_SETTING = re.compile(r"\b(?:format|apply|average|extended|activity)=\S+|\b(?!dc)\w+=|#.*")
_DOCUMENT_ID = re.compile(r"\w\.[A-Za-z0-9]{16}\b")
_ACTOR_DATA = re.compile(r"[-+] *@[\w.]+")


class _Result(BaseModel, coerce_numbers_to_str=True):
    range: tuple[int, int]
    text: str | None = None  # up to Foundry 12; later versions have the other two
    name: str | None = None
    description: str | None = None


class _RollTable(BaseModel, coerce_numbers_to_str=True):
    name: str | None = None
    formula: str | None = None
    results: list[_Result] = Field(max_length=MAX_ROWS)


def is_export(text: str) -> bool:
    return bool(_JSON.match(text) or _YAML.search(text))


def draft_from_export(text: str, dice: str) -> Draft:
    try:
        table = _RollTable.model_validate(_loaded(text))
    except ValidationError as error:
        problem = error.errors()[0]
        place = " ".join(str(key + 1) if isinstance(key, int) else key for key in problem["loc"])
        raise _no_export(f"{place}: {problem['msg']}" if place else "it is not one table") from None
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
    draft = Draft(rows, _plain(table.name or ""), dice or _dice_in(formula), bool(notes), notes=notes)
    if unnamed := [row.place for row in rows if _DOCUMENT_ID.search(row.text)]:
        draft.notes.append(
            f"The export has a link but no name in {len(unnamed)} of the rows, from {unnamed[0]} on. "
            "Write the names into the saved file."
        )
    return draft


def _dice_in(formula: str) -> str:
    """In our own spelling, for 1d6x6 explodes in Foundry."""
    bare = _ACTOR_DATA.sub("", formula).strip()
    try:
        return bare and str(parse_foundry(bare))
    except DiceError as error:
        raise TableError(f"The table's dice are of no use. {error}") from error


def _loaded(text: str) -> object:
    import yaml

    try:
        return json.loads(text) if _JSON.match(text) else yaml.safe_load(text)
    except (ValueError, RecursionError, yaml.YAMLError) as error:
        raise _no_export(squeezed(str(error))[:200]) from None


def _no_export(cause: str) -> TableError:
    return TableError(
        f"This is not a Foundry RollTable ({cause}). "
        "In Foundry, right-click the table and choose Export Data."
    )


def _text_of(result: _Result) -> str:
    name, description = _plain(result.name or ""), _plain(result.description or result.text or "")
    return (
        f"{name}: {description}" if name and description and name not in description else description or name
    )


def _plain(html: str) -> str:
    text = _LINK.sub(lambda link: link["label"] or _in_words(link), unmarked(html))
    return squeezed(_INLINE_ROLL.sub(_roll_in_words, text))


def _roll_in_words(roll: re.Match[str]) -> str:
    words, label = _in_words(roll), roll["label"]
    return words if not label else label if words in label else f"{label} ({words})"


def _in_words(enricher: re.Match[str]) -> str:
    """Such as "DC 15 con save" for [[/save ability=con dc=15]], and "2d6 fire" for @Damage[2d6[fire]]."""
    words = squeezed(re.sub(r"[][|]", " ", _SETTING.sub("", enricher["inside"])))
    command = (enricher["command"] or "").lower()
    if command not in ("save", "check", "skill"):
        return words
    difficulty = re.search(r"(?:dc[=:])?([0-9]+)", words)
    tested = words.replace(difficulty[0], "") if difficulty else words
    return f"{f'DC {difficulty[1]} ' if difficulty else ''}{tested} {command}"
