"""The rule files as they stood at one moment, and the rule sets that can be built from them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from ..errors import Refusal
from ..rules import RuleSet
from ..rules.names import suggestion
from .files import Fault, FileError, faults_in, refuse_any
from .loops import endless_loops
from .merging import Data, Merge
from .references import dangling
from .rule_file import SHIPPED, Kind, RuleFile, glance_at_shipped, id_of, read_rule_file, rule_paths
from .shared_tables import check_shared_tables
from .table_checks import table_faults

MAX_PARENTS = 20


class Built(NamedTuple):
    rules: RuleSet
    data: Data
    notes: Sequence[Fault]  # about the last file that was laid on


@cache
def shipped_files() -> Mapping[str, RuleFile]:
    return {file.id: file for file in map(glance_at_shipped, rule_paths(SHIPPED))}


class Snapshot:
    def __init__(self, rules_dir: Path | None, earlier: "Snapshot | None" = None) -> None:
        self.own: dict[str, RuleFile] = {}
        self.unreadable: dict[Path, FileError] = {}
        self._built: dict[tuple[str, ...], Built] = {}
        try:
            paths = rule_paths(rules_dir) if rules_dir else []
        except FileError as error:
            paths, self.unreadable[error.path] = [], error
        for path in paths:
            self._read(path)
        # Where each file was last seen, to name one that has since gone.
        self._paths: dict[str, Path] = {
            **(earlier._paths if earlier else {}),
            **{id_of(path): path for path in paths},
        }
        self.shared: list[RuleFile] = self._shared_tables(earlier.shared if earlier else ())

    @property
    def files(self) -> Mapping[str, RuleFile]:
        return {**shipped_files(), **self.own}

    def ids(self, kind: Kind) -> list[str]:
        return [id for id, file in self.files.items() if file.kind == kind]

    def lineage(self, id: str) -> list[RuleFile]:
        """The rule set's own file, then its parents."""
        line = [self._file(id, "ruleset")]
        while parent := line[-1].extends:
            child = line[-1]
            if any(file.id == parent for file in line) or len(line) > MAX_PARENTS:
                chain = " extends ".join([*(file.id for file in line), parent])
                raise FileError(
                    child.path, "extends", f"{chain}, with no shipped rule set in reach. Extend one."
                )
            line.append(self._parent_of(child, parent))
        return line

    def build(self, id: str, addons: Sequence[str] = ()) -> Built:
        """Each of the GM's files is checked as it is laid on, so that a fault is laid at the right door."""
        if (id, *addons) not in self._built:
            self._built[id, *addons] = self._with_addons(id, addons) if addons else self._plain(id)
        return self._built[id, *addons]

    def _plain(self, id: str) -> Built:
        file, *parents = self.lineage(id)
        if not file.is_shipped:
            return _laid_on(self.build(parents[0].id).data, file, {"id": id, "name": file.name})
        data: Data = {}
        for layer in (*reversed(parents), file, *self.shared):
            data = Merge(data, layer.body).rules
        data = {**data, "id": id, "name": file.name}
        return Built(RuleSet.model_validate(data), data, ())

    def _with_addons(self, id: str, addons: Sequence[str]) -> Built:
        base, addon = self.build(id, addons[:-1]), self._file(addons[-1], "addon")
        try:
            return _laid_on(base.data, addon, {"addons": tuple(addons)})
        except FileError as error:
            beneath = [file for each in (id, *addons[:-1]) if (file := self.own.get(each))]
            if addon.is_shipped and beneath:
                cause = f'the add-on "{addon.id}" does not fit these rules. {error.faults[0]}'
                raise FileError(beneath[-1].path, "", cause) from error
            raise

    def _file(self, id: str, kind: Kind) -> RuleFile:
        if id not in self.files:
            for path, error in self.unreadable.items():
                if id_of(path) == id or not path.suffix:
                    raise error.with_traceback(None)
            if id in self._paths:
                raise FileError(
                    self._paths[id], "", "it has gone. Put it back, or pick other rules in Set up."
                )
        if id not in self.ids(kind):
            what = "rule set" if kind == "ruleset" else "add-on"
            raise Refusal(f'There is no {what} "{id[:60]}". {suggestion(id, self.ids(kind))}')
        return self.files[id]

    def _parent_of(self, child: RuleFile, id: str) -> RuleFile:
        if child.is_shipped:
            return shipped_files()[id]
        try:
            return self._file(id, "ruleset")
        except FileError:
            raise
        except Refusal:
            others = [other for other in self.ids("ruleset") if other != child.id]
            raise FileError(
                child.path, "extends", f'there is no rule set "{id[:60]}". {suggestion(id, others)}'
            ) from None

    def _read(self, path: Path) -> None:
        id = id_of(path)
        try:
            if not id:
                raise FileError(path, "", "its name needs a letter or a digit. Rename it.")
            if id in self.files:
                owner = self.own[id].path.name if id in self.own else "a shipped file"
                raise FileError(
                    path, "", f'{owner} has the id "{id}" already. Rename it, say to my-{id}.toml.'
                )
            self.own[id] = read_rule_file(path)
        except FileError as error:
            self.unreadable[path] = error

    def _shared_tables(self, earlier: Iterable[RuleFile]) -> list[RuleFile]:
        """The files of tables for every campaign. One that has just broken stays as it was."""
        shared: list[RuleFile] = []
        for file in [file for file in self.own.values() if file.kind == "tables"]:
            try:
                others = [other for other in self.files.values() if other.kind != "tables"]
                check_shared_tables(file, [*others, *shared])
                shared.append(file)
            except FileError as error:
                self.unreadable[file.path] = error
                del self.own[file.id]
        taken = {id for file in shared for id in file.tables}
        return shared + [
            file for file in earlier if file.path in self.unreadable and taken.isdisjoint(file.tables)
        ]


def _laid_on(base: Data, file: RuleFile, names: Data) -> Built:
    merge = Merge(base, file.body)
    data = {**merge.rules, **names}
    refuse_any(file.path, merge.faults)
    try:
        rules = RuleSet.model_validate(data, by_name=False)
    except ValidationError as error:
        first, *others = faults_in(error, RuleSet, data)
        raise FileError(file.path, *first, others) from error
    refuse_any(file.path, [*dangling(rules), *table_faults(rules)])
    refuse_any(file.path, list(endless_loops(rules)))
    return Built(rules, data, merge.notes)
