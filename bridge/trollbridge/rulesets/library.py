"""Gives rule sets by id, and keeps the last good one of each while its files are being edited."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ..errors import Refusal
from ..rules import RuleSet
from ..rules.names import slug, title_of
from .folder import DEVICE_NAMES
from .offer import Offer, offer_of
from .reports import FileReport, reports_on
from .rule_file import id_of
from .snapshot import Snapshot


class Library:
    """Nothing is built until it is asked for."""

    def __init__(self, rules_dir: Path | None = None) -> None:
        self.rules_dir = rules_dir
        self._snapshot = Snapshot(rules_dir)
        self._in_force: dict[tuple[str, ...], RuleSet] = {}
        self._held_back: dict[tuple[str, ...], Refusal] = {}

    @property
    def snapshot(self) -> Snapshot:
        """The files as they were last read."""
        return self._snapshot

    def ids(self) -> list[str]:
        return self._snapshot.ids("ruleset")

    def addons(self) -> list[str]:
        return self._snapshot.ids("addon")

    def offer(self) -> Offer:
        return _offer_of(self._snapshot)

    def name_of(self, id: str) -> str:
        file = self._snapshot.files.get(id)
        return file.name if file else title_of(id)

    def lineage(self, id: str) -> list[str]:
        """The id, then those of the rule sets that it extends."""
        return [file.id for file in self._snapshot.lineage(slug(id))]

    def ids_in_use(self) -> set[str]:
        """Of files and of tables: what a new file must not be called."""
        files = self._snapshot.files
        tables = (id for file in (*files.values(), *self._snapshot.shared) for id in file.tables)
        return {*files, *tables, *map(id_of, self._snapshot.unreadable), *DEVICE_NAMES}

    def get(self, id: str, addons: Iterable[str] = ()) -> RuleSet:
        """Raises a Refusal, or a FileError if a file is at fault. It never gives other rules instead."""
        key = _key(id, *addons)
        if key not in self._in_force:
            self._in_force[key] = self._snapshot.build(key[0], key[1:]).rules
        return self._in_force[key]

    def held_back(self, id: str, addons: Iterable[str] = ()) -> Refusal | None:
        """Why `get` is giving the last good rules, if it is."""
        return self._held_back.get(_key(id, *addons))

    def report(self) -> list[FileReport]:
        """One for each file in the rules folder."""
        return reports_on(self._snapshot, thorough=True)

    def reload(self) -> None:
        self.adopt(Snapshot(self.rules_dir, self._snapshot))

    def look_again(self) -> Snapshot:
        """The folder as it is now, ready to adopt. It changes nothing, so any thread may call it."""
        snapshot = Snapshot(self.rules_dir, self._snapshot)
        for id, *addons in list(self._in_force):
            with suppress(Refusal):
                snapshot.build(id, addons)
        return snapshot

    def adopt(self, snapshot: Snapshot) -> None:
        """Rules that were given out, and can no longer be built, stay in force."""
        self._snapshot = snapshot
        self._held_back = {}
        for key, old in self._in_force.items():
            try:
                new = self._snapshot.build(key[0], key[1:]).rules
            except Refusal as error:
                self._held_back[key] = error
            else:
                self._in_force[key] = old if new.fingerprint == old.fingerprint else new


_offer_of = lru_cache(maxsize=1)(offer_of)  # it is asked for at every hello


@lru_cache(maxsize=64)  # it is asked at every click
def _key(id: str, *addons: str) -> tuple[str, ...]:
    return (slug(id), *dict.fromkeys(map(slug, addons)))
