"""The calls about house rules: what is loaded, each table's odds, and a pasted table."""

from functools import partial
from typing import Annotated

from pydantic import Field

from ... import odds
from ...campaign.click import Message, Name
from ...errors import TrollbridgeError
from ...odds import Progress
from ...rules import RuleSet, Token
from ...rulesets.importing import page_text, read_table, save_table, saved_tables
from ...vtt.adapter import Json
from ..bridge import Bridge
from .charts import table_chart
from .choices import OfRules
from .workers import Job

_PASTED = "pasted"


class OfTables(OfRules):
    """With whom the tables are rolled for."""

    level: Annotated[int, Field(ge=1, le=40)] = 1
    helmet: bool = False
    damage: Annotated[int, Field(ge=0, le=1000)] = 5  # of the blow, for the tables that count it


class Pasted(Message):
    text: str
    name: Name = ""
    dice: Name = ""
    replace: bool = False  # the saved table of the same name


class Copied(Message):
    html: str


class HouseRules:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge

    def look(self, asked: OfRules) -> Json:
        library = self._bridge.library
        files = [
            {
                "name": file.path.name,
                "kind": file.kind,
                "errors": file.errors,
                "notes": file.notes,
            }
            for file in library.report()
        ]
        view = asked.view(library) | {"folder": str(library.rules_dir or ""), "files": files}
        try:
            rules = asked.rules(library)
        except TrollbridgeError:  # the view says why
            return view | {"edition": "", "credit": ""}
        return view | {"edition": rules.fingerprint, "credit": rules.credit}

    def charts(self, asked: OfTables) -> Job:
        rules = asked.rules(self._bridge.library)
        token = odds.typical_token(rules, level=asked.level, helmet=asked.helmet)
        return partial(_charts, rules, token, asked.damage)

    def page_text(self, asked: Copied) -> Json:
        return {"text": page_text(asked.html)}

    def preview(self, asked: Pasted) -> Job:
        library = (
            self._bridge.library
        )  # a table of text reads alike under any rules, so none can be in the way
        return partial(_preview, OfRules().rules(library), asked, set(saved_tables(library)))

    def save(self, asked: Pasted) -> Json:
        table = read_table(asked.text, name=asked.name, dice=asked.dice)
        path = save_table(table, self._bridge.library, replace=asked.replace)
        return {"table": path.stem, "path": str(path)}


def _charts(rules: RuleSet, token: Token, damage: int, progress: Progress) -> list[Json]:
    charts = []
    for id in rules.tables:
        charts.append(table_chart(rules, id, token, damage))
        progress(len(charts) / len(rules.tables))
    return charts


def _preview(rules: RuleSet, pasted: Pasted, saved: set[str], progress: Progress) -> Json:
    read = read_table(pasted.text, name=pasted.name, dice=pasted.dice)
    rules = rules.but(tables={**rules.tables, _PASTED: read.as_table()})
    chart = table_chart(rules, _PASTED, odds.typical_token(rules))
    return chart | {"notes": read.notes, "is_saved": read.name.casefold() in saved}
