"""Two tokens take turns at each other until one is out."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Unpack

from ..errors import Refusal
from ..rules import Dice, RuleSet, Token
from .budget import OverBudget
from .contest import Contest, Settings, settle
from .exchanges import Changes, Exchange
from .fighters import Shape
from .reports import FightOdds
from .solver import solve
from .tally import MAX_ROUNDS, Ending
from .ties import retied
from .turns import ACTOR, END, START, TARGET, actions_for

_THE_OTHER = dict.fromkeys((ACTOR, TARGET, "0", "1"), "the other")  # who lives for as long as the duel lasts


def duel(rules: RuleSet, tokens: Mapping[str, Token], **settings: Unpack[Settings]) -> FightOdds:
    """Exact if that fits the budget, and otherwise sampled. Raises Refusal."""
    if len(tokens) != 2:
        raise Refusal("A duel takes two different tokens. To match one against its twin, declare it twice.")
    return settle(_duel, rules, tokens, {id: id for id in tokens}, settings)


def _duel(contest: Contest) -> FightOdds:
    turns = Exchange(partial(take_turn, contest.rules), contest.generator)
    if contest.settings.get("samples") is None:
        with suppress(OverBudget):
            return contest.report(solve(contest, turns))
    return contest.sample(partial(_play, contest, turns))


def take_turn(rules: RuleSet, shapes: Sequence[Shape], before: Sequence[Token], dice: Dice) -> Changes:
    tokens = START.play(rules, dict(zip((ACTOR, TARGET), before, strict=True)), dice)
    for click in actions_for(rules, *tokens.values()):
        if not any(each.career.puts_out(token) for each, token in zip(shapes, tokens.values(), strict=True)):
            tokens = click.play(rules, tokens, dice)
    actor, target = (retied(each, _THE_OTHER) for each in END.play(rules, tokens, dice).values())
    return shapes[0].change(before[0], actor), shapes[1].change(before[1], target), None


def _play(contest: Contest, turns: Exchange) -> tuple[Ending, int]:
    first, second = contest.fighters
    initiative, take_turn, random = contest.initiative, turns.draw, contest.generator.random
    rounds, kept_lead = 0, None
    if initiative.is_kept and not (first.out or second.out):
        (own, _), (other, _) = initiative.draw(contest.fighters, (0, 1))
        kept_lead = 0.5 if own == other else own > other
    while rounds < MAX_ROUNDS and not (first.out or second.out):
        rounds += 1
        if random() < (initiative.lead(first, second) if kept_lead is None else kept_lead):
            first, second = take_turn(first, second)
            if not (first.out or second.out):
                second, first = take_turn(second, first)
        else:
            second, first = take_turn(second, first)
            if not (first.out or second.out):
                first, second = take_turn(first, second)
    return (first.end, second.end), rounds
