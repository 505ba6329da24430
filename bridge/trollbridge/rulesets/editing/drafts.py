"""Turns what the GM wants of an entry into the new text of files, and checks it. Nothing is written here."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ...errors import Refusal
from ...rules import RuleSet
from ...rules.names import slug, title_of
from ...rules.schema.tables import Table
from ..files import FileError, read_toml
from ..folder import SCHEMA_LINE
from ..merging import Data, Merge
from ..places import MOMENTS_OF, Place
from ..rule_file import FORMAT, RuleFile, id_of, read_rule_file
from ..snapshot import Snapshot
from .entries import HEADING, Entry, at, free_id, with_value
from .forms import model_of
from .history import Change, content_of
from .patches import patched, whole

FIRST_NAME = "My house rules"
_NEW_FILE = f"{SCHEMA_LINE}\n# Made in the console. You may edit it by hand too: your comments are kept.\n"


@dataclass
class Draft:
    """The files as they would be. `ruleset` and `addons` are the rules that would then have the entry."""

    entry: Entry
    rules_dir: Path
    ruleset: str
    addons: tuple[str, ...]
    path: tuple[str, ...]
    before: dict[Path, bytes | None] = field(default_factory=dict)
    after: dict[Path, bytes | None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what else saving does

    @classmethod
    def of(cls, entry: Entry, rules_dir: Path) -> "Draft":
        return cls(entry, rules_dir, entry.chosen.id, entry.addons, entry.path)

    @property
    def makes_rules(self) -> bool:
        """It starts a rule set that the GM has not named in its form."""
        return self.entry.section != HEADING and None in self.before.values()

    def change(self, title: str) -> Change:
        return Change(title, self.before, self.after)

    def rules(self) -> RuleSet:
        """Raises a FileError with every fault."""
        snapshot = Snapshot(self.rules_dir, self.entry.snapshot, self.after)
        for path in self.after.keys() & snapshot.unreadable:
            raise snapshot.unreadable[path]
        return snapshot.build(self.ruleset, self.addons).rules

    def put(self, wanted: Data, takes: Mapping[Place, bool], rules_name: str) -> None:
        """`takes` says whether it is to take each place that it newly fires in."""
        if self.entry.section == HEADING:
            self._put_heading(wanted)
        else:
            self._put_entry(wanted, takes, rules_name)

    def _put_entry(self, wanted: Data, takes: Mapping[Place, bool], rules_name: str) -> None:
        entry = self.entry
        if entry.is_new:
            wanted = dict(sorted(wanted.items(), key=lambda pair: pair[0] != "name"))
            self.path = (entry.section, free_id(str(wanted.get("name", "")), _ids_in_use(entry)))
        if isinstance(rows := wanted.get("rows"), dict):  # a browser puts the plain numbers first
            wanted = {**wanted, "rows": dict(sorted(rows.items(), key=lambda row: _first_number(row[0])))}
        home = entry.home
        is_moving = home is not None and home.kind == "tables" and not _is_text(wanted)
        if is_moving:
            home = None if entry.chosen.is_shipped else entry.chosen
        path, data = self._opened(home, rules_name)
        data = self._with_places(data, wanted, takes)
        if is_moving:
            self._move(path, with_value(data, self.path, wanted))
        else:
            self._write_entry(home, path, data, wanted)

    def remove(self, *, keep_original: bool) -> None:
        """Something that the rules beneath have is switched off, unless it is to be as they have it."""
        entry = self.entry
        path, data = self._opened(entry.home, FIRST_NAME)
        is_switched_off = entry.has_original and not keep_original
        had = at(entry.layers.data, self.path) or {}
        data = _without_idle_places(with_value(data, self.path, False if is_switched_off else None), had)
        self._write(path, None if data.get("kind") == "tables" and "tables" not in data else data)

    def _put_heading(self, wanted: Data) -> None:
        entry, keys = self.entry, ("name", "text", "extends", "addons", "replaces")
        if entry.home:
            path, data = entry.home.path, self._read(entry.home.path)
        else:
            path, data = self._new_path(str(wanted.get("name", ""))), {"format": FORMAT}
            self.addons = ()
        for key in keys:
            if entry.is_new or wanted.get(key) != entry.shown.get(key):
                data = with_value(data, [key], wanted.get(key))
        self.ruleset = id_of(path)
        self._write(path, data)

    def _opened(self, home: RuleFile | None, rules_name: str) -> tuple[Path, Data]:
        """The file to write in. Ticked add-ons join a rule set, since its changes must lie over them."""
        entry = self.entry
        if home and home.kind != "ruleset":
            return home.path, self._read(home.path)
        if home:
            path, data = home.path, self._read(home.path)
        else:
            name = rules_name if slug(rules_name) else FIRST_NAME
            path = self._new_path(name)
            name = name if id_of(path) == slug(name)[:40].strip("-") else title_of(id_of(path))
            data = {"format": FORMAT, "name": name, "extends": entry.chosen.id}
        had = home.addons if home else ()
        if joining := [id for id in entry.addons if id not in had]:
            data = {**data, "addons": [*had, *joining]}
            names = ", ".join(entry.snapshot.file(id, "addon").name for id in joining)
            self.notes.append(f"The ticked add-ons become part of these rules: {names}.")
        self.ruleset, self.addons = id_of(path), ()
        return path, data

    def _new_path(self, name: str) -> Path:
        snapshot = self.entry.snapshot
        path = self.rules_dir / f"{free_id(name, [*snapshot.files, *map(id_of, snapshot.unreadable)])}.toml"
        self.before[path] = None
        return path

    def _with_places(self, data: Data, wanted: Data, takes: Mapping[Place, bool]) -> Data:
        """`replaces` silences only the rules beneath, so the file's own rival tables are silenced here."""
        for place in places_gained(self.entry.shown, wanted):
            if not takes.get(place):
                continue
            if place not in (taken := _listed(data.get("replaces"))):
                data = {**data, "replaces": [*taken, place] if taken else place}
            for id, table in data.get("tables", {}).items():
                if ("tables", id) != self.path and _fires(table, place):
                    left = [moment for moment in _listed(table["on"]) if moment not in MOMENTS_OF[place]]
                    data = with_value(data, ("tables", id, "on"), left)
                    self.notes.append(f"{table.get('name', title_of(id))} will no longer roll then.")
        return data

    def _write_entry(self, home: RuleFile | None, path: Path, data: Data, wanted: Data) -> None:
        """As little as will do, or else the whole entry. Each is merged, to see that it comes out right."""
        entry, model = self.entry, model_of(self.entry.section)
        is_rule_set = home is not None and home.kind == "ruleset"
        joining = [file for file in entry.layers.mix.files if is_rule_set and file.id in entry.addons]
        layers = entry.beneath(home, [file for file in joining if home and file.id not in home.addons])
        beneath = at(layers.data, self.path)
        meant = Merge({}, with_value({}, self.path, wanted))
        if meant.faults:
            raise FileError(path, *meant.faults[0], meant.faults[1:])
        shown = None if entry.is_new else entry.shown
        for own in _ways(at(data, self.path), beneath, shown, wanted, model):
            self._write(path, _without_idle_places(with_value(data, self.path, own), entry.shown))
            laid = layers.under(read_rule_file(path, self.after[path]))
            if not laid.faults and at(laid.data, self.path) == at(meant.rules, self.path):
                return
        self.rules()  # a mistake is the likelier cause
        raise Refusal(f"Another part of {path.name} overrules this change. Make it in a text editor.")

    def _move(self, path: Path, data: Data) -> None:
        """A table for every campaign can only be text, so one that does more moves into a rule set."""
        old = self.entry.home
        assert old
        rest = with_value(self._read(old.path), self.path, None)
        self._write(old.path, rest if "tables" in rest else None)
        self._write(path, data)
        if "tables" not in rest and (comments := _comments_in(self._text(old.path))):
            line_end = "\r\n" if "\r\n" in self._text(path) else "\n"
            self.after[path] = (self.after[path] or b"") + line_end.join(["", *comments, ""]).encode()
        self.notes.append("The table moves into these rules. Campaigns that play others will not have it.")

    def _read(self, path: Path) -> dict[str, Any]:
        """It must be as it was when the entry was looked up."""
        content = self.before[path] = content_of(path)
        known = self.entry.snapshot.own.get(id_of(path))
        if content is None or not known or read_rule_file(path, content).body != known.body:
            raise Refusal(f"{path.name} has a mistake, or is being changed. Look at it, and try again.")
        return read_toml(path, content)

    def _text(self, path: Path) -> str:
        content = self.before[path]
        return _NEW_FILE if content is None else content.decode()

    def _write(self, path: Path, data: Data | None) -> None:
        from .toml_text import rewritten  # tomlkit is slow to import, and only the editor needs it

        self.after[path] = None if data is None else rewritten(self._text(path), data).encode()


def places_gained(shown: Data, wanted: Data) -> list[Place]:
    return [place for place in MOMENTS_OF if _fires(wanted, place) and not _fires(shown, place)]


def _ways(own: Any, beneath: Any, shown: Data | None, wanted: Data, model: type) -> Iterator[Any]:
    patch = patched(own, beneath, shown, wanted, model)
    yield patch
    rows = {"rows": whole(wanted["rows"], Mapping[str, Any])} if beneath and "rows" in wanted else {}
    yield {**(patch or {}), **rows}
    yield wanted if beneath is None else whole(wanted, model)


def _without_idle_places(data: Data, had: Data) -> Data:
    """When the last rule to fill a place leaves it, what was there before comes back."""
    triggers = [each for section in ("tables", "features") for each in data.get(section, {}).values()]
    taken = _listed(data.get("replaces"))
    left = [
        place
        for place in taken
        if place not in MOMENTS_OF or not _fires(had, place) or any(_fires(each, place) for each in triggers)
    ]
    return data if left == taken else with_value(data, ["replaces"], left or None)


def _fires(trigger: object, place: Place) -> bool:
    return any(moment in _listed(at(trigger, ["on"])) for moment in MOMENTS_OF[place])


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _comments_in(text: str) -> list[str]:
    """Those on lines of their own, from the first heading on."""
    return re.findall(r"^#.*?(?=\r?$)", text.partition("\n[")[2], re.MULTILINE)


def _first_number(numbers: str) -> int:
    found = re.match(r"-?[0-9]{1,9}", numbers)
    return int(found[0]) if found else 0


def _is_text(table: Data) -> bool:
    try:
        return Table.model_validate(table).is_text
    except ValidationError:  # the rule set's checks will say why
        return False


def _ids_in_use(entry: Entry) -> set[str]:
    """No two files may make a table of one id, and an entry that is switched off keeps its id."""
    tables = (id for file in entry.snapshot.files.values() for id in file.tables if entry.section == "tables")
    own = entry.home.body.get(entry.section, {}) if entry.home else {}
    return {*tables, *own, *entry.layers.data.get(entry.section, {})}
