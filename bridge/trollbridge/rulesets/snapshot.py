"""The rule files as they stood at one moment, and the rule sets that can be built from them."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from ..errors import Refusal
from ..rules import RuleSet
from ..rules.model import EMPTY
from ..rules.names import suggestion
from .checking import checked
from .files import Fault, FileError, refuse_any
from .memo import Memo, digest_of
from .merging import Data, Merge
from .rule_file import SHIPPED, Kind, RuleFile, glance_at_shipped, id_of, read_rule_file, rule_paths
from .shared_tables import by_seniority, check_shared_tables, refuse_ids_in_use, table_owners
from .upgrading import upgraded, without_newer_namesakes

MAX_PARENTS = 20
# A GM's file may bear the id of any that was shipped later than these, and then takes its place.
RESERVED_IDS = (
    "common",
    "trollsmyth",
    "trollsmyth-scifi",
    "trollsmyth-5e",
    "bastards-blade",
    "reason",
    "flaws",
)


class Built(NamedTuple):
    rules: RuleSet
    data: Data
    notes: Sequence[Fault]  # about the last file that was laid on
    shipped: Data = EMPTY  # the data without the GM's own files


@cache
def shipped_files() -> Mapping[str, RuleFile]:
    return {file.id: file for file in map(glance_at_shipped, rule_paths(SHIPPED))}


@cache
def shipped_data(id: str) -> Data:
    """A shipped file, laid over those that it extends."""
    file = shipped_files()[id]
    return Merge(shipped_data(file.extends) if file.extends else {}, file.body).rules


def shipped_ability_ids() -> list[str]:
    return [id for file in shipped_files().values() for id in file.body.get("abilities", ())]


class Snapshot:
    """Given the one before it, it works out again only what the changed files bear on."""

    def __init__(self, rules_dir: Path | None, earlier: "Snapshot | None" = None) -> None:
        self.own: dict[str, RuleFile] = {}
        self.unreadable: dict[Path, FileError] = {}
        self.memo: Memo = earlier.memo.copy() if earlier else Memo()
        try:
            paths = rule_paths(rules_dir) if rules_dir else []
        except FileError as error:
            paths, self.unreadable[error.path] = [], error
        # The file that has each id, or had it last. It keeps the id for as long as it is there.
        self._paths: dict[str, Path] = dict(earlier._paths) if earlier else {}
        present = set(paths)
        for path in paths:
            if self._paths.get(id_of(path)) not in present:
                self._paths[id_of(path)] = path
            self._read(path)
        self.shared: list[RuleFile] = self._shared_tables(earlier.shared if earlier else ())

    @property
    def files(self) -> Mapping[str, RuleFile]:
        shipped = {
            id: file for id, file in shipped_files().items() if id in RESERVED_IDS or id not in self._paths
        }
        return shipped | self.own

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
        return self._with_addons(id, addons) if addons else self._plain(id)

    def _plain(self, id: str) -> Built:
        file, *parents = self.lineage(id)
        names = {"id": id, "name": file.name}
        if not file.is_shipped:
            base = self.build(parents[0].id)
            return self.memo.get(id, (base, file), lambda: self._laid_on(base, file, names))
        layers = (*reversed(parents), file, *self.shared)
        return self.memo.get(id, layers, lambda: _merged(layers, names))

    def _with_addons(self, id: str, addons: Sequence[str]) -> Built:
        base, addon = self.build(id, addons[:-1]), self._file(addons[-1], "addon")
        try:
            names = {"addons": tuple(addons)}
            return self.memo.get((id, *addons), (base, addon), lambda: self._laid_on(base, addon, names))
        except FileError as error:
            beneath = [file for each in (id, *addons[:-1]) if (file := self.own.get(each))]
            if addon.is_shipped and beneath:
                cause = f'the add-on "{addon.id}" does not fit these rules. {error.faults[0]}'
                raise FileError(beneath[-1].path, "", cause) from error
            raise

    def _laid_on(self, base: Built, file: RuleFile, names: Data) -> Built:
        data, body = base.data, file.body
        if file.is_shipped:
            return _checked(Merge(data, body), file, names)._replace(shipped=Merge(base.shipped, body).rules)
        if file.format == 1:
            data = without_newer_namesakes(data, body, base.shipped)
        return _checked(Merge(*upgraded(body, data, shipped_data)), file, names)._replace(
            shipped=base.shipped
        )

    def _file(self, id: str, kind: Kind) -> RuleFile:
        if id not in self.files:
            for path, error in self.unreadable.items():
                if path == self._paths.get(id) or not path.suffix:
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
            if id in RESERVED_IDS or self._paths[id] != path:
                owner = "a shipped file" if id in RESERVED_IDS else self._paths[id].name
                raise FileError(
                    path, "", f'{owner} has the id "{id}" already. Rename it, say to my-{id}.toml.'
                )
            self.own[id] = self.memo.get(path, digest_of(path), lambda: read_rule_file(path))
        except FileError as error:
            self.unreadable[path] = error

    def _shared_tables(self, earlier: Sequence[RuleFile]) -> list[RuleFile]:
        """The files of tables for every campaign. One that has just broken stays as it was."""
        last_good = {file.path: file for file in earlier}
        files = [file for file in self.own.values() if file.kind == "tables"]
        files += [file for file in earlier if file.path in self.unreadable]
        # Shipped files are only read in full when there is need.
        owners = table_owners(file for file in self.files.values() if files and file.kind != "tables")
        shared: list[RuleFile] = []
        for file in by_seniority(files, last_good):
            try:
                self.memo.get((file.path, "tables"), file, partial(check_shared_tables, file))
                refuse_ids_in_use(file, owners)
                shared.append(file)
            except FileError as error:
                self.unreadable.setdefault(file.path, error)
                self.own.pop(file.id, None)
                if (old := last_good.get(file.path)) and not table_owners(shared).keys() & old.tables:
                    shared.append(old)
            owners |= table_owners(shared[-1:])
        return sorted(shared, key=lambda file: file.path)


def _merged(layers: Sequence[RuleFile], names: Data) -> Built:
    data: Data = {}
    shipped = data
    for layer in layers:
        data = Merge(data, layer.body).rules
        shipped = data if layer.is_shipped else shipped
    data = {**data, **names}
    return Built(RuleSet.model_validate(data), data, (), shipped)


def _checked(merge: Merge, file: RuleFile, names: Data) -> Built:
    data = {**merge.rules, **names}
    rules, faults = checked(data, merge.base, [*file.unknown_keys, *merge.faults])
    refuse_any(file.path, faults)
    assert rules is not None
    return Built(rules, data, merge.notes)
