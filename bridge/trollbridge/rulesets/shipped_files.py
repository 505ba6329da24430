"""The rule files that come with Trollbridge. Each is read when it is first needed, and no sooner."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from .rule_file import SHIPPED, RuleFile, glance_at_shipped, read_rule_file

_FOLDERS = ("bases", "presets", "addons")


@cache
def shipped_paths() -> Mapping[str, Path]:
    """By id: the base games, then the presets, then the add-ons."""
    folders = (sorted((SHIPPED / name).glob("*.toml"), key=lambda path: path.stem) for name in _FOLDERS)
    return {path.stem: path for paths in folders for path in paths}


@cache
def shipped_file(id: str) -> RuleFile:
    return glance_at_shipped(shipped_paths()[id])


@cache
def shipped_part(name: str) -> RuleFile:
    """Keys that are kept in a file of their own, by its path within the shipped folder."""
    return read_rule_file(SHIPPED / f"{name}.toml")._replace(kind="layer")


def shipped_ability_ids() -> list[str]:
    files = (read_rule_file(path) for path in SHIPPED.rglob("*.toml"))
    return [id for file in files for id in file.body.get("abilities", ())]
