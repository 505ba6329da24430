"""Winds a journal back to where a save was made, and keeps what came after.

A save carries a bookmark into its journal. When an older one is loaded, the entries since then are shelved
and the journal goes on under a new branch. They are kept because that "older save" may be one of two copies,
which look alike until the other comes back for its own.
"""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from sqlite3 import Connection
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from .click import Message, Name
from .entry import Entry
from .files import StorageError
from .journal import OPEN, Journal, row_of

_COLUMNS = "number, id, state, mark, undoable, entry"
_UNDONE_SINCE = (
    "SELECT value FROM entries, json_each(entry, '$.undoes') WHERE number > :number AND json_valid(entry)"
)
# First the live branch and the latest entry's number, then each entry that is open.
_NOW = f"""
SELECT 0, (SELECT id FROM branches WHERE heir IS NULL), (SELECT max(number) FROM entries)
UNION ALL SELECT number, id, state FROM entries WHERE {OPEN}
"""
_UNDECIDED = ("queued", "waiting", "asking")


class Bookmark(Message):
    branch: Name = ""
    number: Annotated[int, Field(ge=0, lt=2**62)] = 0  # of the latest entry
    undecided: tuple[str, ...] = ()  # the clicks that were yet to run, or stood at a question
    unfinished: tuple[str, ...] = ()  # the results that were yet to be acknowledged


class Place(NamedTuple):
    """Where a bookmark falls in a journal."""

    standing: Literal["latest", "older", "shelved", "unknown"]
    bookmark: Bookmark  # in this journal's own terms


class Branches:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def bookmark(self) -> Bookmark:
        """For a save that is made now."""
        rows = self._journal.use(lambda database: database.execute(_NOW).fetchall())
        (_, branch, latest), *open_ = sorted(rows)
        return Bookmark(
            branch=branch or self._journal.use(_live)[0],
            number=latest or 0,
            undecided=tuple([id for _, id, state in open_ if state in _UNDECIDED]),
            unfinished=tuple([id for _, id, state in open_ if state not in _UNDECIDED]),
        )

    @contextmanager
    def reaching(self, bookmark: Bookmark) -> Iterator[None]:
        """Notes that the save holds this bookmark, in the same write as the block's acknowledgement."""
        note = "UPDATE branches SET reached = ?1 WHERE id = ?2 AND heir IS NULL AND reached < ?1"
        self._journal.postponed.append((note, (bookmark.number, bookmark.branch)))
        try:
            yield
        finally:
            # The tokens have changed by now, so this must not fail the click. The next result notes more.
            with suppress(StorageError):
                self._journal.note()

    def place_of(self, bookmark: Bookmark) -> Place:
        query = "SELECT id, heir, fork, reached, alias FROM branches"
        rows = self._journal.use(lambda database: database.execute(query).fetchall())
        branches = {id: row for id, *row in rows}
        while row := branches.get(bookmark.branch):
            heir, fork, reached, alias = row
            if alias:
                bookmark = Bookmark.model_validate_json(alias)
            elif heir is None:
                return Place("older" if bookmark.number < reached else "latest", bookmark)
            elif bookmark.number > fork:
                return Place("shelved", bookmark)
            else:
                bookmark = bookmark.but(branch=heir)
        return Place("unknown", bookmark)

    @property
    def is_unclaimed(self) -> bool:
        """No save has yet kept a bookmark of this journal."""
        return not self._journal.use(_live)[1]

    def adopt(self, unknown: Bookmark) -> None:
        """A save whose own journal is lost takes this one up from where it stands."""
        now = self.bookmark()

        def adopt(database: Connection) -> None:
            with database:
                row = (unknown.branch, now.branch, now.model_dump_json())
                database.execute("INSERT INTO branches (id, heir, alias) VALUES (?, ?, ?)", row)

        self._journal.use(adopt)

    def rewind(self, bookmark: Bookmark) -> int:
        """Puts the journal as it was at an older bookmark. Gives how many results that sets aside."""
        entries = map(self._journal.get, (*bookmark.unfinished, *bookmark.undecided))
        reopened = sorted(filter(None, entries), key=lambda entry: entry.at)

        def rewind(database: Connection) -> int:
            fork = {"branch": _live(database)[0], "heir": _new_id(), "number": bookmark.number}
            with database:
                database.execute(
                    f"INSERT INTO shelf SELECT :branch, {_COLUMNS} FROM entries WHERE number > :number "
                    f"OR {OPEN} OR id IN ({_UNDONE_SINCE})",
                    fork,
                )
                count = "SELECT count(*) FROM entries WHERE number > :number AND undoable AND state = 'done'"
                (results,) = database.execute(count, fork).fetchone()
                _cut(database, bookmark.number)
                database.executemany(
                    f"INSERT OR IGNORE INTO entries ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)",
                    [
                        (number, *row_of(_as_it_was(entry, bookmark)))
                        for number, entry in enumerate(reopened, bookmark.number + 1)
                    ],
                )
                database.execute("UPDATE branches SET heir = :heir, fork = :number WHERE id = :branch", fork)
                database.execute("INSERT INTO branches (id, reached) VALUES (:heir, :number)", fork)
            return int(results)

        return self._journal.use(rewind)

    def copy(self, to: Journal, bookmark: Bookmark) -> None:
        """Makes `to` a copy of this journal, in which the bookmark's branch is the live one."""

        def take_up(database: Connection) -> None:
            with database:
                _take_up(database, bookmark.branch)

        with closing(to):
            self._journal.use(lambda source: to.use(source.backup))
            to.use(take_up)


def _new_id() -> str:
    return secrets.token_hex(6)


def _live(database: Connection) -> tuple[str, int]:
    """The branch that is being played, and the furthest bookmark that a save is known to hold."""
    if row := database.execute("SELECT id, reached FROM branches WHERE heir IS NULL").fetchone():
        return row[0], row[1]
    with database:
        database.execute("INSERT INTO branches (id) VALUES (?)", (_new_id(),))
    return _live(database)


def _cut(database: Connection, number: int) -> None:
    database.execute(
        f"UPDATE entries SET state = 'done' WHERE state = 'undone' AND id IN ({_UNDONE_SINCE})",
        {"number": number},
    )
    database.execute("DELETE FROM entries WHERE number > ?", (number,))


def _take_up(database: Connection, branch: str) -> None:
    """Each shelved branch holds what its heir cut away, so they are put back from the newest."""
    query = (
        "WITH RECURSIVE line AS (SELECT *, 0 AS age FROM branches WHERE id = ? UNION ALL "
        "SELECT branches.*, age + 1 FROM branches JOIN line ON branches.id = line.heir) "
        "SELECT id, heir, fork FROM line WHERE heir IS NOT NULL ORDER BY age DESC"
    )
    for id, heir, fork in database.execute(query, (branch,)).fetchall():
        _cut(database, fork)
        database.execute(
            f"REPLACE INTO entries ({_COLUMNS}) SELECT {_COLUMNS} FROM shelf WHERE branch = ?", (id,)
        )
        database.execute("DELETE FROM shelf WHERE branch = ?", (id,))
        database.execute("DELETE FROM branches WHERE id = ?", (heir,))
        database.execute("UPDATE branches SET heir = NULL WHERE id = ?", (id,))


def _as_it_was(entry: Entry, bookmark: Bookmark) -> Entry:
    """A click keeps its dice, and asks its questions anew."""
    if entry.id in bookmark.unfinished and entry.is_result:
        return entry.but(state="sent", question=None)
    return entry.undecided().but(question=None, answers={})
