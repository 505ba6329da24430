"""The words by which dice are typed in, as in "attack 17; damage 3 4"."""

from ..rules import RuleSet

_BUILT_IN = (
    *("attack", "damage", "table", "save", "duration", "amount", "advancement", "initiative", "morale"),
    *("ability", "bystander", "chance", "clue", "column", "hit-points", "reason", "reroll", "text"),
)


def purposes_of(rules: RuleSet) -> list[str]:
    return list(dict.fromkeys([*_BUILT_IN, *(table.purpose for table in rules.tables.values())]))
