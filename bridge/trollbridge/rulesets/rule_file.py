"""One rule file: what kind it is, and what it lays over the rules beneath it."""

import tomllib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..rules import RuleSet
from ..rules.model import EMPTY, Model, Some, key
from ..rules.names import slug, suggestion, title_of
from . import shapes
from .files import Fault, FileError, read_text, read_toml, refuse_any, validated
from .places import Place

FORMAT = 2
MAX_FILES = 500  # in the rules folder
SHIPPED = Path(__file__).parent / "shipped"

Kind = Literal["ruleset", "addon", "tables", "monsters", "layer"]


class Heading(Model):
    """The keys that are about the file itself."""

    format: Literal[1, 2] = key(
        1, "2 for a file written with this manual. A file in a newer format is refused."
    )
    kind: Kind = key(
        "ruleset",
        "`ruleset`; `addon`, to go over any rule set; or `tables` of text or `monsters`, for every campaign.",
    )
    extends: str | None = key(
        None, "The rule set that this one changes: a shipped one, or another of your files."
    )
    name: str = key("", "Shown in Set up. The file's name, if absent.")
    text: str = key("", "One line that explains it in Set up.")
    addons: Some[str] = key((), "Add-ons that a rule set always has. Its own keys go over them.")
    needs: Some[str] = key((), "What an add-on must go over: a rule set, another add-on, or `old-school`.")
    replaces: Some[Place] = key(
        (), "The places that it takes. With `zero`, whatever happened at 0 hit points no longer does."
    )
    over: Mapping[str, Mapping[str, Any]] = key(
        EMPTY, "More keys, by the rule set or add-on that must lie beneath for them to count."
    )


class RuleFile(NamedTuple):
    id: str
    path: Path
    kind: Kind
    extends: str | None
    name: str
    format: int
    text: str
    addons: tuple[str, ...]
    needs: tuple[str, ...]
    replaces: tuple[Place, ...]
    read_bodies: Callable[[], Mapping[str, Mapping[str, Any]]]  # its own keys under "", and its `over`
    parts: tuple[str, ...] = ()  # of a shipped file: others that it is split into, which go beneath it
    unknown_keys: tuple[Fault, ...] = ()  # told along with its other mistakes

    @property
    def body(self) -> Mapping[str, Any]:
        return self.read_bodies()[""]

    def bodies_over(self, beneath: Iterable[str]) -> list[Mapping[str, Any]]:
        bodies = self.read_bodies()
        return [bodies[id] for id in dict.fromkeys(("", *beneath)) if id in bodies]

    @property
    def is_shipped(self) -> bool:
        return self.path.is_relative_to(SHIPPED)

    @property
    def is_part(self) -> bool:
        return self.is_shipped and self.kind == "layer"

    @property
    def tables(self) -> Mapping[str, Any]:
        tables = self.body.get("tables")
        return tables if isinstance(tables, dict) else {}


def file_keys() -> list[str]:
    return [key for key in dict.fromkeys((*Heading.model_fields, *shapes.fields_of(RuleSet))) if key != "id"]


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


def read_rule_file(path: Path, draft: bytes | None = None) -> RuleFile:
    data = read_toml(path, draft)
    if type(data.get("format")) is int and data["format"] > FORMAT:
        cause = f"the file's format is newer than {FORMAT}, the last that is known here. Update Trollbridge."
        raise FileError(path, "format", cause)
    if path.is_relative_to(SHIPPED):
        data.pop("parts", None)
    unknown = tuple(_unknown_keys(data))
    if "extends" not in data and data.get("kind") != "addon":  # it will not be laid on anything
        refuse_any(path, unknown)
    data = {key: value for key, value in data.items() if all(key != fault.place for fault in unknown)}
    heading = validated(Heading, {key: data.pop(key) for key in Heading.model_fields if key in data}, path)
    file = _rule_file(path, heading, lambda: {**heading.over, "": data})._replace(unknown_keys=unknown)
    if not file.is_shipped:
        _check_kind(file)
    return file


def glance_at_shipped(path: Path) -> RuleFile:
    """Reads only the keys above its first heading until more is asked for, which shortens the start."""
    top = tomllib.loads(read_text(path).partition("\n[")[0])
    heading = Heading.model_validate({key: top[key] for key in Heading.model_fields if key in top})
    file = _rule_file(path, heading, cache(lambda: read_rule_file(path).read_bodies()))
    return file._replace(parts=tuple(top.get("parts", ())))


def _rule_file(
    path: Path, heading: Heading, read_bodies: Callable[[], Mapping[str, Mapping[str, Any]]]
) -> RuleFile:
    return RuleFile(
        id=id_of(path),
        path=path,
        kind=heading.kind,
        extends=heading.extends and id_of(Path(heading.extends)),
        name=heading.name or title_of(id_of(path)),
        format=heading.format,
        text=heading.text,
        addons=tuple(id_of(Path(each)) for each in heading.addons),
        needs=tuple(id_of(Path(each)) for each in heading.needs),
        replaces=heading.replaces,
        read_bodies=read_bodies,
    )


def _unknown_keys(data: Mapping[str, Any]) -> Iterable[Fault]:
    known = file_keys()
    data = {key: value for key, value in data.items() if key not in ("reason", "flaws")}  # of format 1
    if "ruleset" in data and "tokens" in data:
        return [Fault("", "this is a scenario, not a rule file. Keep it in another folder.")]
    return [Fault(key, f"there is no such key. {suggestion(key, known)}") for key in data if key not in known]


def _check_kind(file: RuleFile) -> None:
    if file.kind == "layer":
        raise FileError(
            file.path, "kind", 'only shipped files are of this kind. Write extends = "trollsmyth".'
        )
    if file.kind == "ruleset" and not file.extends:
        cause = 'this key is missing. Put a line such as extends = "trollsmyth" above the first [heading].'
        raise FileError(file.path, "extends", cause)
    if file.kind != "ruleset" and file.extends:
        cause = f'a file of kind "{file.kind}" serves every rule set. Remove either kind or extends.'
        raise FileError(file.path, "extends", cause)
    if file.kind != "ruleset" and file.addons:
        cause = "only a rule set can list add-ons. An add-on names what it must go over under needs."
        raise FileError(file.path, "addons", cause)
