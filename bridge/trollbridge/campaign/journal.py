"""One campaign's entries, in SQLite. Every write but a `note` has reached the disk by the time it returns."""

import math
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from pydantic import ValidationError

from ..rules import RuleSet
from ..rulesets.stored import stored_ruleset
from .entry import Entry
from .files import cannot_write, damaged, missing, set_aside, too_new
from .marks import mark_of

VERSION = 2  # rows of format 1 are upgraded as they are read
PAGE = 500  # entries read at a time

# Each query has an index that holds only the rows it wants, so a long journal is as quick as a new one.
OPEN = "state NOT IN ('done', 'undone')"
_MARKED = "mark IS NOT NULL AND state != 'undone'"
_UNDOABLE = "undoable AND state = 'done'"
_SELECT = "SELECT number, state, CAST(entry AS BLOB) FROM entries WHERE "
_SCHEMA = f"""
BEGIN;
CREATE TABLE entries (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL,
    mark TEXT,
    undoable INTEGER NOT NULL,
    entry TEXT NOT NULL
);
CREATE INDEX open ON entries (number) WHERE {OPEN};
CREATE INDEX marked ON entries (mark) WHERE {_MARKED};
CREATE INDEX undoable ON entries (number) WHERE {_UNDOABLE};
CREATE TABLE rulesets (fingerprint TEXT PRIMARY KEY, ruleset TEXT NOT NULL);
PRAGMA user_version = {VERSION};
COMMIT;
"""
# For branches.py. A release that knows nothing of these tables can still read the journal.
_BRANCHES = """
CREATE TABLE IF NOT EXISTS branches (
    id TEXT PRIMARY KEY,
    reached INTEGER NOT NULL DEFAULT 0,  -- the furthest bookmark that a save has held
    heir TEXT,  -- the branch that took its place; none has taken the live one's
    fork INTEGER,  -- the last entry that the two share
    alias TEXT  -- for a branch of a lost journal: the bookmark that stands for all of its own
);
CREATE TABLE IF NOT EXISTS shelf (branch, number, id, state, mark, undoable, entry);
"""
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}

Found = TypeVar("Found")
Write = tuple[str, Sequence[object]]  # a statement and its values


class Loss(NamedTuple):
    """Why a journal was begun afresh."""

    state: Literal["damaged", "missing"]
    aside: Path | None = None


class Journal:
    """Without a path, it lives in memory. A damaged file is set aside, and a new one takes its place.

    A visitor is any process but the bridge. It only reads, and leaves a damaged file where it is.
    `expected` says that the file was there before, so that its absence is a loss.
    """

    def __init__(self, path: Path | None = None, *, visitor: bool = False, expected: bool = False) -> None:
        if path and visitor and _is_missing(path):
            if expected:
                raise missing(path)
            path = None
        self.path = path
        self._visitor = visitor
        self._expected = expected
        self.loss: Loss | None = None  # not yet reported
        self.unreadable: set[int | str] = set()  # the numbers or ids of entries that a reader passed over
        self.postponed: list[Write] = []  # for the next `note` to take along
        self._connection: sqlite3.Connection | None = None
        self._rulesets: dict[str, RuleSet] = {}

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def settle(self) -> None:
        """To be called now and then, so that the file alone holds every result, however the bridge ends."""
        if not (self.path and self._connection):
            return
        with suppress(sqlite3.Error, OSError):  # the next write will meet the same fault, and tell of it
            if _is_missing(self.path):
                self.close()  # or results would go on into a file that has no name
            else:
                self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def save(self, *entries: Entry) -> None:
        """All or none of them."""
        rows = [row_of(entry) for entry in entries]
        self._write("REPLACE INTO entries (id, state, mark, undoable, entry) VALUES (?, ?, ?, ?, ?)", rows)

    def acknowledge(self, entry: Entry) -> None:
        rows = [("done", entry.id), *(("undone", undone) for undone in entry.undoes)]
        self.note(*[("UPDATE entries SET state = ? WHERE id = ?", row) for row in rows])

    def note(self, *writes: Write) -> None:
        """For what a `done` has shown. The wait for the disk is left to the next save or `settle`.

        Only a power cut can lose it, and the journal is then as if that `done` had never come.
        """
        writes, self.postponed = (*self.postponed, *writes), []

        def note(connection: sqlite3.Connection) -> None:
            connection.execute("PRAGMA synchronous = NORMAL")
            try:
                with connection:
                    for write in writes:
                        connection.execute(*write)
            finally:
                connection.execute("PRAGMA synchronous = FULL")

        if writes:
            self.use(note)

    def has(self, id: str) -> bool:
        return self._exists("SELECT 1 FROM entries WHERE id = ?", id)

    def marked(self, mark: str) -> Entry | None:
        return next(iter(self._select(f"mark = ? AND {_MARKED}", mark).values()), None)

    def get(self, id: str) -> Entry | None:
        return next(iter(self._select("id = ?", id).values()), None)

    def open_entries(self) -> list[Entry]:
        return sorted(self._select(f"{OPEN} ORDER BY number").values(), key=lambda entry: entry.at)

    def last_undoable(self) -> Entry | None:
        return next(iter(self._select(f"{_UNDOABLE} ORDER BY number DESC LIMIT 1").values()), None)

    def has_undoable_after(self, id: str) -> bool:
        """By the order of writing, since the clock may have been set back."""
        number = "SELECT number FROM entries WHERE id = ?"
        return self._exists(f"SELECT 1 FROM entries WHERE {_UNDOABLE} AND number > ({number})", id)

    def __iter__(self) -> Iterator[Entry]:
        """Like `pages_back`, it passes over an entry that cannot be read, and notes it in `unreadable`."""
        number = 0
        while page := self._page("number > ? ORDER BY number LIMIT ?", number, PAGE):
            yield from filter(None, page.values())
            number = max(page)

    def pages_back(self, size: int) -> Iterator[list[Entry]]:
        """The newest page first, and in each the oldest entry first."""
        number = math.inf
        while page := self._page("number < ? ORDER BY number DESC LIMIT ?", number, size):
            yield list(filter(None, page.values()))[::-1]
            number = min(page)

    def keep_ruleset(self, ruleset: RuleSet) -> None:
        """So that a question is answered under the rules by which it was asked."""
        if ruleset.fingerprint not in self._rulesets:
            row = (ruleset.fingerprint, ruleset.model_dump_json(by_alias=True))
            self._write("INSERT OR IGNORE INTO rulesets VALUES (?, ?)", [row])
            self._rulesets = {ruleset.fingerprint: ruleset}

    def ruleset(self, fingerprint: str) -> RuleSet | None:
        """None if it was not kept, or was kept by a release whose rule sets this one cannot read."""
        if fingerprint in self._rulesets:
            return self._rulesets[fingerprint]
        query = "SELECT ruleset FROM rulesets WHERE fingerprint = ?"
        row = self.use(lambda connection: connection.execute(query, (fingerprint,)).fetchone())
        try:
            return stored_ruleset(row[0]) if row else None
        except ValueError:
            return None

    def check(self) -> None:
        """Reads the whole file, in search of damage."""
        (verdict,) = self.use(lambda connection: connection.execute("PRAGMA quick_check(1)").fetchone())
        if self.path and verdict != "ok":
            raise damaged(self.path)

    def _exists(self, query: str, value: str) -> bool:
        return self.use(lambda connection: connection.execute(query, (value,)).fetchone() is not None)

    def _select(self, where: str, *values: object) -> dict[int, Entry]:
        def select(connection: sqlite3.Connection) -> dict[int, Entry]:
            return {number: _entry(*row) for number, *row in connection.execute(_SELECT + where, values)}

        return self.use(select)

    def _page(self, where: str, *values: object) -> dict[int, Entry | None]:
        page: dict[int, Entry | None] = {}
        for number, *row in self.use(
            lambda connection: connection.execute(_SELECT + where, values).fetchall()
        ):
            try:
                page[number] = _entry(*row)
            except ValidationError:
                page[number] = None
                self.unreadable.add(number)
        return page

    def _write(self, statement: str, rows: Sequence[Sequence[object]]) -> None:
        def write(connection: sqlite3.Connection) -> None:
            with connection:
                connection.executemany(statement, rows)

        self.use(write)

    def use(self, job: Callable[[sqlite3.Connection], Found]) -> Found:
        try:
            try:
                return job(self._connection or self._connect())
            except (sqlite3.DatabaseError, ValidationError) as error:
                if not (self.path and _is_damage(error)):
                    raise
                if self._visitor:
                    raise damaged(self.path) from error
                self.close()
                self.loss = Loss("damaged", set_aside(self.path))
                return job(self._connect())
        except (sqlite3.DatabaseError, OSError) as error:
            raise cannot_write(self.path or Path(), error) from error

    def _connect(self) -> sqlite3.Connection:
        # The bridge is made in one thread and may be served in another, but never in two at once.
        connection = sqlite3.connect(self.path or ":memory:", timeout=1, check_same_thread=False)
        try:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise too_new(self.path or Path())
            connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
            if not version:
                connection.executescript(_SCHEMA)
                self._rulesets = {}
                self.loss = self.loss or (Loss("missing") if self._expected else None)
            if not self._visitor:
                connection.executescript(_BRANCHES)
                if version < VERSION:  # so that an older release does not take new rows for damage
                    connection.execute(f"PRAGMA user_version = {VERSION}")
        except BaseException:
            connection.close()
            raise
        self._connection, self._expected = connection, self.path is not None
        return connection


def _entry(state: str, text: bytes) -> Entry:
    return Entry.model_validate_json(text).but(state=state)


def _is_missing(path: Path) -> bool:
    return not (path.exists() and path.stat().st_size)


def row_of(entry: Entry) -> tuple[object, ...]:
    mark = mark_of(entry.click) if entry.is_result else None
    text = entry.model_dump_json(exclude_defaults=True, exclude={"state"}, by_alias=True)
    return entry.id, entry.state, mark, entry.undoable and not entry.quiet, text


def _is_damage(error: Exception) -> bool:
    if isinstance(error, ValidationError):
        return True
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE
