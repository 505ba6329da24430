"""The rule files as they stood at one moment, and the rule sets that can be built from them."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path

from ..errors import Refusal
from ..rules.model import EMPTY
from ..rules.names import suggestion
from .files import FileError
from .layers import Layers, shipped_layers
from .memo import Memo, digest_of
from .mixing import Misfit, Mix, needed_first
from .rule_file import Kind, RuleFile, id_of, read_rule_file, rule_paths
from .shared_monsters import check_shared_monsters
from .shared_tables import by_seniority, check_shared_tables, refuse_ids_in_use, table_owners
from .shipped_files import shipped_file, shipped_paths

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
_HOMES_OF_RESERVED_TABLES = {
    "afflictions": "reason",
    "hit-location": "hit-locations",
    **dict.fromkeys(("death-and-dismemberment", "broken-bone", "severed-limb"), "death-and-dismemberment"),
}
_CALLED = {"ruleset": "rule set", "addon": "add-on"}


class Snapshot:
    """Given the one before it, it works out again only what the changed files bear on.

    With `drafts`, it is the folder as it would be with those files written, or with None deleted.
    """

    def __init__(
        self,
        rules_dir: Path | None,
        earlier: "Snapshot | None" = None,
        drafts: Mapping[Path, bytes | None] = EMPTY,
    ) -> None:
        self.own: dict[str, RuleFile] = {}
        self.unreadable: dict[Path, FileError] = {}
        self.memo: Memo = earlier.memo.copy() if earlier else Memo()
        try:
            paths = rule_paths(rules_dir) if rules_dir else []
        except FileError as error:
            paths, self.unreadable[error.path] = [], error
        paths = sorted(path for path in {*paths, *drafts} if drafts.get(path, b"") is not None)
        # The file that has each id, or had it last. It keeps the id for as long as it is there.
        self._paths: dict[str, Path] = dict(earlier._paths) if earlier else {}
        present = set(paths)
        for path in paths:
            if self._paths.get(id_of(path)) not in present:
                self._paths[id_of(path)] = path
            self._read(path, drafts.get(path))
        last_good = earlier.shared if earlier else ()
        self.shared: list[RuleFile] = [
            *self._shared_tables([file for file in last_good if file.kind == "tables"]),
            *self._shared_monsters([file for file in last_good if file.kind == "monsters"]),
        ]

    @cached_property
    def files(self) -> Mapping[str, RuleFile]:
        return {id: shipped_file(id) for id in shipped_paths()} | self.own

    def ids(self, kind: Kind) -> list[str]:
        return [file.id for file in self.listed(kind)]

    def listed(self, kind: Kind) -> list[RuleFile]:
        """The shipped ones first."""
        found = (self._found(id, kind) for id in dict.fromkeys((*shipped_paths(), *self.own)))
        return sorted(filter(None, found), key=lambda file: not file.is_shipped)

    def lineage(self, id: str) -> list[RuleFile]:
        """The rule set's own file, then its parents."""
        line = [self.file(id, "ruleset")]
        while parent := line[-1].extends:
            child = line[-1]
            if self._parent_of(child, parent) in line or len(line) > MAX_PARENTS:
                chain = " extends ".join([*(file.id for file in line), parent])
                raise FileError(
                    child.path, "extends", f"{chain}, with no shipped rule set in reach. Extend one."
                )
            line.append(self._parent_of(child, parent))
        return line

    def mix(self, id: str) -> Mix:
        """The files of a rule set, without building it."""
        files: list[RuleFile] = []
        for file in reversed(self.lineage(id)):
            addons = (
                shipped_file(each) if file.is_shipped else self.file(each, "addon") for each in file.addons
            )
            files += [*addons, file]
        return Mix(tuple(files))

    def build(self, id: str, addons: Sequence[str] = ()) -> Layers:
        """Each of the GM's files is checked as it is laid on, so that a fault is laid at the right door."""
        layers = self._rule_set(self.lineage(id))
        ids: tuple[str, ...] = ()
        for addon in needed_first([self.file(each, "addon") for each in addons]):
            ids += (addon.id,)
            layers = self.memo.get((id, *ids), (layers, addon), partial(_with_ticked, layers, addon))
        return layers

    def parent(self, id: str) -> Layers:
        """What a GM's rule set is laid over, with the add-ons that it lists."""
        file, *parents = self.lineage(id)
        return self._beneath(file, parents)

    def _beneath(self, file: RuleFile, parents: Sequence[RuleFile]) -> Layers:
        base = self._rule_set(parents)
        addons = [self._named_by(file, "addons", id, "addon") for id in file.addons]
        return self.memo.get((file.path, "beneath"), (base, addons), lambda: _with_listed(base, addons, file))

    def _rule_set(self, lineage: Sequence[RuleFile]) -> Layers:
        file, *parents = lineage
        key = (file.path, "rules")
        if file.is_shipped:
            return self.memo.get(key, self.shared, lambda: _shipped_with(file, self.shared))
        base = self._beneath(file, parents)
        return self.memo.get(key, (base, file), lambda: _own_over(base, file))

    def file(self, id: str, kind: Kind) -> RuleFile:
        if found := self._found(id, kind):
            return found
        if id not in self.own:
            for path, error in self.unreadable.items():
                if path == self._paths.get(id) or not path.suffix:
                    raise error.with_traceback(None)
            if id in self._paths:
                raise FileError(
                    self._paths[id], "", "it has gone. Put it back, or pick other rules in Set up."
                )
        raise Refusal(f'There is no {_CALLED[kind]} "{id[:60]}". {suggestion(id, self.ids(kind))}')

    def _found(self, id: str, kind: Kind) -> RuleFile | None:
        """A GM's file hides a shipped one of its own kind, and of any kind while it cannot be read."""
        if (own := self.own.get(id)) and own.kind == kind:
            return own
        is_hidden = not own and id in self._paths and id not in RESERVED_IDS
        if id in shipped_paths() and not is_hidden and shipped_file(id).kind == kind:
            return shipped_file(id)
        return None

    def _parent_of(self, child: RuleFile, id: str) -> RuleFile:
        is_own_namesake = id == child.id and id in shipped_paths() and shipped_file(id).kind == "ruleset"
        if child.is_shipped or is_own_namesake:
            return shipped_file(id)
        return self._named_by(child, "extends", id, "ruleset")

    def _named_by(self, file: RuleFile, key: str, id: str, kind: Kind) -> RuleFile:
        try:
            return self.file(id, kind)
        except FileError:
            raise
        except Refusal:
            others = [other for other in self.ids(kind) if other != file.id]
            cause = f'there is no {_CALLED[kind]} "{id[:60]}". {suggestion(id, others)}'
            raise FileError(file.path, key, cause) from None

    def _read(self, path: Path, draft: bytes | None) -> None:
        id = id_of(path)
        try:
            if not id:
                raise FileError(path, "", "its name needs a letter or a digit. Rename it.")
            if id in RESERVED_IDS or self._paths[id] != path:
                owner = "a shipped file" if id in RESERVED_IDS else self._paths[id].name
                raise FileError(
                    path, "", f'{owner} has the id "{id}" already. Rename it, say to my-{id}.toml.'
                )
            content = digest_of(path) if draft is None else draft
            self.own[id] = self.memo.get(path, content, lambda: read_rule_file(path, draft))
        except FileError as error:
            self.unreadable[path] = error

    def _shared_tables(self, earlier: Sequence[RuleFile]) -> list[RuleFile]:
        """The files of tables for every campaign. One that has just broken stays as it was."""
        last_good = {file.path: file for file in earlier}
        files = [file for file in self.own.values() if file.kind == "tables"]
        files += [file for file in earlier if file.path in self.unreadable]
        owners = {id: shipped_paths()[home] for id, home in _HOMES_OF_RESERVED_TABLES.items()}
        owners |= table_owners(file for file in self.own.values() if file.kind != "tables")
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

    def _shared_monsters(self, earlier: Sequence[RuleFile]) -> list[RuleFile]:
        """The same, for the files of monsters."""
        shared = []
        for file in [file for file in self.own.values() if file.kind == "monsters"]:
            try:
                self.memo.get((file.path, "monsters"), file, partial(check_shared_monsters, file))
                shared.append(file)
            except FileError as error:
                self.unreadable[file.path] = error
                del self.own[file.id]
        shared += [file for file in earlier if file.path in self.unreadable]
        return sorted(shared, key=lambda file: file.path)


def _shipped_with(file: RuleFile, shared: Sequence[RuleFile]) -> Layers:
    layers = shipped_layers(file.id)
    for each in shared:
        is_tables = each.kind == "tables"
        layers = layers.with_tables(each.tables) if is_tables else layers.with_monsters(each.body["monsters"])
    return layers.named(id=file.id, name=file.name)


def _with_listed(base: Layers, addons: Sequence[RuleFile], file: RuleFile) -> Layers:
    layers = base
    try:
        for addon in needed_first(addons):
            layers = _with_ticked(layers, addon)
    except Misfit as misfit:
        raise FileError(file.path, "addons", str(misfit)) from None
    return layers


def _own_over(base: Layers, file: RuleFile) -> Layers:
    return base.under(file).named(id=file.id, name=file.name).ticking(()).checked(file)


def _with_ticked(layers: Layers, addon: RuleFile) -> Layers:
    ticked = (*layers.mix.ticked, addon)
    if layers.mix.has(addon):
        return layers.ticking(ticked)
    layers.mix.refuse_misfit(addon)
    laid = layers.under(addon).ticking(ticked)
    own = [file for file in laid.mix.files if not file.is_shipped]
    try:
        return laid.checked(addon) if own else laid  # tests have checked what is shipped
    except FileError as error:
        if not addon.is_shipped:
            raise
        cause = f'the add-on "{addon.id}" does not fit these rules. {error.faults[0]}'
        raise FileError(own[-1].path, "", cause) from error
