"""The calls about house rules: what is loaded, each table's odds, and a pasted table."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from pydantic import Field

from ... import odds
from ...campaign.click import Message, Name
from ...errors import TrollbridgeError
from ...odds import Progress
from ...rules import RuleSet, Token
from ...rules.schema.phrases import SETTINGS
from ...rulesets import FileReport, Library
from ...rulesets.editing.contents import own_entries, sections_of
from ...rulesets.editing.history import Change, History, content_of
from ...rulesets.importing import page_text, read_table, save_table, saved_tables
from ...rulesets.memo import Memo
from ...rulesets.reports import reports_on
from ...rulesets.snapshot import Snapshot
from ...vtt.adapter import Json
from ..bridge import Bridge
from .charts import table_chart
from .choices import OfRules
from .rule_work import RuleWork
from .workers import Job

_PASTED = "pasted"
_SHOWN = 4  # changes that can be undone
_NO_CONTENTS: Json = {"is_own": False, "sections": [], "settings": [], "own_entries": []}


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
    def __init__(self, bridge: Bridge, work: RuleWork) -> None:
        self._work = work
        self._bridge = bridge
        self._memo = Memo()  # the page looks every second
        self._reported: tuple[Snapshot | None, list[FileReport]] = (None, [])

    async def look(self, asked: OfRules) -> Json:
        library = self._bridge.library
        files = [
            {
                "name": file.path.name,
                "kind": file.kind,
                "errors": file.errors,
                "notes": file.notes,
            }
            for file in await self._reports()
        ]
        view = asked.view(library) | {"folder": str(library.rules_dir or ""), "files": files}
        view |= {"changes": self._changes(), "name": library.name_of(asked.ruleset), **_NO_CONTENTS}
        try:
            rules = asked.rules(library)
        except TrollbridgeError:  # the view says why
            return view | {"edition": "", "credit": ""}
        view |= {"edition": rules.fingerprint, "credit": rules.credit}
        with suppress(TrollbridgeError):  # the last good rules are in force, and cannot be edited
            view |= self._memo.get("contents", (library.snapshot, rules), partial(_contents, library, rules))
        return view

    async def _reports(self) -> list[FileReport]:
        """Trying every add-on over every rule set can take seconds."""
        while (snapshot := self._bridge.library.snapshot) is not self._reported[0]:
            self._reported = snapshot, await self._work.run(partial(reports_on, snapshot, thorough=True))
        return self._reported[1]

    def _changes(self) -> list[Json]:
        library = self._bridge.library
        if library.rules_dir is None:
            return []
        history = History(library.rules_dir)
        changes = self._memo.get("changes", (library.snapshot, history.numbers()), history.undoable)
        return [{"number": number, "title": change.title} for number, change in changes.items()][:_SHOWN]

    def charts(self, asked: OfTables) -> Job:
        rules = asked.rules(self._bridge.library)
        token = odds.typical_token(rules, level=asked.level, helmet=asked.helmet)
        return partial(_charts, rules, token, asked.damage)

    def page_text(self, asked: Copied) -> Json:
        return {"text": page_text(asked.html)}

    def preview(self, asked: Pasted) -> Job:
        # A table of text reads alike under any rules, so none can be in the way.
        library = self._bridge.library
        return partial(_preview, OfRules().rules(library), asked, set(saved_tables(library)))

    async def save(self, asked: Pasted) -> Json:
        return await self._work.save(partial(_save, asked))


def _save(asked: Pasted, library: Library) -> Json:
    table = read_table(asked.text, name=asked.name, dice=asked.dice)
    namesake = saved_tables(library).get(table.name.casefold()) if asked.replace else None
    before = content_of(namesake) if namesake else None
    path = save_table(table, library, replace=asked.replace)
    title = f"{'Replaced' if path == namesake else 'Pasted'} {table.name}"
    History(path.parent).note(Change(title, {path: before}, {path: content_of(path)}))
    return {"table": path.stem, "path": str(path)}


def _contents(library: Library, rules: RuleSet) -> Json:
    is_own = not library.snapshot.file(rules.id, "ruleset").is_shipped
    return {
        "is_own": is_own,
        "sections": sections_of(rules),
        "settings": [{"value": section, "label": label} for section, label in SETTINGS.items()],
        "own_entries": list(own_entries(library.snapshot, rules.id)) if is_own else [],
    }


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
