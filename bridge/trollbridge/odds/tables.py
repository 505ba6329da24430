"""The chance of each row of a table, and of what it leaves of a token."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from ..dice import parse
from ..errors import Refusal
from ..rules import Dice, Request, RuleSet, Token, match, resolve
from ..rules.events import RowRead
from ..rules.names import suggestion
from .budget import Budget, OverBudget
from .fates import Fate, fate_of
from .fighters import Career, Shape
from .memo import MAX_BRANCHES, Memo
from .reports import TableOdds, precision, prospects

SAMPLES = 10_000  # of a table that leads to too many others to solve: good to a percentage point
_SUBJECT = "subject"

_Reading = tuple[str | None, Fate]


def typical_token(rules: RuleSet, *, level: int = 1, helmet: bool = False) -> Token:
    """A player character of the default class, with average scores, middling armour, a sword and gear."""
    class_id = rules.house.default_class
    armours = sorted(rules.armour, key=lambda id: rules.armour[id].bonus)
    hp = level * parse(rules.classes[class_id].hit_die).high
    return Token.model_validate(
        {
            "name": f"a level {level} {class_id}{' in a helmet' if helmet else ''}",
            "role": "pc",
            "class": class_id,
            "level": level,
            "hp": hp,
            "max_hp": hp,
            "helmet": helmet,
            "armour": armours[len(armours) // 2] if armours else None,
            "weapon": match("sword", rules.weapons),
            "gear": 5,
        }
    )


def table(
    rules: RuleSet, table_id: str, token: Token | None = None, *, column: str | None = None, damage: int = 0
) -> TableOdds:
    """A table that is rolled at 0 hit points finds the token there. Raises Refusal."""
    if table_id not in rules.tables:
        raise Refusal(f'{rules.name} has no table "{table_id[:40]}". {suggestion(table_id, rules.tables)}')
    entry = rules.tables[table_id]
    if column and not entry.columns:
        raise Refusal(f"{entry.name} has no columns. Leave the column out.")
    token = token or typical_token(rules)
    if {"zero", "exactly-zero", "hit-at-zero"}.intersection(entry.on):
        token = token.but(hp=0, max_hp=token.max_hp or token.hp)
    options = {"table": table_id, "damage": damage} | ({"column": column} if column else {})
    readings, samples = _readings(rules, token, options)
    by_row: defaultdict[str | None, float] = defaultdict(float)
    for (numbers, _), chance in readings.items():
        by_row[numbers] += chance
    return {
        "table": table_id,
        "name": entry.name,
        "token": token.name,
        "column": column,
        **precision(samples, [0.5]),
        "rows": [
            {"numbers": str(span), "text": row.text, "chance": by_row[str(span)]}
            for span, row in entry.in_order
        ],
        **prospects((fate, chance) for (_, fate), chance in readings.items()),
    }


def _readings(
    rules: RuleSet, token: Token, options: Mapping[str, object]
) -> tuple[Mapping[_Reading, float], int]:
    """The chance of each row and fate together, and the number of samples behind it."""

    def read(shapes: Sequence[Shape], tokens: Sequence[Token], dice: Dice) -> _Reading:
        result = resolve(
            rules, Request("roll-table", {_SUBJECT: tokens[0]}, None, (_SUBJECT,), options), dice
        )
        numbers = next((event.numbers for event in result.events if isinstance(event, RowRead)), None)
        return numbers, fate_of(result.after.get(_SUBJECT, tokens[0]), token)

    memo, fighters = Memo(read, Random(0)), [Career(rules, token, fight_on=True).first]
    try:
        return memo.spread(fighters, Budget(MAX_BRANCHES)).chances, 0
    except OverBudget:
        counts = Counter(memo.draw(fighters) for _ in range(SAMPLES))
        return {reading: count / SAMPLES for reading, count in counts.items()}, SAMPLES
