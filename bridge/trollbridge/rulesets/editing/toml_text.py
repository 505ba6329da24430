"""Changes the text of a TOML file to hold other data, and leaves its comments and layout alone."""

import json
import re
import tomllib
from collections.abc import Mapping, MutableMapping, MutableSequence
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable, Table

from ...errors import Refusal
from ...rules.schema.effects import KINDS
from ..merging import Data

_BOM = "\ufeff"
_LONG = 100  # characters, past which a list has a line for each item


def rewritten(text: str, data: Data) -> str:
    """What is written is read back, since tomlkit can misplace a heading among dotted keys."""
    plain = re.sub(r"\r\n?", "\n", text.removeprefix(_BOM))
    for with_headings in (True, False):
        with suppress(TOMLKitError, ValueError):
            document = tomlkit.parse(plain)
            _change_table(document, tomllib.loads(plain), data, () if with_headings else None)
            if tomllib.loads(new := document.as_string()) == data:
                new = new.replace("\n", "\r\n") if "\r\n" in text else new
                return _BOM + new if text.startswith(_BOM) else new
    raise Refusal("That change cannot be fitted into the file as it is laid out. Make it in a text editor.")


def _change_table(
    table: MutableMapping[str, Any], old: Data, new: Data, path: tuple[str, ...] | None
) -> None:
    """`path` is None where no heading can be added."""
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        inner = None if path is None else (*path, key)
        if key not in old:
            table[key] = _item(value, inner)
        elif not _is_same(old[key], value) and not _changed_in_place(table[key], old[key], value, inner):
            table[key] = _item(value, inner if isinstance(table[key], Table) else None)


def _changed_in_place(item: Any, old: object, new: object, path: tuple[str, ...] | None) -> bool:
    if isinstance(item, InlineTable):  # it holds no comment of its own, and is tidier anew
        if "#" not in item.as_string():
            return False
        path = None
    is_entry = path is not None and len(path) <= 2
    if (
        isinstance(old, dict)
        and isinstance(new, dict)
        and new
        and (is_entry or _kind_of(old) == _kind_of(new))
    ):
        _change_table(item, old, new, path)
    elif isinstance(old, list) and isinstance(new, list) and new and "#" in item.as_string():
        _change_list(item, old, new)
    else:
        return False
    return True


def _change_list(items: MutableSequence[Any], old: list[Any], new: list[Any]) -> None:
    old = list(old)
    for place, value in enumerate(new):
        while len(old) > len(new) and old[place] != value:
            del old[place], items[place]
        if place == len(old) or (len(old) < len(new) and old[place] != value):
            old.insert(place, value)
            items.insert(place, _item(value, None) if isinstance(items, Array) else value)
        elif old[place] != value and not _changed_in_place(items[place], old[place], value, None):
            items[place] = _item(value, None) if isinstance(items, Array) else value
    for _ in old[len(new) :]:
        del items[-1]


def _is_same(old: object, new: object) -> bool:
    """In Python 0 is False, but `false` removes a key."""
    return json.dumps(old, sort_keys=True, default=str) == json.dumps(new, sort_keys=True, default=str)


def _kind_of(keys: Data) -> str:
    """An effect is known by whichever of its keys comes first, so another kind is written afresh."""
    return next((key for key in keys if key in KINDS), "")


def _item(value: object, path: tuple[str, ...] | None) -> Any:
    if isinstance(value, Mapping) and value and path and _has_heading(path):
        table = tomlkit.table()
        _change_table(table, {}, value, path)
        return table
    text = _inline(value)
    if isinstance(value, list) and len(text) > _LONG:
        text = "[\n" + "".join(f"    {_inline(each)},\n" for each in value) + "]"
    return tomlkit.value(text)


def _has_heading(path: tuple[str, ...]) -> bool:
    """A section, an entry, and a table's rows."""
    return len(path) <= 2 or (path[2] == "rows" and len(path) <= 3)


def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_key(key)} = {_inline(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _inline(key)
