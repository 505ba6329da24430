"""Finds profiles: those that an adapter ships, with the GM's own laid over them."""

from contextlib import suppress
from importlib.resources import as_file
from importlib.resources.abc import Traversable
from itertools import count
from pathlib import Path
from typing import Any

from ...errors import Refusal
from ...rulesets.files import read_toml, validated
from ...rulesets.folder import write_new
from ..adapter import Adapter
from .profile import Profile

FOLDER = "profiles"  # within the rules folder


class Profiles:
    def __init__(self, rules_dir: Path | None) -> None:
        self._rules_dir = rules_dir
        self._loaded: dict[tuple[str, str], Profile] = {}

    def names(self, adapter: Adapter) -> list[str]:
        return sorted({name for folder in self._folders(adapter) for name in _files_in(folder)})

    def get(self, adapter: Adapter, name: str) -> Profile:
        if (adapter.name, name) not in self._loaded:
            self._loaded[adapter.name, name] = self._load(adapter, name)
        return self._loaded[adapter.name, name]

    def reload(self, adapter: Adapter) -> list[Refusal]:
        """Reads again those in use. One that is now broken stays as it was, and its error is returned."""
        errors = []
        for vtt, name in list(self._loaded):
            try:
                if vtt == adapter.name:
                    self._loaded[vtt, name] = self._load(adapter, name)
            except Refusal as error:
                errors.append(error)
        return errors

    def save_changed(self, adapter: Adapter, name: str, changes: dict[str, Any]) -> str:
        """Gives the name of a new file, since other campaigns may be using the old one."""
        import tomli_w

        if self._rules_dir is None:
            raise Refusal("There is no rules folder to save the profile in. Start the bridge with --rules.")
        names = self.names(adapter)
        new = next(new for number in count(1) if (new := f"campaign-{number}") not in names)
        content = _laid_over(self._content(adapter, name)[0], changes | {"title": new})
        folder = self._rules_dir / FOLDER / adapter.name
        validated(Profile, content, folder / f"{new}.toml")
        with suppress(OSError):  # writing the file says what is wrong
            folder.mkdir(parents=True)
        write_new(self._rules_dir, f"{FOLDER}/{adapter.name}/{new}", tomli_w.dumps(content))
        return new

    def _folders(self, adapter: Adapter) -> list[Traversable]:
        own = [self._rules_dir / FOLDER / adapter.name] if self._rules_dir else []
        return [adapter.profiles, *own]

    def _load(self, adapter: Adapter, name: str) -> Profile:
        return validated(Profile, *self._content(adapter, name))

    def _content(self, adapter: Adapter, name: str) -> tuple[dict[str, Any], Path]:
        # The name comes from the VTT, so it is looked up among the files and never made into a path.
        files = [file for folder in self._folders(adapter) if (file := _files_in(folder).get(name))]
        if not files:
            raise Refusal(
                f'Trollbridge has no {adapter.title} profile called "{name[:40]}". It has: '
                f"{', '.join(self.names(adapter))}. To add one, write "
                f"{FOLDER}/{adapter.name}/{name[:40]}.toml in the rules folder."
            )
        content: dict[str, Any] = {"title": name}
        for file in files:
            with as_file(file) as path:
                content = _laid_over(content, read_toml(path))
        return content, path


def _files_in(folder: Traversable) -> dict[str, Traversable]:
    files = folder.iterdir() if folder.is_dir() else ()
    return {file.name[: -len(".toml")]: file for file in files if file.name.lower().endswith(".toml")}


def _laid_over(under: dict[str, Any], over: dict[str, Any], *, deep: bool = True) -> dict[str, Any]:
    """Tables are merged, except that a field's home is replaced whole."""
    merged = under | over
    for key in under.keys() & over.keys() if deep else ():
        if isinstance(under[key], dict) and isinstance(over[key], dict):
            merged[key] = _laid_over(under[key], over[key], deep=key != "fields")
    return merged
