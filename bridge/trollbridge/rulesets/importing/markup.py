"""Takes the markup off a row's text, since a card shows text as it stands."""

import re
from html import unescape

from .web import inline_text

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]"
)
_SPACE = re.compile(r"[^\S\t\n]")
_TAG = re.compile(  # other words in angle brackets, such as <name>, are text
    r"</?(?:a|b|i|u|p|br|em|strong|span|sup|sub|code|font|img|div|li|ul|ol|table|h[1-6])(?:\s[^<>]*)?/?>",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3}|`)(?=[^\s*_])([^*`]{1,300}?)(?<=[^\s\\])\1(?![\w*])")
_LINK = re.compile(r"\[([^][]{1,300})\]\([^()\s]*\)")
_ESCAPE = re.compile(r"\\([-\\`*_|#+.<>[\]()])")
_ENTITY = re.compile(r"&#?\w{1,8};")


def plain_lines(text: str) -> list[str]:
    """With every kind of space made an ordinary one, and nothing invisible."""
    return [
        _SPACE.sub(" ", _INVISIBLE.sub("", line))
        for line in re.split("\r\n|[\n\r\v\f\x85\u2028\u2029]", text)
    ]


def unquoted(lines: list[str]) -> list[str]:
    """Without the marks of a block quote. On one line alone, "> 12" is a row's numbers."""
    if sum(line.startswith(">") for line in lines) < 2:
        return lines
    return [re.sub(r"^> ?", "", line) for line in lines]


def unmarked(text: str) -> str:
    text = inline_text(text) if _TAG.search(text) else _ENTITY.sub(lambda entity: unescape(entity[0]), text)
    return " ".join(plain_lines(_ESCAPE.sub(r"\1", _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text)))))


def squeezed(text: str) -> str:
    return " ".join(text.split())
