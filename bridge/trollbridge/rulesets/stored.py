"""Reads the copy of a rule set that a journal keeps beside an open question."""

import json
from typing import Any

from ..rules import RuleSet
from .layers import shipped_data
from .merging import Merge
from .upgrading import upgraded


def stored_ruleset(text: str) -> RuleSet:
    """Raises ValueError. One of format 1 is read as a file that gives every key."""
    data = json.loads(text)
    if "scores" not in data:
        common = shipped_data("common")
        beneath = {"counters": common["counters"], "conditions": {"spell": common["conditions"]["spell"]}}
        data = Merge(*upgraded(_without_nulls(data), beneath, shipped_data)).rules
    return RuleSet.model_validate(data)


def _without_nulls(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _without_nulls(value) for key, value in data.items() if value is not None}
    return list(map(_without_nulls, data)) if isinstance(data, list) else data
