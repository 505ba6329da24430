"""Telling a property's formula from a plain value. MapTool runs whatever stands in brackets or braces."""

import re
from collections.abc import Iterable
from typing import Final

from trollbridge.errors import Refusal
from trollbridge.vtt.protocol import Sheet

_FUNCTION = r"(?:abs|ceil|floor|if|max|min|number|round)\s*\("
_SUM = rf"(?:[-+*/().,<>\s]|[<>=!]=|[0-9]++(?!\w)|{_FUNCTION}|[A-Za-z]\w*+(?!\s*[(.]))++"

PATTERNS: Final = {
    "PLAIN": r"[^\[{]*",
    "ARITHMETIC": rf"t:(?:[\s/0-9]|\{{{_SUM}\}}|\[r\s*:{_SUM}\])++",
    "OPERAND": r"\b[A-Za-z]\w*+(?!\s*[(:])",
}
"""For the macros, which work out a campaign's default only if it is arithmetic on other properties."""

# A number in brackets, as in AC 7 [12], runs nothing.
_CODE = re.compile(r"(\[ *[-+−–]?[0-9]+ *\])|[][{}]")


def inert(text: str) -> str:
    """A property is run as a macro by whoever next reads it with getProperty."""
    if not ("[" in text or "{" in text or "]" in text or "}" in text):  # far quicker than the pattern
        return text
    return _CODE.sub(lambda found: found[1] or ("(" if found[0] in "[{" else ")"), text)


def refuse_formulas(sheet: Sheet, paths: Iterable[str]) -> None:
    """Read as it stands, 10 + [DexMod] would pass for 10."""
    for path in paths:
        if isinstance(text := sheet.values.get(path), str) and inert(text) != text:
            raise Refusal(
                f"{sheet.name}'s {path} is a formula that Trollbridge does not run. "
                "Type the value itself on the token, and try again."
            )
