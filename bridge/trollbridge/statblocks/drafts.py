"""Finds each stat block among the lines, and cuts it into labelled values.

A block is either rows, with a label at the start of each line, or a run of labels within one line.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .labels import OPENERS, Label, labels_in
from .lines import depths, split_outside_brackets
from .names import is_title, named_before

_MAX_GAP = 2  # lines with no label between two rows of one block
_MAX_INTRODUCTION = 12  # lines between a block's name and its numbers
_MAX_COLUMNS = 15
_AFTER_RUN = {"hp", "special", "equipment", "xp"}  # may have a line of their own
_HP_AFTER_BRACKET = re.compile(r"\)[,;:]? hp:? (\d+(?:, \d+)*)", re.IGNORECASE)
_NEXT_COLUMN = r"(?<![,;:/+×-])(?<!\bor)(?<!\band)(?<!\bto)(?<![a-z]{3}\b(?= \d+')) (?=-?\d|[A-Z][a-z/])"


@dataclass
class Draft:
    values: dict[str, str] = field(default_factory=dict)
    name: str | None = None
    number: int | None = None
    before: list[str] = field(default_factory=list)  # prose, between its name and its numbers
    after: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_run: bool = False

    def has(self, *fields: str) -> bool:
        return any(name in self.values for name in fields)

    @property
    def is_block(self) -> bool:
        """Two of armour, hit dice and attacks, with a number among them."""
        kinds = [("ac", "armour"), ("hd", "hp"), ("attacks", "damage")]
        numbered = any(re.match(r"-?\d", self.values.get(name, "")) for name in ("ac", "armour", "hd", "hp"))
        return numbered and sum(self.has(*kind) for kind in kinds) >= 2

    def unread(self, what: str, text: str) -> None:
        self.notes.append(f'{what} could not be read: "{text}".')


def drafts_in(lines: list[str]) -> list[Draft]:
    drafts: list[Draft] = []
    prose: list[str] = []
    for part in _parts(lines):
        if isinstance(part, str):
            prose.append(part)
            continue
        earlier = drafts[-1:]
        columns = _columns(part, prose)
        name, before = (None, []) if part.name else _take_title(prose)
        for draft in earlier:
            draft.after += prose
        for column in columns:
            column.name = ", ".join(filter(None, (name, column.name))) or None
            column.before = before
        drafts += columns
        prose = []
    for draft in drafts[-1:]:
        draft.after += prose
    return drafts


def _take_title(prose: list[str]) -> tuple[str | None, list[str]]:
    """Takes the name, and the description under it, off the end of the prose."""
    places = range(len(prose) - 1, max(len(prose) - _MAX_INTRODUCTION, 0) - 1, -1)
    titles = [place for place in places if is_title(prose[place])]
    if not titles:
        return None, []
    place = next(
        (place for place in titles[:2] if prose[place].startswith("#") and place >= titles[0] - 1), titles[0]
    )
    name, *before = prose[place:]
    del prose[place:]
    return name.strip("#: "), before


def _parts(lines: list[str]) -> Iterator[Draft | str]:
    """Blocks, and the lines of prose around them."""
    draft, taken, gap = Draft(), list[str](), list[str]()
    for line in lines:
        labels = list(labels_in(line))
        runs = list(_runs(line, labels))
        row = {} if runs else _row(line, labels)
        if not runs and not row:
            gap.append(line)
            continue
        is_over = len(gap) > _MAX_GAP or draft.has(*row) or (draft.is_block and any(map(row.get, OPENERS)))
        if runs or is_over or not draft.values or (draft.is_run and (gap or not row.keys() <= _AFTER_RUN)):
            yield from [draft] if draft.is_block else taken
            yield from gap
            draft, taken, gap = Draft(), [], []
        if runs:
            yield from runs[:-1]
            draft = runs[-1]
        draft.values |= row
        draft.after += gap
        taken += [*gap, line]
        gap = []
    yield from [draft] if draft.is_block else taken
    yield from gap


def _row(line: str, labels: list[Label]) -> dict[str, str]:
    """One label and its value, or two where a book prints them side by side."""
    if not labels or labels[0].start:
        return {}
    depth = depths(line)
    outside = [label for label in labels if not depth[label.start]]
    ends = [label.start for label in outside[1:]] + [len(line)]
    return {
        label.field: line[label.end : end].strip(" \t,;") for label, end in zip(outside, ends, strict=True)
    }


def _runs(line: str, labels: list[Label]) -> Iterator[Draft]:
    if len(labels) < 3:
        return
    depth, done, place = depths(line), 0, 0
    while place < len(labels):
        first = labels[place]
        level, values, end = depth[first.start], dict[str, str](), first.start
        closed = next((at for at in range(first.start, len(line)) if depth[at] < level), len(line))
        own = [label for label in labels[place:] if label.start < closed and depth[label.start] == level]
        for label, following in zip(own, [*own[1:], None], strict=True):
            if label.field in values and label.field in (first.field, "ac", "hd"):
                break
            value = line[label.end : following.start if following else closed]
            sentence = re.split(r"(?<!\bft)(?<!\bvs)(?<!\bea)\. (?=[A-Z0-9])|▶", value)[0]
            values.setdefault(label.field, sentence.strip(" \t,;.|"))
            end = label.end + len(sentence)
            if sentence != value:
                break
        draft = Draft(values, is_run=True)
        if draft.is_block and draft.has(
            "hd", "level", "attacks", "damage", "move", "speed", "initiative"
        ):  # or else an object
            draft.name, draft.number = named_before(line[done : first.start])
            if beside := _HP_AFTER_BRACKET.match(line, end):
                values.setdefault("hp", beside[1])
                end = beside.end()
            done = end
            draft.after = [line[end:].lstrip("). ")] if line[end:].strip("). ") and not level else []
            yield draft
            place = next((at for at in range(place, len(labels)) if labels[at].start >= end), len(labels))
        else:
            place += 1


def _columns(draft: Draft, prose: list[str]) -> list[Draft]:
    """A block may hold several kinds side by side. Their headings are taken off the end of the prose."""
    ac = draft.values.get("ac", "")
    if draft.is_run or not ("\t" in ac or re.fullmatch(r"(?:-?\d+(?: ?[\[(]\w+[\])])?(?: |$)){2,}", ac)):
        return [draft]
    count = len(_cells(ac))
    if not 2 <= count <= _MAX_COLUMNS:
        return [draft]
    headings = (
        next((cut for cut in (prose[-1].split("\t"), prose[-1].split()) if len(cut) == count), [])
        if prose
        else []
    )
    if headings:
        prose.pop()
    names = headings or [f"column {place + 1}" for place in range(count)]
    columns = [replace(draft, name=name, values={}, notes=[]) for name in names]
    for label, value in draft.values.items():
        cells = _cells(value)
        for place, column in enumerate(columns):
            if len(cells) in (1, count):
                column.values[label] = cells[place % len(cells)]
            elif label in ("ac", "hd", "hp", "attacks", "ranged", "damage", "move", "saves", "morale", "xp"):
                column.unread(f"The columns of {label}", value)
    return columns


def _cells(value: str) -> list[str]:
    return value.split("\t") if "\t" in value else split_outside_brackets(_NEXT_COLUMN, value)
