"""Makes the manual's page of every button, from the shipped rules. `tools/rule_schema.py` writes it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from trollbridge.errors import TrollbridgeError
from trollbridge.rules import Action, Option, RuleSet, actions_of
from trollbridge.rulesets import Library

PAGE = Path(__file__).parents[1] / "docs" / "buttons.md"

Named = TypeVar("Named", Action, Option)

_SHARED = ("row", "column", "table_modifier", "force")
_MOST_CHOICES = 8  # a longer list is a catalogue, such as the weapons

_INTRODUCTION = """# Every button

A campaign has only the buttons, and the boxes in their dialogs, that mean something under its rules. The
words in `code` are what a [scenario](scenarios.md) or a macro calls them. A box in *italics* is in no
dialog: the VTT fills it in.

**Undo** (`undo`) takes back the last result. With no targets, Initiative, Status, Pass time, Rest and End
fight are for everyone.

A button that can lead to a table also lets you pick the `row` or `column`, or give a `table_modifier`. One
that the rules may forbid has the box "Allow it whatever the rules say" (`force`). Both are for the GM
alone.

<!-- Made by tools/rule_schema.py from each action's label and help. Change those. -->"""


def _rule_sets() -> Iterator[RuleSet]:
    """B/X comes first, so that its wording stands for the rest."""
    library = Library()
    yield from map(library.get, ["bx", *library.ids()])
    for addon in library.addons():
        with suppress(TrollbridgeError):  # one that needs another base game is in a preset above
            yield library.get("bx", [addon])


def _box(alike: list[Option]) -> str:
    option = alike[0]
    choices = dict.fromkeys(choice.value for each in alike for choice in each.choices if choice.value)
    is_listed = 0 < len(choices) <= _MOST_CHOICES
    listed = f" ({', '.join(f'`{value}`' for value in choices)})" if is_listed else ""
    label = f"*{option.label}*" if option.hidden else option.label
    return f"`{option.id}` {label}{listed}"


def _row(alike: list[Action]) -> str:
    action = alike[0]
    options = _by_id(option for each in alike for option in each.options if option.id not in _SHARED)
    boxes = "<br>".join(map(_box, options))
    if action.id == "set-up":
        boxes = "[A token's keys](scenarios.md#tokens)<br>`unset` A value to clear"
    who = " GM only." if action.gm_only else ""
    return f"| **{action.label}**<br>`{action.id}` | {action.help}{who} | {boxes} |"


def _by_id(everything: Iterable[Named]) -> list[list[Named]]:
    found = defaultdict(list)
    for each in everything:
        found[each.id].append(each)
    return list(found.values())


def page_text() -> str:
    groups = defaultdict(list)
    for alike in _by_id(action for rules in _rule_sets() for action in actions_of(rules).values()):
        groups[alike[0].group].append(_row(alike))
    heading = "| Button | What it does | Its boxes |\n|---|---|---|\n"
    tables = (f"## {group}\n\n{heading}" + "\n".join(rows) for group, rows in groups.items())
    return "\n\n".join((_INTRODUCTION, *tables)) + "\n"
