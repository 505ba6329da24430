"""The chance of each total of some dice."""

from collections import Counter

from ..dice import Expression, parse, seeded_draw
from .budget import OverBudget
from .distribution import Distribution, distribution
from .reports import RollOdds, Total, precision

MAX_TOTALS = 1_000  # listed one by one; more are put into this many runs
_MAX_SAMPLES = 100_000
_MAX_FACES = 4_000_000  # rolled in all the samples: under a second
_SLOWER = 20  # a die that may be rolled again costs about as much as so many plain ones


def roll(text: str) -> RollOdds:
    """Exact, unless the dice are huge. Raises DiceError."""
    expression = parse(text)
    try:
        spread, samples = distribution(expression), 0
    except OverBudget:
        spread, samples = _sampled(expression)
    totals = _listed(spread)
    return {
        "dice": str(expression),
        **precision(samples, [total["chance"] for total in totals]),
        "mean": spread.mean,
        "totals": totals,
    }


def _sampled(expression: Expression) -> tuple[Distribution, int]:
    draw = seeded_draw(0)
    cost = sum(
        pool.count * (_SLOWER if pool.reroll or pool.explode else 1) for pool in expression.dice.pools()
    )
    samples = min(_MAX_FACES // cost, _MAX_SAMPLES)
    return Distribution(Counter(expression.roll(draw).total for _ in range(samples))), samples


def _listed(spread: Distribution) -> list[Total]:
    totals = spread.totals
    runs = [(total, total) for total in totals]
    if len(totals) > MAX_TOTALS:
        width = (totals[-1] - totals[0]) // MAX_TOTALS + 1
        runs = [(low, min(low + width - 1, totals[-1])) for low in range(totals[0], totals[-1] + 1, width)]
    return [{"low": low, "high": high, "chance": spread.chance(low, high)} for low, high in runs]
