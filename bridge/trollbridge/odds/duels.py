"""Two tokens trade plain attacks until one is out."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Unpack

from ..errors import Refusal
from ..rules import RuleSet, Token
from .budget import OverBudget
from .contest import Contest, Settings
from .reports import FightOdds
from .solver import solve
from .tally import MAX_ROUNDS, Ending


def duel(rules: RuleSet, tokens: Mapping[str, Token], **settings: Unpack[Settings]) -> FightOdds:
    """Exact if that fits the budget, and otherwise sampled. Raises Refusal."""
    if len(tokens) != 2:
        raise Refusal("A duel takes two different tokens. To match one against its twin, declare it twice.")
    contest = Contest(rules, tokens, {id: id for id in tokens}, settings)
    if settings.get("samples") is None:
        with suppress(OverBudget):
            return contest.report(solve(contest))
    return contest.report(contest.sample(partial(_play, contest)))


def _play(contest: Contest) -> tuple[Ending, int]:
    first, second = contest.fighters
    initiative, take_turn, random = contest.initiative, contest.turns.draw, contest.generator.random
    rounds, lead = 0, 0.0
    while rounds < MAX_ROUNDS and not (first.out or second.out):
        if not (rounds and initiative.is_kept):
            lead = initiative.draw_lead(first, second)
        rounds += 1
        if random() < lead:
            first, second = take_turn(first, second)
            if not (first.out or second.out):
                second, first = take_turn(second, first)
        else:
            second, first = take_turn(second, first)
            if not (first.out or second.out):
                first, second = take_turn(first, second)
    return (first.shape, second.shape), rounds
