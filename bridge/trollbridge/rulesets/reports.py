"""What there is to say about each of the GM's files."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..rules import RuleSet
from ..rules.names import title_of
from .files import Fault, FileError
from .layers import Layers
from .mixing import Misfit
from .places import AT_ZERO
from .references import misspelt_classes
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


def reports_on(snapshot: Snapshot, *, thorough: bool = False) -> list[FileReport]:
    """Only if `thorough` is an add-on tried over every rule set, which would slow the start."""
    reports = [_report(snapshot, file, thorough=thorough) for file in snapshot.own.values()]
    for path, error in snapshot.unreadable.items():
        reports.append(FileReport(id_of(path), title_of(id_of(path)), "", path, _errors(path, error)))
    return sorted(reports, key=lambda report: report.path)


def _report(snapshot: Snapshot, file: RuleFile, *, thorough: bool) -> FileReport:
    report = FileReport(file.id, file.name, file.kind, file.path)
    try:
        if file.kind == "ruleset":
            return report._replace(notes=_notes(snapshot, snapshot.build(file.id), snapshot.parent(file.id)))
        if file.kind == "addon":
            return report._replace(notes=_notes_on_addon(snapshot, file, thorough=thorough))
    except FileError as error:
        return report._replace(errors=_errors(file.path, error))
    return report


def _errors(path: Path, error: FileError) -> list[str]:
    if error.path != path:
        return [f"extends: it waits for {error.path.name} to be put right."]
    return [str(fault) for fault in error.faults]


def _notes(snapshot: Snapshot, built: Layers, beneath: Layers) -> list[str]:
    return snapshot.memo.get(
        ("notes", built.rules.id, built.rules.addons), built, lambda: _new_notes(built, beneath)
    )


def _new_notes(built: Layers, beneath: Layers) -> list[str]:
    inherited = set(table_notes(beneath.rules))
    notes = (
        *built.notes,
        *table_notes(built.rules),
        *misspelt_classes(built.rules),
        *_at_zero(built, beneath),
    )
    return [str(note) for note in notes if note not in inherited]


def _at_zero(built: Layers, beneath: Layers) -> Iterator[Fault]:
    """A new table for 0 hit points that has left the old rule in force."""
    rules, file = built.rules, built.mix.files[-1]
    if "zero" in file.replaces:
        return
    now, before = _rules_at_zero(rules), _rules_at_zero(beneath.rules)
    if file.kind == "addon":  # one note serves for every rule set
        old = "the rule set's own rule" if not rules.rulings.survivors or now.keys() & before else ""
    else:
        old = " and ".join(now[place] for place in now if place in before)
    advice = 'To have it take the place of that rule, put replaces = "zero" above the first [heading].'
    for place in now:
        if place in before or not place.startswith("tables."):
            continue
        if old:
            yield Fault(f"{place}.on", f"at 0 hit points both this and {old} will be played. {advice}")
        elif not rules.rulings.survivors:
            yield Fault(f"{place}.on", f"in these rules everyone dies at 0, before this can roll. {advice}")


def _rules_at_zero(rules: RuleSet) -> dict[str, str]:
    """The names of those that are for everyone, by their keys."""
    return {
        f"{section}.{id}": each.name
        for section, listed in (("tables", rules.tables), ("features", rules.features))
        for id, each in listed.items()
        if AT_ZERO.intersection(each.on) and not (each.granted or each.for_)
    }


def _notes_on_addon(snapshot: Snapshot, addon: RuleFile, *, thorough: bool) -> list[str]:
    """It is only at fault if it fits no rule set at all."""
    notes: list[str] = []
    misfits: dict[str, FileError] = {}
    fits, unmet = False, None
    needed = [need for need in addon.needs if need != addon.id and need in snapshot.ids("addon")]
    for id in snapshot.ids("ruleset"):
        try:
            notes += _notes(snapshot, snapshot.build(id, [*needed, addon.id]), snapshot.build(id, needed))
            fits = True
            if not thorough:
                return notes
        except FileError as error:
            if error.path == addon.path:
                misfits[id] = error
        except Misfit as misfit:
            unmet = misfit
    if not fits and not misfits:
        raise FileError(addon.path, "needs", str(unmet))
    if not fits:
        raise min(misfits.values(), key=lambda error: len(error.faults))
    by_cause = defaultdict(list)
    for id in misfits:
        by_cause[str(misfits[id].faults[0])].append(id)
    notes += [f"it cannot be used with {', '.join(ids)}. {cause}" for cause, ids in by_cause.items()]
    return list(dict.fromkeys(notes))
