"""Reads the files that people write, and says where and why one is wrong."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from ..errors import Refusal, cause_of
from ..rules.names import suggestion
from . import shapes

MAX_FILE_BYTES = 1_000_000  # the largest shipped rule set is 15 kB
MAX_NESTING = 32  # tables and lists inside one another; the shipped rules reach 11

Loaded = TypeVar("Loaded", bound=BaseModel)

_A_TABLE = "it must be a table of keys, such as { key = value }"
_A_LIST = "it must be a list, in square brackets"
_A_WHOLE_NUMBER = "it must be a whole number"
_A_FLAG = "it must be true or false"
_PLAIN_CAUSES = {
    "string_type": 'it must be text, in "quotes"',
    "model_type": _A_TABLE,
    "dict_type": _A_TABLE,
    "tuple_type": _A_LIST,
    "list_type": _A_LIST,
    "int_type": _A_WHOLE_NUMBER,
    "int_parsing": _A_WHOLE_NUMBER,
    "int_from_float": _A_WHOLE_NUMBER,
    "bool_type": _A_FLAG,
    "bool_parsing": _A_FLAG,
    "too_short": "it must not be empty",
}


class Fault(NamedTuple):
    """`place` is a key, a line or a step; empty if the whole file is meant."""

    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class FileError(Refusal):
    """Its message gives the first fault. `faults` has them all."""

    def __init__(self, path: Path, place: str, cause: str, others: Sequence[Fault] = ()) -> None:
        more = f" `trollbridge check` lists {len(others)} more." if others else ""
        super().__init__(f"{path}: {Fault(place, cause)}{more}")
        self.path, self.place, self.cause = path, place, cause
        self.faults = (Fault(place, cause), *others)


def refuse_any(path: Path, faults: Sequence[Fault]) -> None:
    if faults:
        raise FileError(path, *faults[0], faults[1:])


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return decoded(stream.read(MAX_FILE_BYTES + 1), path)
    except OSError as error:
        raise FileError(path, "", f"it cannot be read ({error.strerror}). Check the name.") from error


def decoded(content: bytes, path: Path) -> str:
    if len(content) > MAX_FILE_BYTES:
        raise FileError(path, "", f"it is larger than {MAX_FILE_BYTES:,} bytes. Split it up.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        advice = 'Save it again with UTF-8 as the encoding (from a spreadsheet, as "CSV UTF-8").'
        raise FileError(path, "", f"it is not UTF-8 text. {advice}") from error


def read_toml(path: Path, draft: bytes | None = None) -> dict[str, Any]:
    """A draft is read in place of what the file holds."""
    text = re.sub(r"\r\n?", "\n", read_text(path) if draft is None else decoded(draft, path))
    too_deep = FileError(path, "", f"its brackets and keys nest more than {MAX_NESTING} deep. Flatten them.")
    try:
        data = tomllib.loads(text)
    except ValueError as error:
        raise FileError(path, *_syntax_fault(text, str(error))) from error
    except RecursionError:
        raise too_deep from None
    if _nests_beyond(data, MAX_NESTING):
        raise too_deep
    return data


def _nests_beyond(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_beyond(each, levels - 1) for each in inner)


def _syntax_fault(text: str, message: str) -> Fault:
    found = re.fullmatch(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", message, re.DOTALL)
    if found is None:
        return Fault("", f"it is not valid TOML ({message[:80]}).")
    lines = text.split("\n")
    number = int(found[2] or len(text.rstrip().split("\n")))
    line = lines[number - 1].strip(" \t")
    if re.search("[“”‘’]", line):
        advice = 'Use straight quotes ("), not curly ones.'
    elif re.search(r"[^\S \t]|[\0\u200b\ufeff]", line):
        advice = (
            "The line holds an unusual or invisible character: type it again, and save the file as UTF-8."
        )
    elif re.search("twice|overwrite|immutable|Duplicate", found[1]):
        advice = "Each key and each [heading] may be given only once."
    elif not found[2]:
        advice = "The file ends too soon: close every quote and bracket."
    else:
        advice = 'Close each bracket on its line, and put "quotes" round text and round keys such as "12+".'
    return Fault(f"line {number}", f"{line[:60]!r} is not valid TOML ({found[1]}). {advice}")


def validated(shape: type[Loaded], data: object, path: Path, place: str = "") -> Loaded:
    """`place` says where in the file the data stands."""
    try:
        return shape.model_validate(data, by_name=False)
    except ValidationError as error:
        key, cause = faults_in(error, shape, data)[0]
        raise FileError(path, ".".join(filter(None, (place, key))), cause) from error


def faults_in(error: ValidationError, shape: type[BaseModel], data: object) -> list[Fault]:
    """One for each place, with the most telling first."""
    # A misspelt key also makes the right one go missing, and is the better thing to report.
    ranks = {"extra_forbidden": 0, "value_error": 1, "literal_error": 2, "missing": 4}
    causes: dict[str, str] = {}
    for problem in sorted(error.errors(), key=lambda problem: ranks.get(problem["type"], 3)):
        levels = list(_levels(problem["loc"], shape, data))
        place = ".".join(level.key for level in levels if level.key)
        emptied = problem["type"] == "too_short" and any(other.startswith(place) for other in causes)
        if not emptied:
            causes.setdefault(place, _cause(problem, levels[-1]))
    return [Fault(*each) for each in causes.items()]


class _Level(NamedTuple):
    key: str  # as the file has it; empty for a level that only the models take
    holder: shapes.Annotation
    shape: shapes.Annotation


def _levels(location: Sequence[str | int], shape: shapes.Annotation, data: Any) -> Iterator[_Level]:
    holder = None
    yield _Level("", holder, shape)
    for key in location:
        if key == "[key]":
            yield _Level("", holder, shapes.key_of(holder))
            continue
        holder, written = shape, ""
        if shapes.arms(shapes.bare(holder)):  # pydantic names the member of the union that it tried
            shape = shapes.tagged_arm(shapes.bare(holder), key)
            yield _Level("", holder, shape or holder)
            continue
        if shapes.is_model(holder):
            shapes.bare(holder).model_rebuild()  # until then, effects within effects have no shape
        shape = shapes.under(holder, key)
        if isinstance(key, str) and isinstance(data, dict):
            written, data = key, data.get(key)
        elif isinstance(key, int) and isinstance(data, list):
            written, data = str(key + 1), data[key]
        yield _Level(written, holder, shape)


def _cause(problem: ErrorDetails, level: _Level) -> str:
    kind, found = problem["type"], problem["input"]
    message = cause_of(problem)
    if kind == "extra_forbidden":
        return f"there is no such key. {suggestion(level.key, shapes.fields_of(level.holder))}"
    if kind == "missing":
        return "this key is missing."
    if kind == "value_error":
        return message if message.endswith("?") else f"{message}."
    if kind == "literal_error" and (words := shapes.words_of(level.shape)):
        return f"{_shown(found)} is not allowed here. {suggestion(str(found), words)}"
    if kind == "unknown_effect" and isinstance(found, dict) and found:
        first, effects = next(iter(found)), message.partition(": ")[2].split(", ")
        return f'"{first}" is not an effect. {suggestion(first, effects)}'
    return f"{_PLAIN_CAUSES.get(kind, message)} (found {_shown(found)})."


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f'"{value[:60]}"' if isinstance(value, str) else f"{value!r:.60}"
