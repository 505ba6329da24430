"""What there is to say about each of the GM's files."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..rules.names import title_of
from .files import FileError
from .layers import Layers, Misfit
from .rule_file import RuleFile, id_of
from .snapshot import Snapshot
from .table_checks import table_notes


class FileReport(NamedTuple):
    id: str
    name: str
    kind: str  # empty if the file cannot be read
    path: Path
    errors: Sequence[str] = ()  # with any, the file cannot be used
    notes: Sequence[str] = ()  # things that are allowed, and may not be meant


def reports_on(snapshot: Snapshot) -> list[FileReport]:
    reports = [_report(snapshot, file) for file in snapshot.own.values()]
    for path, error in snapshot.unreadable.items():
        reports.append(FileReport(id_of(path), title_of(id_of(path)), "", path, _errors(path, error)))
    return sorted(reports, key=lambda report: report.path)


def _report(snapshot: Snapshot, file: RuleFile) -> FileReport:
    report = FileReport(file.id, file.name, file.kind, file.path)
    try:
        if file.kind == "ruleset":
            return report._replace(notes=_notes(snapshot, file.id, (), snapshot.lineage(file.id)[1].id))
        if file.kind == "addon":
            return report._replace(notes=_notes_on_addon(snapshot, file))
    except FileError as error:
        return report._replace(errors=_errors(file.path, error))
    return report


def _errors(path: Path, error: FileError) -> list[str]:
    if error.path != path:
        return [f"extends: it waits for {error.path.name} to be put right."]
    return [str(fault) for fault in error.faults]


def _notes(snapshot: Snapshot, id: str, addons: Sequence[str], parent: str) -> list[str]:
    built, beneath = snapshot.build(id, addons), snapshot.build(parent)
    return snapshot.memo.get(("notes", id, tuple(addons)), built, lambda: _new_notes(built, beneath))


def _new_notes(built: Layers, beneath: Layers) -> list[str]:
    inherited = set(table_notes(beneath.rules))
    return [str(note) for note in (*built.notes, *table_notes(built.rules)) if note not in inherited]


def _notes_on_addon(snapshot: Snapshot, addon: RuleFile) -> list[str]:
    """It is only at fault if it fits no rule set at all."""
    notes: list[str] = []
    misfits: dict[str, FileError] = {}
    fits, unmet = False, None
    for id in snapshot.ids("ruleset"):
        try:
            notes += _notes(snapshot, id, [addon.id], id)
            fits = True
        except FileError as error:
            if error.path == addon.path:
                misfits[id] = error
        except Misfit as misfit:
            unmet = misfit
    if not fits and not misfits:
        raise FileError(addon.path, "needs", str(unmet))
    if not fits:
        raise min(misfits.values(), key=lambda error: len(error.faults))
    notes += [f"it cannot be used with {id}. {error.faults[0]}" for id, error in misfits.items()]
    return list(dict.fromkeys(notes))
