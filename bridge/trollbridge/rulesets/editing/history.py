"""Writes the editor's changes, and keeps what each replaced so that it can be undone."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...errors import Refusal
from ..files import MAX_FILE_BYTES, FileError
from ..folder import prepare

FOLDER = ".history"
KEPT = 50  # changes
_UNDONE = "Took back: "

Contents = Mapping[Path, bytes | None]
"""Of files, where None is for one that is not there."""


class Change(NamedTuple):
    title: str
    before: Contents
    after: Contents

    def reversed(self) -> "Change":
        title = self.title.removeprefix(_UNDONE) if self.title.startswith(_UNDONE) else _UNDONE + self.title
        return Change(title, self.after, self.before)


def content_of(path: Path) -> bytes | None:
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise FileError(path, "", f"it cannot be read ({error.strerror}).") from error
    if len(content) > MAX_FILE_BYTES:
        raise FileError(path, "", "it is too large to change here. Use your file manager.")
    return content


class History:
    """Each change is a numbered file, in a hidden folder among the rules."""

    def __init__(self, rules_dir: Path) -> None:
        self._rules_dir = rules_dir
        self._folder = rules_dir / FOLDER

    def numbers(self) -> list[int]:
        """The latest first."""
        stems = (path.stem for path in self._folder.glob("*.json"))
        return sorted((int(stem) for stem in stems if stem.isdecimal()), reverse=True)

    def get(self, number: int) -> Change:
        try:
            kept = json.loads(self._path(number).read_bytes())
            return Change(kept["title"], self._contents(kept["before"]), self._contents(kept["after"]))
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            raise Refusal("That change is no longer kept, so it cannot be undone.") from None

    def undoable(self) -> dict[int, Change]:
        """The changes whose files are still as they left them, the latest first."""
        changes = {}
        for number in self.numbers():
            with suppress(Refusal):
                change = self.get(number)
                _refuse_if_changed(change.after)
                changes[number] = change
        return changes

    def make(self, change: Change) -> None:
        """The way back is written first. If a file cannot be written, the others are put back."""
        prepare(self._rules_dir)
        _refuse_if_changed(change.before)
        number = self.note(change)
        done = []
        try:
            # What is moved is written to its new file before it leaves the old.
            for path, content in sorted(change.after.items(), key=lambda each: each[1] is None):
                _write(path, content)
                done.append(path)
        except FileError:
            for path in done:
                _write(path, change.before[path])
            self.forget(number)
            raise

    def note(self, change: Change) -> int:
        numbers = self.numbers()
        number = max(numbers, default=0) + 1
        kept = {
            "format": 1,
            "title": change.title,
            "before": _texts(change.before),
            "after": _texts(change.after),
        }
        _write(self._path(number), json.dumps(kept, indent=1).encode())
        for old in numbers[KEPT - 1 :]:
            self.forget(old)
        return number

    def forget(self, number: int) -> None:
        _write(self._path(number), None)

    def _path(self, number: int) -> Path:
        return self._folder / f"{number}.json"

    def _contents(self, texts: Mapping[str, str | None]) -> Contents:
        return {
            self._rules_dir / Path(name).name: None if text is None else text.encode(errors="surrogateescape")
            for name, text in texts.items()
        }


def _texts(contents: Contents) -> dict[str, str | None]:
    return {
        path.name: None if content is None else content.decode(errors="surrogateescape")
        for path, content in contents.items()
    }


def _refuse_if_changed(expected: Contents) -> None:
    for path, content in expected.items():
        if content_of(path) != content:
            raise Refusal(f"{path.name} has been changed in the meantime, so it was left as it is.")


def _write(path: Path, content: bytes | None) -> None:
    """A reader sees the old file or the new, and never half of one. A link stays a link."""
    try:
        if content is None:
            path.unlink(missing_ok=True)
        else:
            target = path.resolve()
            target.parent.mkdir(exist_ok=True)
            spare = target.with_name(f".{target.name}.new")
            spare.write_bytes(content)
            spare.replace(target)
    except OSError as error:
        raise FileError(path, "", f"it cannot be written ({error.strerror}). Check the folder.") from error
