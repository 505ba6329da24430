"""The memo's short cuts against the plain way: the rules run once for every total of every roll."""

import operator
from collections import Counter, defaultdict
from functools import partial
from itertools import pairwise, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.odds.cast import LIBRARY, house_rules, token
from trollbridge.dice import Roll
from trollbridge.odds.answerers import CarefulPlayer
from trollbridge.odds.blows import Blows
from trollbridge.odds.budget import Budget
from trollbridge.odds.distribution import Distribution, distribution
from trollbridge.odds.duels import take_turn
from trollbridge.odds.exchanges import Exchange
from trollbridge.odds.fates import fate_of
from trollbridge.odds.fighters import Career
from trollbridge.odds.turns import Click
from trollbridge.odds.watched import Findings, Variable, Watched
from trollbridge.odds.wounds import Overlooked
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

    first, second = Variable(x, 0, Findings(), 0, -9, 9), Variable(y, 1, Findings(), 1, -9, 9)
    answer = ask(Watched(first), Watched(second))
    for other_x in range(first.low, first.high + 1):
        for other_y in range(second.low, second.high + 1):
            assert ask(other_x, other_y) == answer


def few_totals(expression):
    """A d20 with only three faces keeps the plain way quick."""
    return Distribution({1: 1, 9: 2, 20: 1}) if str(expression) == "1d20" else distribution(expression)


@pytest.fixture(autouse=True)
def _small_d20(monkeypatch):
    monkeypatch.setattr("trollbridge.odds.memo._totals_of", few_totals)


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


def likeness(token):
    """All that a fight can tell of a token that is still in it."""
    counts = Counter()
    for wound in token.conditions:
        counts[wound.condition, wound.modifiers, wound.clock] += wound.times
    stacks = {wound.condition for wound in token.conditions if wound.stacks}
    wounds = {kind: count if kind[0] in stacks else 1 for kind, count in (+counts).items()}
    return token.but(conditions=()), frozenset(wounds.items())


def every_total(rules, before, actions):
    """With plain tokens and numbers, through `resolve` alone."""
    chances, untried = defaultdict(float), [[]]
    while untried:
        dice, tokens = ListedDice(untried.pop()), dict(zip("ab", before, strict=True))
        for action, actor, target in actions:
            tokens |= resolve(rules, Request(action, dict(tokens), actor, (target,)), dice).after
        fates = [fate_of(*pair) for pair in zip(tokens.values(), before, strict=True)]
        left = zip(fates, tokens.values(), strict=True)
        chances[tuple((fate, fate.outcome == "fighting" and likeness(each)) for fate, each in left)] += (
            dice.chance
        )
        untried += dice.untried
    return chances


def listed(exchange, actor, target):
    known = exchange.outcomes(actor, target, Budget(10_000))
    bounds = pairwise([0, *known.thresholds, 1])
    for (change, struck, more), (low, high) in zip(known.each, bounds, strict=True):
        for pair, chance in listed(more, change(actor), struck) if more else [((change(actor), struck), 1)]:
            yield pair, chance * (high - low)


def assert_same_turns(rules, attacker, defender, hit_points):
    """One memo serves for all the hit points, so that a range that is too wide would show."""
    whole_turn = [("start-turn", None, "a"), ("attack", "a", "b"), ("end-turn", None, "a")]

    def check(short_cuts):
        firsts = [
            Career(rules, each, fight_on=False, short_cuts=short_cuts).first for each in (attacker, defender)
        ]
        ways = [
            (Exchange(partial(take_turn, rules), Random(0)), whole_turn),
            (Blows(rules, Random(0), short_cuts=short_cuts).exchange(Click("attack")), whole_turn[1:2]),
        ]
        for (exchange, actions), points in product(ways, hit_points):
            pair = [
                each.shape.fighter((hp, *each.numbers[1:])) for each, hp in zip(firsts, points, strict=True)
            ]
            found = defaultdict(float)
            for after, chance in listed(exchange, *pair):
                tokens = [not each.out and likeness(each.shape.token_with(each.numbers)) for each in after]
                found[tuple(zip([each.end.fate for each in after], tokens, strict=True))] += chance
            before = [
                each.but(hp=each.hp and hp) for each, hp in zip((attacker, defender), points, strict=True)
            ]
            assert found == pytest.approx(every_total(rules, before, actions))

    try:
        check(short_cuts=True)
    except Overlooked:
        check(short_cuts=False)
        return "without short cuts"
    return "with short cuts"


HIT_POINTS = [(12, 12), (3, 5), (11, 0)]
HARD_TO_HIT = {"trollsmyth": -9, "trollsmyth-scifi": 28, "trollsmyth-5e": 30, "bastards-blade": 21}


@pytest.mark.parametrize("ruleset", HARD_TO_HIT)
def test_a_turn_is_the_sum_of_every_total(ruleset):
    attacker = token(12, role="pc", damage="1d3+2")
    defender = token(12, role="pc", ac=HARD_TO_HIT[ruleset], helmet=True, armour="plate")
    assert assert_same_turns(LIBRARY.get(ruleset), attacker, defender, HIT_POINTS) == "with short cuts"


@pytest.mark.parametrize("ruleset", ["trollsmyth", "bastards-blade"])
def test_the_shipped_tables_are_learnt_apart_from_the_blow(ruleset):
    """The sampler's speed rests on it: nothing in the click may look at the victim after its table."""
    rules = LIBRARY.get(ruleset)
    pair = [
        Career(rules, token(1, role=role), fight_on=False, short_cuts=True).first for role in ("boss", "pc")
    ]
    exchange = Blows(rules, Random(0), short_cuts=True).exchange(Click("attack"))
    outcomes = exchange.outcomes(*pair, Budget(100)).each
    assert {struck.hp for _, struck, table in outcomes if table is None} == {1}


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
