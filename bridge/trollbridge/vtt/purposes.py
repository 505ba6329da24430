"""The words by which dice are typed in, as in "attack 17; damage 3 4"."""

from functools import lru_cache

from ..rules import RuleSet
from ..rules.schema.effects import Check, Let
from ..rules.schema.tables import Table
from ..rulesets.references import parts_of

_BUILT_IN = (
    *("attack", "damage", "table", "save", "duration", "amount", "advancement", "initiative", "morale"),
    *("ability", "bystander", "chance", "clue", "reason", "column", "hit-points", "reroll", "text"),
)


@lru_cache(maxsize=16)
def purposes_of(rules: RuleSet) -> list[str]:
    parts = [part for _, part in parts_of(rules, "")]
    declared = [part.purpose for part in parts if isinstance(part, Table | Check | Let)]
    rolled = [id for id, counter in rules.counters.items() if counter.maximum and not counter.spent]
    return list(dict.fromkeys([*_BUILT_IN, *declared, *rolled]))
