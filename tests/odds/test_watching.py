"""The memo's short cuts against the plain way: the rules run once for every total of every roll."""

import operator
from collections import defaultdict
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.odds.cast import LIBRARY, house_rules, token
from trollbridge.dice import Roll
from trollbridge.odds.answerers import CarefulPlayer
from trollbridge.odds.budget import Budget
from trollbridge.odds.distribution import Distribution, distribution
from trollbridge.odds.fighters import Career
from trollbridge.odds.turns import Turns
from trollbridge.odds.watched import Variable, Watched
from trollbridge.rules import Request, resolve

SMALL = st.integers(-6, 6)
QUESTIONS = [
    *(operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt),
    lambda a, b: bool(a - b),
    lambda a, b: max(a, b) // 2,
    lambda a, b: f"{a * b}",
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(SMALL, SMALL, st.tuples(SMALL, SMALL, SMALL), st.sampled_from(QUESTIONS), st.booleans())
def test_an_answer_holds_throughout_the_ranges_noted(x, y, terms, question, swapped):
    def ask(x, y):
        sides = [terms[0] * x + terms[1], terms[2] - y]
        return question(*(reversed(sides) if swapped else sides))

    first, second = Variable(x, 0, -9, 9), Variable(y, 1, -9, 9)
    answer = ask(Watched(first), Watched(second))
    for other_x in range(first.low, first.high + 1):
        for other_y in range(second.low, second.high + 1):
            assert ask(other_x, other_y) == answer


def few_totals(expression):
    """A d20 with only three faces keeps the plain way quick."""
    return Distribution({1: 1, 9: 2, 20: 1}) if str(expression) == "1d20" else distribution(expression)


@pytest.fixture(autouse=True)
def _small_d20(monkeypatch):
    monkeypatch.setattr("trollbridge.odds.answerers.distribution", few_totals)


class ListedDice(CarefulPlayer):
    def __init__(self, totals):
        self.totals, self.rolls, self.chance, self.untried = totals, 0, 1.0, []

    def roll(self, purpose, expression):
        spread = few_totals(expression)
        if self.rolls == len(self.totals):
            self.untried += [[*self.totals, total] for total in spread.totals[1:]]
            self.totals.append(expression.low)
        total = self.totals[self.rolls]
        self.rolls += 1
        self.chance *= spread.chance(total, total)
        return Roll(expression, total, [])


def every_total(rules, actor, target):
    chances, untried = defaultdict(float), [[]]
    before = [fighter.shape.token_with(fighter.numbers) for fighter in (actor, target)]
    while untried:
        dice, tokens = ListedDice(untried.pop()), dict(zip("ab", before, strict=True))
        for action in (Request("attack", tokens, "a", ("b",)), Request("end-turn", tokens, None, ("a",))):
            tokens |= resolve(rules, action, dice).after
        after = (
            actor.shape.change(before[0], tokens["a"])(actor),
            target.shape.change(before[1], tokens["b"])(target),
        )
        chances[after] += dice.chance
        untried += dice.untried
    return chances


def assert_same_turns(rules, attacker, defender, hit_points):
    """One memo serves for all the hit points, so that a range that is too wide would show."""
    turns = Turns(rules, Random(0))
    shapes = [Career(each, fight_on=False).first.shape for each in (attacker, defender)]
    for own, other in hit_points:
        actor, target = shapes[0].fighter((own, 12)), shapes[1].fighter((other, 12))
        turn, found = turns.turn(actor, target, Budget(10_000)), defaultdict(float)
        found[actor, target] += turn.idles
        for change, struck in turn.moves:
            for chance, fighter in struck:
                found[change(actor), fighter] += chance
        assert found == pytest.approx({(actor, target): 0} | every_total(rules, actor, target))


HIT_POINTS = [(12, 12), (3, 5), (11, 0)]
HARD_TO_HIT = {"trollsmyth": -9, "trollsmyth-scifi": 28, "trollsmyth-5e": 30, "bastards-blade": 21}


@pytest.mark.parametrize("ruleset", HARD_TO_HIT)
def test_a_turn_is_the_sum_of_every_total(ruleset):
    attacker = token(12, role="pc", damage="1d3+2")
    defender = token(12, role="pc", ac=HARD_TO_HIT[ruleset], helmet=True, armour="plate")
    assert_same_turns(LIBRARY.get(ruleset), attacker, defender, HIT_POINTS)


def test_a_suits_own_hit_points_and_a_shield():
    defender = token(12, role="pc", ac=28, armour="arachnid", shield=True)
    assert_same_turns(LIBRARY.get("trollsmyth-scifi"), token(damage="1d12"), defender, HIT_POINTS)


def test_a_later_roll_that_bears_on_an_earlier_one():
    rules, unrolled = LIBRARY.get("trollsmyth"), token(None, hd="1")
    assert_same_turns(rules, token(), unrolled, [(12, 0)])


def test_a_house_rule_that_reads_both_fighters_hit_points(tmp_path):
    text = """
        [features.leech]
        on = "dealt-damage"
        if = ["missing-hp 2+"]
        do = { gain = "hp", amount = { roll = "1d2", plus = { damage = 1 } } }
        [features.wince]
        on = "below-half"
        do = { inflict = "stunned" }
        [tables.death-and-dismemberment]
        dice = { roll = "1d2", plus = { overkill = 3 } }
    """
    attacker, defender = token(12, role="pc"), token(12, role="pc", ac=-9)
    assert_same_turns(house_rules(tmp_path, text), attacker, defender, [*HIT_POINTS, (10, 6), (3, 1)])
