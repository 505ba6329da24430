"""Dialogs as specifications for MTScript's input(), and what was filled into them.

input() gives back each tab as one raw string, `name=value ## name=value ## `, which is the only form in
which MTScript leaves typed text alone. A dialog's legend says which option each name stands for.
"""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from trollbridge.vtt.adapter import Json
from trollbridge.vtt.protocol import OptionForm

from .text import NO_BREAK_SPACE

_ASSIGNMENT = re.compile(r"(tb[A-Za-z0-9]+)=(.*?) ## (?=tb[A-Za-z0-9]+=|$)", re.DOTALL)


class Dialog:
    """Gathers lines of input(), and the legend for them."""

    def __init__(self, *, only_changes: bool = False) -> None:
        """With `only_changes`, a box that is left as it opened counts as blank."""
        self._only_changes = only_changes
        self._lines: list[str] = []
        self._tabs = 0
        self.legend: dict[str, Json] = {}

    @property
    def spec(self) -> str:
        return "##".join(self._lines)

    def tab(self, title: str) -> None:
        self._tabs += 1
        self._lines.append(f"tbTab{self._tabs}|{_shown(title)}|{_shown(title)}|TAB")

    def note(self, text: str) -> None:
        self._lines.append(f"tbNote|{_shown(text)}|{_shown(text)}|LABEL|SPAN=TRUE")

    def add(self, options: Iterable[OptionForm], into: str = "options") -> None:
        """Their values go into that part of the message, or into the message itself if it is blank."""
        for option in options:
            name = f"tbBox{len(self.legend)}"
            self._lines.append(f"{name}|{_control(option)}")
            self.legend[name] = {
                "into": into,
                "id": option.id,
                "kind": option.kind,
                "values": [choice.value for choice in option.choices],
            }
            if self._only_changes and option.preset:
                self.legend[name]["was"] = option.preset if option.choices else _shown(option.preset).strip()


def narrowed(option: OptionForm) -> Json:
    """A list that the macros put in the place of that option's own."""
    return {"control": f"|{_control(option)}", "values": [choice.value for choice in option.choices]}


def assignments(filled: str) -> dict[str, str]:
    return {name: value.strip() for name, value in _ASSIGNMENT.findall(filled)}


def read(filled: str, legend: Mapping[str, Json]) -> dict[str, dict[str, Any]]:
    """The values that were given, by the part of the message that they go into."""
    parts: dict[str, dict[str, Any]] = {}
    for name, typed in assignments(filled).items():
        if box := legend.get(name):
            value = _value(box, typed)
            if value not in ("", box.get("was")):
                parts.setdefault(box["into"], {})[box["id"]] = value
    return parts


def _value(box: Json, typed: str) -> str | bool:
    match box["kind"]:
        case "choice":
            return str(box["values"][int(typed)])
        case "flag":
            return typed == "1"
    return typed


def _control(option: OptionForm) -> str:
    label = _shown(option.label)
    if option.kind == "flag":
        return f"{option.preset or 0}|{label}|CHECK"
    if option.kind == "choice":
        values = [choice.value for choice in option.choices]
        chosen = values.index(option.preset) if option.preset in values else 0
        items = json.dumps([_shown(choice.label) or "-" for choice in option.choices], ensure_ascii=False)
        return f"{items}|{label}|LIST|DELIMITER=JSON SELECT={chosen}"
    width = 28 if len(option.preset) > 20 else 14
    # input() shows an empty box as 0, but does not count this kind of space as empty.
    return f"{_shown(option.preset) or NO_BREAK_SPACE}|{label}|TEXT|WIDTH={width}"


def _shown(text: str) -> str:
    """Bars and double hashes would split the dialog, and Swing renders text that starts with a tag."""
    plain = re.sub("#+", "#", " ".join(text.split())).replace("|", "/")
    return NO_BREAK_SPACE + plain if plain.startswith("<") else plain
