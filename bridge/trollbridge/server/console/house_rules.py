"""The calls about house rules: what is loaded, each table's odds, and a pasted table."""

from functools import partial
from typing import Annotated

from pydantic import Field

from ... import odds
from ...campaign.click import Name
from ...errors import TrollbridgeError
from ...odds import Progress
from ...rules import RuleSet, Token
from ...rulesets.importing import read_table, save_table
from ...vtt.adapter import Json
from ..bridge import Bridge
from .charts import table_chart
from .choices import OfRules, rule_choices
from .workers import Job

_PASTED = "pasted"


class OfTables(OfRules):
    """With whom the tables are rolled for."""

    level: Annotated[int, Field(ge=1, le=40)] = 1
    helmet: bool = False


class Pasted(OfRules):
    text: str
    name: Name = ""
    dice: Name = ""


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
        view = dict(asked) | rule_choices(library) | {"folder": str(library.rules_dir or ""), "files": files}
        try:
            rules = asked.rules(library)
        except TrollbridgeError as error:
            return view | {"edition": "", "credit": "", "problem": str(error)}
        error_held = library.held_back(asked.ruleset, asked.addons)
        problem = f"The last good rules are still in force. {error_held}" if error_held else ""
        return view | {"edition": rules.fingerprint, "credit": rules.credit, "problem": problem}

    def charts(self, asked: OfTables) -> Job:
        rules = asked.rules(self._bridge.library)
        return partial(_charts, rules, odds.typical_token(rules, level=asked.level, helmet=asked.helmet))

    def preview(self, asked: Pasted) -> Job:
        return partial(_preview, asked.rules(self._bridge.library), asked)

    def save(self, asked: Pasted) -> Json:
        path = save_table(read_table(asked.text, name=asked.name, dice=asked.dice), self._bridge.library)
        return {"table": path.stem, "path": str(path)}


def _charts(rules: RuleSet, token: Token, progress: Progress) -> list[Json]:
    charts = []
    for id in rules.tables:
        charts.append(table_chart(rules, id, token))
        progress(len(charts) / len(rules.tables))
    return charts


def _preview(rules: RuleSet, pasted: Pasted, progress: Progress) -> Json:
    read = read_table(pasted.text, name=pasted.name, dice=pasted.dice)
    rules = rules.but(tables={**rules.tables, _PASTED: read.as_table()})
    return table_chart(rules, _PASTED, odds.typical_token(rules)) | {"notes": read.notes}
