"""Lays one rule file over the rules that it extends. It changes only what it names."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from ..rules import RuleSet
from ..rules.names import slug, suggestion
from ..rules.schema.amounts import Formula
from ..rules.schema.definitions import Definition
from ..rules.schema.modifiers import Modifier, as_modifier
from ..rules.schema.tables import Cell, Row, Span
from . import numbers, shapes
from .files import Fault

Data = Mapping[str, Any]

REPLACE = "replace"
MISSPELT = 0.78  # "swrod" is 0.8 like "sword"; "lost-ear" is 0.75 like "lost-eye"


class Merge:
    """`rules` is the outcome. It is of no use if there are `faults`."""

    def __init__(self, base: Data, over: Data, *, trusted: bool = False) -> None:
        """What a `trusted` file adds is taken as it stands, which shortens the start."""
        self._trusted = trusted
        self.base = base
        self.faults: list[Fault] = []
        self.notes: list[Fault] = []
        self.rules = self._keys(base, over, RuleSet, ())

    def _value(self, old: object, new: object, shape: shapes.Annotation, path: tuple[str, ...]) -> object:
        if old is None and not isinstance(new, dict):
            return new
        if shapes.is_model(shape, Modifier):
            old, new = as_modifier(old), as_modifier(new)
        if not isinstance(new, dict) or not merges(shape):
            return new
        new = dict(new)
        if new.get(REPLACE) is True:
            old = None
        if isinstance(new.get(REPLACE), bool):
            del new[REPLACE]
        if isinstance(old, str) and shapes.is_model(shape, Cell):
            old = {"text": old}
        base = old if isinstance(old, dict) else {}
        if shapes.key_of(shape) is int:
            return self._ladder(base, new, path)
        if shapes.is_model(shapes.under(shape, ""), Row):
            return self._rows(base, new, path)
        return self._keys(base, new, shape, path)

    def _keys(
        self, base: Data, over: Data, shape: shapes.Annotation, path: tuple[str, ...]
    ) -> dict[str, Any]:
        merged = dict(base)
        for key, new in over.items():
            if self._trusted and key not in base and new is not False:
                merged[key] = new
                continue
            inner, place = shapes.under(shape, key), (*path, key)
            if new is False and inner is not None and not shapes.is_flag(inner):
                if merged.pop(key, None) is None and not shapes.is_model(shape):
                    self._fault(place, f"there is no such thing to switch off. {suggestion(key, base)}")
                continue
            if key not in base and shapes.is_model(inner, Definition):
                self._check_new_id(base, new, place)
            merged[key] = self._value(base.get(key), new, inner, place)
        return merged

    def _check_new_id(self, base: Data, entry: Any, path: tuple[str, ...]) -> None:
        """A misspelt id would add an entry, and leave the one that was meant as it was."""
        id = path[-1]
        is_table = path[0] == "tables" and isinstance(entry, dict)
        if id != slug(id) or not id:
            self._fault(path, f'an id is in small letters, with hyphens for spaces. Write "{slug(id)}".')
        elif is_table and "dice" not in entry:
            self._fault(path, f"there is no such table, and a new one needs dice. {suggestion(id, base)}")
        elif (
            isinstance(entry, dict)
            and "name" not in entry
            and (near := get_close_matches(id, base, 1, MISSPELT))
        ):
            cause = f'this adds a new entry. To change "{near[0]}", use that id; otherwise give it a name.'
            self.notes.append(Fault(".".join(path), cause))

    def _ladder(self, base: Data, over: Data, path: tuple[str, ...]) -> Data:
        """Values by level or score are replaced whole: old steps left between the new would be a surprise."""
        old, new = (
            [int(step) for step in steps if step.isdecimal() and len(step) < 10] for steps in (base, over)
        )
        if old and new and min(new) > max(min(old), 1):
            advice = f"Give every step from {min(old)} up, or add replace = true to start at {min(new)}."
            self._fault(path, f"these steps replace all the old ones. {advice}")
        return over

    def _rows(self, base: Data, over: Data, path: tuple[str, ...]) -> Data:
        """A row takes its numbers away from the old rows. If it falls on only one, it starts as a copy."""
        if len(over) > numbers.MAX_ROWS:
            self._fault(path, f"there are more than {numbers.MAX_ROWS:,} rows. Split the table.")
            return base
        old_rows = {Span.read(key): row for key, row in base.items()}
        named = self._spans_named(over, path)
        taken = numbers.joined(span for _, span in named)
        rows = {left: row for span, row in old_rows.items() for left in numbers.without(span, taken)}
        for key, span in named:
            beneath = [row for old_span, row in old_rows.items() if numbers.shared(span, old_span)]
            if over[key] is not False:
                rows[span] = self._value(
                    beneath[0] if len(beneath) == 1 else None, over[key], Row, (*path, key)
                )
        return {str(span): rows[span] for span in sorted(rows, key=numbers.floor)}

    def _spans_named(self, rows: Data, path: tuple[str, ...]) -> list[tuple[str, Span]]:
        named = []
        for key in rows:
            read = numbers.read_numbers(key)
            if read is None or read.either_way:
                self._fault((*path, key), 'a row is named by its numbers: "7", "7-8", "2 or less" or "12+".')
            else:
                named += [(key, span) for span in read.spans]
        for one, other, both in numbers.overlaps([span for _, span in named]):
            rows_meant = f'rows "{named[one][0]}" and "{named[other][0]}"'
            self._fault(path, f"{rows_meant} overlap at {numbers.listed([both])}. Give each number one row.")
        return named

    def _fault(self, path: tuple[str, ...], cause: str) -> None:
        self.faults.append(Fault(".".join(path), cause))


def merges(shape: shapes.Annotation) -> bool:
    """Lists, effects and amounts never do: half of one and half of another would mean nothing."""
    return shapes.key_of(shape) is not None or (
        shapes.is_model(shape) and not shapes.is_model(shape, Formula)
    )
