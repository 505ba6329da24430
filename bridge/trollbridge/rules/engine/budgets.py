"""An ability that reaches only so far among its targets: 2d8 hit dice of sleep, or three missiles."""

from collections.abc import Sequence

from ..schema.definitions import Budget
from . import facts, state
from .play import Play, Situation


def shares(play: Play, situation: Situation, budget: Budget, targets: Sequence[str]) -> dict[str, int]:
    """How much of the budget goes to each target that it reaches."""
    costs = {target: facts.about(play, situation, target).fixed(budget.cost) for target in targets}
    weakest_first = sorted(targets, key=lambda target: (costs[target], _strength(play, target)))
    view = facts.about(play, situation, weakest_first[0])
    rolled = play.roll("amount", *view.rollable(budget.amount))
    left = view.bounded(budget.amount, play.show(rolled, budget.name, None))
    if budget.spread:
        each, over = divmod(max(left, 0), len(targets))
        return {target: each + (place < over) for place, target in enumerate(targets[: max(left, 0)])}
    reached: dict[str, int] = {}
    for target in weakest_first:
        if costs[target] > left and (reached or not budget.at_least_one):
            break
        reached[target] = costs[target]
        left -= costs[target]
    return reached


def _strength(play: Play, address: str) -> tuple[float, int]:
    token = play[address]
    return state.hit_dice(token) if token.level is None else (token.level, 0)
