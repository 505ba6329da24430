"""The editor's calls: open a rule, check it as it is typed, save or delete it, and undo."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import Field
from typing_extensions import TypeAliasType

from ... import odds
from ...campaign.click import Message, Name
from ...errors import Refusal
from ...odds import Progress
from ...rules import RuleSet, Token
from ...rulesets.editing.drafts import Draft
from ...rulesets.editing.entries import HEADING, Entry, at
from ...rulesets.editing.history import Change, History, content_of
from ...rulesets.editing.verdicts import form_of, verdict_on
from ...rulesets.files import FileError
from ...rulesets.importing import read_table
from ...rulesets.places import Place
from ...rulesets.reports import reports_on
from ...rulesets.rule_file import rule_paths
from ...rulesets.snapshot import Snapshot
from ...vtt.adapter import Json
from ..bridge import Bridge
from .charts import table_chart
from .choices import OfRules
from .house_rules import OfTables
from .rule_work import RuleWork
from .workers import Job

Outcome = TypeVar("Outcome")
Value = TypeAliasType("Value", "bool | int | float | str | list[Value] | dict[str, Value]")


class OfEntry(OfRules):
    section: Name
    id: Name = ""


class Edited(OfEntry):
    opened: dict[str, Value]  # as the form first had it
    value: dict[str, Value]
    takes: dict[Place, bool] = {}
    rules_name: Name = ""  # for the rule set that is made, if the GM has none


class Removed(OfEntry):
    keep_original: bool = False


class OfFile(Message):
    name: Annotated[str, Field(max_length=300)]


class OfChange(Message):
    number: Annotated[int, Field(ge=1, le=10**9)]


class Rows(Message):
    text: str


class Editor:
    def __init__(self, bridge: Bridge, work: RuleWork) -> None:
        self._bridge = bridge
        self._work = work

    async def open(self, asked: OfEntry) -> Json:
        return await self._aside(lambda snapshot: form_of(self._entry(snapshot, asked)))

    async def check(self, asked: Edited) -> Json:
        return await self._aside(lambda snapshot: self._checked(snapshot, asked)[1])

    async def chart(self, asked: Edited) -> Job:
        def job(snapshot: Snapshot) -> Job:
            draft, verdict = self._checked(snapshot, asked)
            if not verdict.get("has_chart"):
                raise Refusal("Only a table without mistakes has a chart.")
            rules = draft.rules()
            return partial(_chart, rules, draft.path[1], odds.typical_token(rules))

        return await self._aside(job)

    async def rows(self, asked: Rows) -> Json:
        table = await self._work.run(partial(read_table, asked.text))
        rows = {numbers: row.text for numbers, row in table.as_table().rows.items()}
        return {"dice": table.dice, "rows": rows, "notes": table.notes}

    async def save(self, asked: Edited) -> Json:
        """Mistakes are answered as by `check`, and then nothing is written."""

        def save(snapshot: Snapshot) -> Json:
            draft, verdict = self._checked(snapshot, asked)
            if verdict["mistakes"]:
                return verdict
            entry = draft.entry
            old, new = entry.name_of(entry.shown), entry.name_of(asked.value)
            did = "Added" if entry.is_new else "Changed" if old == new else f"Renamed {old} to"
            return verdict | self._made(snapshot, draft, f"{did} {new}")

        return await self._aside(save, then_reload=True)

    async def remove(self, asked: Removed) -> Json:
        def remove(snapshot: Snapshot) -> Json:
            entry = self._entry(snapshot, asked)
            if entry.is_new or entry.section == HEADING or not (entry.id or asked.keep_original):
                raise Refusal("That cannot be deleted.")
            name = entry.name_of(at(entry.layers.data, entry.path) or {})
            draft = Draft.of(entry, self._folder)
            draft.remove(keep_original=asked.keep_original)
            try:
                draft.rules()
            except FileError as error:
                raise Refusal(f"{name} is still needed, at {error.faults[0]}") from None
            return self._made(
                snapshot, draft, f"Put back {name}" if asked.keep_original else f"Deleted {name}"
            )

        return await self._aside(remove, then_reload=True)

    async def remove_file(self, asked: OfFile) -> Json:
        def remove(snapshot: Snapshot) -> Json:
            path = next((path for path in rule_paths(self._folder) if path.name == asked.name), None)
            if path is None:
                raise Refusal("That file is no longer in the rules folder.")
            self._make(snapshot, Change(f"Deleted {path.name}", {path: content_of(path)}, {path: None}))
            return _parents_of(snapshot, [path])

        return await self._aside(remove, then_reload=True)

    async def undo(self, asked: OfChange) -> Json:
        def undo(snapshot: Snapshot) -> Json:
            history = History(self._folder)
            change = history.get(asked.number).reversed()
            self._make(snapshot, change)
            history.forget(asked.number)
            return _parents_of(snapshot, [path for path, content in change.after.items() if content is None])

        return await self._aside(undo, then_reload=True)

    async def _aside(self, work: Callable[[Snapshot], Outcome], then_reload: bool = False) -> Outcome:
        library = self._bridge.library
        return await self._work.run(lambda: work(library.look_again()), then_reload=then_reload)

    @property
    def _folder(self) -> Path:
        if self._bridge.library.rules_dir is None:
            raise Refusal("There is no rules folder to save in. Start the bridge with --rules.")
        return self._bridge.library.rules_dir

    def _entry(self, snapshot: Snapshot, asked: OfEntry) -> Entry:
        addons = [id for id in dict.fromkeys(asked.addons) if id in snapshot.files]
        return Entry(snapshot, asked.ruleset, addons, asked.section, asked.id)

    def _checked(self, snapshot: Snapshot, asked: Edited) -> tuple[Draft, Json]:
        draft = Draft.of(self._entry(snapshot, asked), self._folder)
        return draft, verdict_on(draft, asked.opened, asked.value, asked.takes, asked.rules_name)

    def _made(self, snapshot: Snapshot, draft: Draft, title: str) -> Json:
        self._make(snapshot, draft.change(title))
        return {"saved": {"ruleset": draft.ruleset, "addons": draft.addons, "id": draft.path[-1]}}

    def _make(self, snapshot: Snapshot, change: Change) -> None:
        """Unless it would break a file or a campaign that works now."""
        if change.before == change.after:
            return
        after = Snapshot(self._folder, snapshot, change.after)
        for campaign in list(self._bridge.registry.campaigns.values()):
            choice = (campaign.ruleset, campaign.addons)
            if campaign.ruleset and not _fault_in(snapshot, *choice) and (fault := _fault_in(after, *choice)):
                advice = "Pick other rules in its Set up first."
                raise Refusal(
                    f"Nothing was changed, since {campaign.name} could not be played. {advice}\n{fault}"
                )
        working = {report.path for report in reports_on(snapshot) if not report.errors}
        for report in reports_on(after):
            if report.errors and report.path in working:
                raise Refusal(
                    f"Nothing was changed, since it would break {report.path.name}.\n{report.errors[0]}"
                )
        History(self._folder).make(change)


def _fault_in(snapshot: Snapshot, ruleset: str, addons: tuple[str, ...]) -> str:
    try:
        snapshot.build(ruleset, addons)
    except FileError as error:
        return f"{error.path.name}: {error.faults[0]}"
    except Refusal as refusal:
        return str(refusal)
    return ""


def _parents_of(snapshot: Snapshot, deleted: list[Path]) -> Json:
    """So that the page can show other rules, if it was showing one of these."""
    files = [file for file in snapshot.own.values() if file.path in deleted and file.extends]
    return {"parents": {file.id: file.extends for file in files}}


def _chart(rules: RuleSet, id: str, token: Token, progress: Progress) -> Json:
    return table_chart(rules, id, token, damage=OfTables().damage)
