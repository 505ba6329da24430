"""Finds all of a file's mistakes in one go, by setting aside what cannot be read and checking the rest."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from ..rules import RuleSet
from ..rules.schema.effects import RollTable
from .files import MAX_NESTING, Fault, faults_in
from .loops import endless_loops
from .merging import Data
from .references import dangling, parts_of
from .table_checks import table_faults

_GONE = object()


def checked(data: Data, base: Data, known: Sequence[Fault]) -> tuple[RuleSet | None, list[Fault]]:
    """The rules are of use only if there is no fault. `known` faults have been found already."""
    faults, readable = list(known), data
    for attempt in range(MAX_NESTING):
        try:
            rules = RuleSet.model_validate(readable, by_name=False)
        except ValidationError as error:
            found = faults_in(error, RuleSet, readable)
            if not attempt:  # any later ones come of setting these aside
                faults += [
                    fault for fault in found if not any(_is_within(fault, other.place) for other in known)
                ]
            for fault in found:
                readable = _without(readable, base, fault.place)
            if readable is _GONE:
                break
        else:
            return rules, faults + list(_further(rules, faults))
    return None, faults


def _further(rules: RuleSet, earlier: Sequence[Fault]) -> Iterator[Fault]:
    """But not those that an earlier one would explain."""
    places = [fault.place.split(".") for fault in earlier]
    kept = {id for section in vars(rules).values() if isinstance(section, Mapping) for id in section}
    lost = [f'"{keys[1]}"' for keys in places if len(keys) > 1 and keys[1] not in kept]
    yield from (
        fault for fault in dangling(rules) if not any(id in fault.cause.partition(". ")[0] for id in lost)
    )
    spoilt = [".".join(keys[:2]) for keys in places if keys[0] == "tables" and len(keys) <= 4]
    yield from (
        fault for fault in table_faults(rules) if not any(_is_within(fault, table) for table in spoilt)
    )
    led_to = {part.table for _, part in parts_of(rules.tables, "") if isinstance(part, RollTable)}
    if led_to <= rules.tables.keys():
        yield from (
            fault for fault in endless_loops(rules) if not any(_is_within(fault, table) for table in spoilt)
        )


def _is_within(fault: Fault, place: str) -> bool:
    return f"{fault.place}.".startswith(f"{place}.")


def _without(data: Any, base: Any, place: str) -> Any:
    """A copy in which what stands at the place is as it was beneath the file, or else gone."""
    keys = (
        data
        if isinstance(data, dict)
        else map(str, range(1, len(data) + 1))
        if isinstance(data, list)
        else ()
    )
    key = next((key for key in keys if f"{place}.".startswith(f"{key}.")), None)
    if key is None:
        return _GONE if base is None or base == data else base
    rest = place[len(key) + 1 :]
    if isinstance(data, dict):
        inner = _without(data[key], base.get(key) if isinstance(base, dict) else None, rest)
        return {name: value for name, value in {**data, key: inner}.items() if value is not _GONE}
    items = list(data)
    inner = _without(items[int(key) - 1], None, rest)
    if inner is _GONE and not isinstance(items[int(key) - 1], dict):
        return _GONE
    items[int(key) - 1] = {"say": ""} if inner is _GONE else inner  # so that later effects keep their numbers
    return items
