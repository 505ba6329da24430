"""Keeps what has been worked out from the rule files, so that a save costs only what it changed."""

from collections.abc import Callable, Hashable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from .files import MAX_FILE_BYTES, FileError

Outcome = TypeVar("Outcome")


class Memo:
    def __init__(self) -> None:
        self._known: dict[Hashable, tuple[object, Any]] = {}

    def copy(self) -> "Memo":
        copy = Memo()
        copy._known = self._known.copy()
        return copy

    def get(self, key: Hashable, inputs: object, work: Callable[[], Outcome]) -> Outcome:
        """What `work` gives or refuses. It is only done again once `inputs` differ."""
        if key not in self._known or self._known[key][0] != inputs:
            try:
                self._known[key] = (inputs, work())
            except FileError as error:
                self._known[key] = (inputs, error)
        outcome: Outcome = self._known[key][1]
        if isinstance(outcome, FileError):
            raise outcome.with_traceback(None)
        return outcome


def digest_of(path: Path) -> bytes:
    """Empty if it cannot be read."""
    try:
        with path.open("rb") as stream:
            return sha256(stream.read(MAX_FILE_BYTES + 1)).digest()
    except OSError:
        return b""
