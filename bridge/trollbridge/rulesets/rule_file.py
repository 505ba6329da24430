"""One rule file: what kind it is, and what it lays over the rules beneath it."""

import tomllib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..rules import RuleSet
from ..rules.model import Model, key
from ..rules.names import slug, suggestion, title_of
from . import shapes
from .files import Fault, FileError, read_text, read_toml, refuse_any, validated

FORMAT = 2
MAX_FILES = 500  # in the rules folder
SHIPPED = Path(__file__).parent / "shipped"

Kind = Literal["ruleset", "addon", "tables", "base"]


class Heading(Model):
    """The keys that are about the file itself."""

    format: Literal[1, 2] = key(
        1, "2 for a file written with this manual. A file in a newer format is refused."
    )
    kind: Kind = key(
        "ruleset",
        "`ruleset`; `addon`, to go over any rule set; or `tables`, of text that every campaign can roll.",
    )
    extends: str | None = key(
        None, "The rule set that this one changes: a shipped one, or another of your files."
    )
    name: str = key("", "Shown in Set up. The file's name, if absent.")


class RuleFile(NamedTuple):
    id: str
    path: Path
    kind: Kind
    extends: str | None
    name: str
    format: int
    read_body: Callable[[], Mapping[str, Any]]
    unknown_keys: tuple[Fault, ...] = ()  # told along with its other mistakes

    @property
    def body(self) -> Mapping[str, Any]:
        return self.read_body()

    @property
    def is_shipped(self) -> bool:
        return self.path.parent == SHIPPED

    @property
    def tables(self) -> Mapping[str, Any]:
        tables = self.body.get("tables")
        return tables if isinstance(tables, dict) else {}


def file_keys() -> list[str]:
    return list(
        dict.fromkeys(
            key for key in (*Heading.model_fields, *shapes.fields_of(RuleSet)) if key not in ("id", "addons")
        )
    )


def rule_paths(folder: Path) -> list[Path]:
    """Editors' lock files and other hidden files are passed over."""
    try:
        paths = sorted(folder.iterdir()) if folder.exists() else []
    except OSError as error:
        raise FileError(folder, "", f"the rules folder cannot be read ({error.strerror}).") from error
    # Notepad adds ".txt" to a name, and Windows hides it.
    paths = [path for path in paths if path.name.lower().endswith((".toml", ".toml.txt"))]
    paths = [path for path in paths if not path.name.startswith((".", "~"))]
    if len(paths) > MAX_FILES:
        raise FileError(folder, "", f"it holds more than {MAX_FILES} rule files. Move some elsewhere.")
    return paths


def id_of(path: Path) -> str:
    return slug(path.name.lower().removesuffix(".txt").removesuffix(".toml"))


def read_rule_file(path: Path) -> RuleFile:
    data = read_toml(path)
    if type(data.get("format")) is int and data["format"] > FORMAT:
        cause = f"the file's format is newer than {FORMAT}, the last that is known here. Update Trollbridge."
        raise FileError(path, "format", cause)
    unknown = tuple(_unknown_keys(data))
    if "extends" not in data and data.get("kind") != "addon":  # it will not be laid on anything
        refuse_any(path, unknown)
    data = {key: value for key, value in data.items() if all(key != fault.place for fault in unknown)}
    heading = validated(Heading, {key: data.pop(key) for key in Heading.model_fields if key in data}, path)
    file = _rule_file(path, heading, lambda: data)._replace(unknown_keys=unknown)
    if not file.is_shipped:
        _check_kind(file)
    return file


def glance_at_shipped(path: Path) -> RuleFile:
    """Reads only the keys above its first heading until more is asked for, which shortens the start."""
    top = tomllib.loads(read_text(path).partition("\n[")[0])
    heading = Heading.model_construct(**{key: top[key] for key in Heading.model_fields if key in top})
    return _rule_file(path, heading, cache(lambda: read_rule_file(path).body))


def _rule_file(path: Path, heading: Heading, read_body: Callable[[], Mapping[str, Any]]) -> RuleFile:
    id, extends = id_of(path), heading.extends and id_of(Path(heading.extends))
    return RuleFile(id, path, heading.kind, extends, heading.name or title_of(id), heading.format, read_body)


def _unknown_keys(data: Mapping[str, Any]) -> Iterable[Fault]:
    known = file_keys()
    data = {key: value for key, value in data.items() if key not in ("reason", "flaws")}  # of format 1
    if "ruleset" in data and "tokens" in data:
        return [Fault("", "this is a scenario, not a rule file. Keep it in another folder.")]
    return [Fault(key, f"there is no such key. {suggestion(key, known)}") for key in data if key not in known]


def _check_kind(file: RuleFile) -> None:
    if file.kind == "base":
        raise FileError(
            file.path, "kind", 'only shipped files are of this kind. Write extends = "trollsmyth".'
        )
    if file.kind == "ruleset" and not file.extends:
        cause = 'this key is missing. Put a line such as extends = "trollsmyth" above the first [heading].'
        raise FileError(file.path, "extends", cause)
    if file.kind != "ruleset" and file.extends:
        cause = f'a file of kind "{file.kind}" serves every rule set. Remove either kind or extends.'
        raise FileError(file.path, "extends", cause)
