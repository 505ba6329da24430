"""Finds profiles: those that an adapter ships, with the GM's own laid over them."""

from importlib.resources import as_file
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from ...errors import Refusal
from ...rulesets.files import read_toml, validated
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

    def _folders(self, adapter: Adapter) -> list[Traversable]:
        own = [self._rules_dir / FOLDER / adapter.name] if self._rules_dir else []
        return [adapter.profiles, *own]

    def _load(self, adapter: Adapter, name: str) -> Profile:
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
        return validated(Profile, content, path)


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
