import icepool
import pytest
from icepool import d

from trollbridge import odds
from trollbridge.dice import DiceError, parse
from trollbridge.rulesets import numbers

SAME_DICE = {
    "1d20+5": d(20) + 5,
    "2d4+1": 2 @ d(4) + 1,
    "4d6kh3": d(6).highest(4, 3),
    "2d20kl1": d(20).lowest(2, 1),
    "7d8dh2": d(8).lowest(7, 5),
    "3d6kh3": 3 @ d(6),
    "d% - 2d6": d(100) - 2 @ d(6),
    "(1d6+1)*10": (d(6) + 1) * 10,
    "1d4*1d6-3": d(4) * d(6) - 3,
    "100d6": 100 @ d(6),
    "2-8": 2 @ d(4),
    "d66": d(6) * 10 + d(6),
    "2d6!": 2 @ d(6).explode(depth=20),
    "1d6!>=5": d(6).explode([5, 6], depth=20),
    "2d4!kh1": d(4).explode(depth=20).highest(2, 1),
    "2d6r<3": 2 @ d(6).reroll([1, 2], depth=1),
    "4d6rr1kh3": d(6).reroll([1], depth="inf").highest(4, 3),
    "3d6r1kl2": d(6).reroll([1], depth=1).lowest(3, 2),
    "3d1": icepool.Die([3]),
    "7": icepool.Die([7]),
}


@pytest.mark.parametrize("text", SAME_DICE)
def test_a_distribution_is_icepools(text):
    found, die = odds.roll(text), SAME_DICE[text]
    assert found["method"] == "exact"
    assert {total["low"]: total["chance"] for total in found["totals"]} == {
        outcome: float(die.probability(outcome)) for outcome in die.outcomes()
    }
    assert found["mean"] == float(die.mean())


def test_too_many_totals_are_listed_in_runs():
    totals = odds.roll("3d1000")["totals"]
    assert len(totals) <= 1000
    assert (totals[0]["low"], totals[-1]["high"]) == (3, 3000)
    assert sum(total["chance"] for total in totals) == pytest.approx(1)


def test_huge_dice_are_sampled():
    found = odds.roll("1d10000*1d10000")
    assert found["method"] == "sampled"
    assert found["mean"] == pytest.approx(5000.5**2, rel=0.01)


def test_text_that_is_not_dice_is_refused():
    with pytest.raises(DiceError, match="2d6"):
        odds.roll("lots")


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0, "0%"),
        (1e-12, "under 1 in a billion"),
        (1.2e-5, "1 in 83,000"),
        (0.278, "27.8%"),
        (0.9999, "over 99.9%"),
        (1, "100%"),
    ],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, words):
    assert odds.chance_in_words(chance) == words


@pytest.mark.parametrize("dice", ["1d6!", "2d2!", "2d6!", "2d4!kh1", "1d6!>=5", "1d6!+1d4", "1d6rr1!"])
def test_a_table_is_asked_to_cover_just_the_totals_that_its_dice_can_make(dice):
    covered = [n for span in numbers.totals(parse(dice)) for n in range(span.low, span.high + 1)]
    assert covered == [total["low"] for total in odds.roll(dice)["totals"] if total["chance"]]
