import pytest

from tests.odds.cast import LIBRARY, token
from trollbridge import odds
from trollbridge.errors import Refusal

TROLLSMYTH = LIBRARY.get("trollsmyth")


@pytest.mark.parametrize("ruleset", ["trollsmyth", "trollsmyth-5e", "bastards-blade"])
def test_a_fight_of_two_is_their_duel(ruleset):
    rules, tokens = LIBRARY.get(ruleset), {"a": token(role="henchman", dex=16), "b": token(8, weapon="mace")}
    fight, duel = odds.fight(rules, tokens, samples=4000, seed=1), odds.duel(rules, tokens)
    assert fight["wins"]["party"] == pytest.approx(duel["wins"]["a"], abs=1.5 * fight["margin"])
    assert fight["rounds"] == pytest.approx(duel["rounds"], rel=0.05)


def test_the_weakest_falls_first_only_if_it_is_picked_on():
    party = {"frail": token(3, role="henchman"), "stout": token(30, role="henchman")}
    tokens = party | {f"orc{n}": token(4, name=f"Orc {n}") for n in range(3)}
    deaths = {}
    for targeting, sentence in odds.TARGETING.items():
        found = odds.fight(TROLLSMYTH, tokens, targeting=targeting, samples=1000, seed=1)
        assert sentence in found["policy"]
        assert sum(found["wins"].values()) == pytest.approx(1)
        deaths[targeting] = found["fighters"]["frail"]["outcomes"]["dead"]
    assert deaths["weakest"] > deaths["random"] + 0.05


def test_three_sides_fight_until_one_is_left():
    found = odds.fight(TROLLSMYTH, {side: token(side=side) for side in "abc"}, samples=3000, seed=1)
    assert found["wins"] == pytest.approx(dict.fromkeys("abc", 1 / 3), abs=0.03)


def test_one_side_alone_is_refused():
    with pytest.raises(Refusal, match="same side"):
        odds.fight(TROLLSMYTH, {"a": token(), "b": token()})


def test_a_host_is_refused():
    with pytest.raises(Refusal, match="up to 100"):
        odds.fight(TROLLSMYTH, {str(n): token(side=str(n % 2)) for n in range(101)})
