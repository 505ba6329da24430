"""Reads the TOML files that people write, and says where and why one is wrong."""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from ..errors import Refusal
from ..rules.names import suggestion

MAX_FILE_BYTES = 1_000_000  # the largest shipped rule set is 15 kB

Shape = TypeVar("Shape", bound=BaseModel)


class FileError(Refusal):
    """`place` is a key, a line or a step; empty if the whole file is meant."""

    def __init__(self, path: Path, place: str, cause: str) -> None:
        super().__init__(f"{path}: {place}: {cause}" if place else f"{path}: {cause}")
        self.path, self.place, self.cause = path, place, cause


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise FileError(path, "", f"it is larger than {MAX_FILE_BYTES:,} bytes. Split it up.")
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise FileError(path, "", f"it cannot be read ({error.strerror}). Check the name.") from error
    except UnicodeDecodeError as error:
        raise FileError(
            path, "", "it is not UTF-8 text. Save it again with UTF-8 as the encoding."
        ) from error


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise FileError(path, "", f"it is not valid TOML: {error}.") from error


def validated(shape: type[Shape], data: object, path: Path, place: str = "") -> Shape:
    """`place` says where in the file the data stands."""
    try:
        return shape.model_validate(data, by_name=False)
    except ValidationError as error:
        # A misspelt key also makes the right one go missing, and is the better thing to report.
        problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        location = problem["loc"]
        if problem["type"] == "extra_forbidden":
            cause = f"there is no such key. {suggestion(str(location[-1]), _keys_of(shape, location[:-1]))}"
        elif problem["type"] == "missing":
            cause = "this key is missing."
        else:
            cause = f"{problem['msg'].removeprefix('Value error, ').rstrip('.')} (found {problem['input']!r:.60})."
        keys = [str(key + 1) if isinstance(key, int) else key for key in location]
        raise FileError(path, ".".join(filter(None, (place, *keys))), cause) from error


def _keys_of(shape: type[BaseModel], location: Sequence[str | int]) -> list[str]:
    for key in location:
        fields = {field.alias or name: field for name, field in shape.model_fields.items()}
        if key in fields:
            shape = next(_models_in(fields[str(key)].annotation), shape)
    return [field.alias or name for name, field in shape.model_fields.items()]


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
