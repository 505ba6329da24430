"""Keeping text as text on its way through MTScript, which takes `007` for a number and `[Boss]` for JSON."""

from typing import Final

from .formulas import inert

MARK: Final = "t:"
"""Goes before free text in both directions. The macros add it as they read, and drop it as they write."""

NO_BREAK_SPACE: Final = "\N{NO-BREAK SPACE}"


def marked(text: object) -> str:
    return f"{MARK}{text}"


def unmarked(text: object) -> str:
    return str(text).removeprefix(MARK)


def as_property(value: object) -> str:
    """MapTool keeps every property as text."""
    match value:
        case str():
            return inert(value)
        case None:
            return ""
        case bool():
            return str(int(value))
        case float() if value.is_integer():
            return str(int(value))
        case list() | tuple():
            return ", ".join(map(as_property, value))
    return inert(str(value))
