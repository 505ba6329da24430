"""Values as people type them on sheets: "12 (fly 24)", "18/76", "yes", "4d8+1"."""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import cast, get_args, get_origin

from pydantic import JsonValue

from ...rules import flat_fields
from ...rules.token import ATTRIBUTES, Token, is_range_of_hit_dice

MAX_TEXT = 200

_HUGE = 10**15
_BLANKS = {"", "-", "--", "–", "—", "?", "n/a"}
_YES = {"1", "true", "yes", "y", "x", "on"}
_NO = {"0", "false", "no", "n", "off", "none"}
# Not the start of dice or of a sum, which would be misread as its first number.
_NUMBER = re.compile(
    r"(?>[-+−–]?\s*(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?)(?!\s*[-+*dDeE]\s*[0-9%])"
)
_SIGNS = str.maketrans({"−": "-", "–": "-", ",": None, " ": None})


def read(field: str, raw: object) -> JsonValue:
    """None if it is blank. Raises ValueError, which says what was wanted."""
    if isinstance(raw, str):
        raw = raw.strip()[:MAX_TEXT]
        if raw.lower() in _BLANKS:
            return None
    return None if raw is None else _READERS.get(field, _number)(raw)


def spell(value: JsonValue, like: JsonValue) -> JsonValue:
    """A value to put in place of `like`. A number keeps the words around it: "5/10" becomes "3/10"."""
    if isinstance(value, list) and not isinstance(like, list):
        return " ".join(map(str, value))
    if type(value) is int and isinstance(like, str) and (found := _NUMBER.match(like.strip())):
        rest = like.strip()[found.end() :]
        return f"{value}{rest}" if rest else value
    return value


def _number(raw: object) -> JsonValue:
    if type(raw) is int and abs(raw) < _HUGE:
        return raw
    if isinstance(raw, str) and (found := _NUMBER.match(raw)):
        raw = float("".join(found[0].split()).translate(_SIGNS))
    if isinstance(raw, int | float) and abs(raw) < _HUGE:
        return math.floor(raw)
    raise ValueError("a number")


def _flag(raw: object) -> JsonValue:
    word = str(raw).lower()
    if word not in _YES | _NO:
        raise ValueError("yes or no")
    return word in _YES


def _text(raw: object) -> JsonValue:
    if isinstance(raw, dict | list):
        raise ValueError("text")
    return str(raw)


def _hit_dice(raw: object) -> JsonValue:
    return _as_hit_dice(str(raw))


@lru_cache(maxsize=256)
def _as_hit_dice(typed: str) -> str:
    """Some sheets give the dice for hit points instead: 4d8+1 is 4+1, and 1d4 is half a die."""
    text = typed.lower().replace(" ", "").replace("*", "")
    if is_range_of_hit_dice(text):
        raise ValueError("one number of hit dice, and not a range")
    if re.fullmatch(r"[0-9]+(hp|d1)", text):
        return re.sub("d1$", "hp", text)
    text = re.sub(r"(?<=[-+])([0-9]+)d[0-9]+$", r"\1", text.removesuffix("hp"))  # 10+1d4 counts as 10+1
    dice = re.fullmatch(r"([0-9]+)d([0-9]+)([-+][0-9]+)?", text)
    if dice is None:
        return text
    count, sides, bonus = dice.groups(default="")
    return "0.5" if count == "1" and int(sides) <= 4 and not bonus else count + bonus


def _numbers(raw: object) -> JsonValue:
    items = raw if isinstance(raw, list | tuple) else re.split(r"[\s,;/]+", str(raw))
    return [_number(item) for item in items]


def _numbers_by_name(raw: object) -> JsonValue:
    if not isinstance(raw, dict):
        raise ValueError("a set of numbers by name")
    return {name: _number(item) for name, item in raw.items() if item not in (None, "")}


def _text_by_name(raw: object) -> JsonValue:
    return {name: _text(item) for name, item in raw.items()} if isinstance(raw, dict) else _text(raw)


def _as_it_is(raw: object) -> JsonValue:
    """For what an adapter derives in the token's own form."""
    return cast(JsonValue, raw)


def _reader_for(annotation: object) -> Callable[[object], JsonValue]:
    """By the first plain type within the field's annotation."""
    readers = {int: _number, float: _number, bool: _flag, tuple: _numbers}
    outer = get_origin(annotation) or annotation
    if outer in readers:
        return readers[outer]
    return _reader_for(get_args(annotation)[0]) if get_args(annotation) else _text


_READERS = (
    {field: _reader_for(Token.model_fields[attribute].annotation) for field, attribute in ATTRIBUTES.items()}
    | dict.fromkeys(flat_fields.FLAGS, _flag)
    | {
        "domain": _text,
        "tags": _text,
        "features": _text,
        "notes": _as_it_is,
        "attacks": _as_it_is,
        "prepared": _as_it_is,
    }
    | {"hd": _hit_dice, "saves": _numbers_by_name, "extra_damage": _text_by_name, "unreadable": _text_by_name}
)
