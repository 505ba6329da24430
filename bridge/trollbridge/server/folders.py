"""Where the bridge keeps its files, and the lock that keeps a second bridge out of them."""

import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from ..campaign.files import StorageError, cannot_write

LOCK = "bridge.lock"
LINK = "console.link"
LINK_TRIES = 20  # a tenth of a second apart: after a double click, the first bridge is still starting

_LINK_FORM = re.compile(rb"http://127\.0\.0\.1:[0-9]+/#secret=[\w-]+")


class InUse(StorageError):
    pass


def default_data_dir() -> Path:
    return user_data_path("Trollbridge", appauthor=False)


def default_rules_dir(data_dir: Path) -> Path:
    return data_dir / "rules"


def lock(data_dir: Path) -> sqlite3.Connection:
    """Held until it is closed. SQLite's locks work on every system, and end with their process."""
    path = data_dir / LOCK
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size:
            path.write_bytes(b"")  # a bridge leaves it empty, and SQLite cannot lock a garbled one
        connection = sqlite3.connect(path, timeout=0, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise cannot_write(path, error) from error
    try:
        # The write is never committed. Without it, a read-only file would pass and lock nothing.
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE; PRAGMA user_version = 1;")
    except sqlite3.Error as error:
        connection.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InUse(
                f"Another bridge is already running on {data_dir}. Use that one, or close its window first."
            ) from None
        raise cannot_write(path, error) from error
    _forget_link(data_dir)  # that of a bridge that was killed
    return connection


@contextmanager
def leaving_link(data_dir: Path, link: str) -> Iterator[None]:
    """Keeps the console's link where a second start finds it. Only this user may read it."""
    with suppress(OSError):  # on a full disk, the bridge must still start and say so
        (data_dir / LINK).touch(mode=0o600)
        (data_dir / LINK).write_text(link, encoding="utf-8")
    try:
        yield
    finally:
        _forget_link(data_dir)


def running_link(data_dir: Path) -> str:
    """The console of the bridge that has the folder. Empty if it leaves none in time."""
    for _ in range(LINK_TRIES):
        with suppress(OSError):
            if link := _LINK_FORM.fullmatch((data_dir / LINK).read_bytes()):
                return link[0].decode()
        time.sleep(0.1)
    return ""


def _forget_link(data_dir: Path) -> None:
    with suppress(OSError):
        (data_dir / LINK).unlink()
