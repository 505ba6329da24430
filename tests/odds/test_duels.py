from contextlib import suppress

import pytest

from tests.odds.cast import LIBRARY, house_rules, scenario, token
from trollbridge import odds
from trollbridge.dice import seeded_draw
from trollbridge.errors import Refusal
from trollbridge.odds.answerers import RandomDice
from trollbridge.odds.fates import fate_of
from trollbridge.rules import Request, conditions_of, resolve, with_conditions

TROLLSMYTH = LIBRARY.get("trollsmyth")


@pytest.mark.parametrize(("scale", "wins"), [(1, 0.10532467417673765), (10, 1.2002027397982085e-05)])
def test_the_plain_duel_is_exact(scale, wins):
    plain = scenario("plain-duel")
    tokens = {id: each.but(hp=each.hp * scale, max_hp=each.hp * scale) for id, each in plain.tokens.items()}
    found = odds.duel(plain.rules, tokens)
    assert found["method"] == "exact"
    assert found["wins"] == pytest.approx({"green": wins, "red": 1 - wins}, rel=1e-12, abs=0)


def test_red_against_green_is_exact_under_the_full_rules():
    knights = scenario("red-vs-green")
    found = odds.duel(knights.rules, knights.tokens)
    assert found["method"] == "exact"
    assert found["wins"] == pytest.approx({"green": 0.235816191, "red": 0.764183809})
    # 2d6 puts a knight in a helmet out in 15 ways: 1 kills, 5 leave him dying (3 short of a limb), 9 maim.
    lost, green = found["wins"]["red"], found["fighters"]["green"]
    assert green["outcomes"] == pytest.approx(
        {
            "dead": lost / 15,
            "dying": lost * 5 / 15,
            "maimed": lost * 9 / 15,
            "unconscious": 0,
            "fighting": 1 - lost,
        }
    )
    assert green["lasting_wound"] == pytest.approx(lost * 12 / 15)


def play_by_clicks(rules, start, dice):
    """A duel as a GM would click it, with none of the odds' memos. Gives the winner and the rounds."""
    tokens = dict(start)

    def click(action, actor=None, targets=(), **options):
        tokens.update(resolve(rules, Request(action, dict(tokens), actor, targets, options), dice).after)

    for rounds in range(1, 1000):
        click("initiative", targets=tuple(tokens), refresh=rounds > 1)
        toss = dict(zip(tokens, (0.5, dice._draw(1, 2)[0] - 1), strict=True))
        order = sorted(tokens, key=lambda id: (tokens[id].initiative, toss[id]), reverse=True)
        for actor, target in (order, order[::-1]):
            click("start-turn", targets=(actor,))
            with suppress(Refusal):
                click("stand" if "prone" in conditions_of(tokens[actor]) else "attack", actor, (target,))
            click("end-turn", targets=(actor,))
            standing = [id for id in tokens if fate_of(tokens[id], start[id]).outcome == "fighting"]
            if len(standing) < 2:
                return standing, rounds
    raise AssertionError("it never ended")


PAIRS = {
    "trollsmyth": (token(4, role="pc", shield=True, helmet=True), token(9, weapon="sword")),
    "trollsmyth-scifi": (token(4, role="pc", armour="living"), token(None, hd="1", damage="1d4")),
    "trollsmyth-5e": (token(2, role="pc", level=0, weapon="none", dex=14), token(2, damage="1")),
    "bastards-blade": (token(5, side="one"), token(7, side="other", weapon="sword")),
}


@pytest.mark.parametrize("ruleset", PAIRS)
def test_exact_sampled_and_clicked_duels_agree(ruleset):
    rules, tokens = LIBRARY.get(ruleset), dict(zip("ab", PAIRS[ruleset], strict=True))
    exact, sampled = odds.duel(rules, tokens), odds.duel(rules, tokens, samples=4000, seed=1)
    assert (exact["method"], sampled["method"]) == ("exact", "sampled")
    assert sampled["wins"] == pytest.approx(exact["wins"], abs=1.5 * sampled["margin"])
    assert sampled["rounds"] == pytest.approx(exact["rounds"], rel=0.05)
    assert sampled["fighters"]["a"]["outcomes"] == pytest.approx(
        exact["fighters"]["a"]["outcomes"], abs=0.025
    )

    dice = RandomDice(seeded_draw(1))
    clicked = [play_by_clicks(rules, tokens, dice) for _ in range(400)]
    assert sum(standing == ["a"] for standing, _ in clicked) / 400 == pytest.approx(
        exact["wins"]["a"], abs=0.06
    )
    assert sum(rounds for _, rounds in clicked) / 400 == pytest.approx(exact["rounds"], rel=0.1)


@pytest.mark.parametrize("ruleset", PAIRS)
def test_twins_are_even(ruleset):
    found = odds.duel(LIBRARY.get(ruleset), {"a": token(), "b": token()})
    assert found["wins"] == pytest.approx({"a": 0.5, "b": 0.5})


def test_the_quicker_weapon_strikes_first():
    hits = 12 / 20  # a +2 bonus against AC 8
    tokens = {"slow": token(1, ac=8, attack_bonus=2), "quick": token(1, ac=8, attack_bonus=2, weapon="spear")}
    found = odds.duel(TROLLSMYTH, tokens)
    assert found["wins"]["quick"] == pytest.approx(hits / (1 - (1 - hits) ** 2))
    assert found["rounds"] == pytest.approx(1 / (1 - (1 - hits) ** 2))


@pytest.mark.parametrize("samples", [None, 2])
def test_a_duel_in_which_nobody_can_hit_never_ends(samples):
    found = odds.duel(LIBRARY.get("bastards-blade"), {"a": token(ac=40), "b": token(ac=40)}, samples=samples)
    assert (found["endless"], found["wins"], found["rounds"]) == (pytest.approx(1), {"a": 0, "b": 0}, None)


def test_a_duel_in_which_the_fallen_always_rise_never_ends(tmp_path):
    text = '[tables.death-and-dismemberment]\non = []\n[features.troll]\non = "zero"\ndo = { refill = "hp" }'
    found = odds.duel(house_rules(tmp_path, text), {"a": token(role="boss"), "b": token(role="boss")})
    assert (found["method"], found["endless"]) == ("exact", pytest.approx(1))


def test_whoever_is_out_already_has_lost():
    found = odds.duel(TROLLSMYTH, {"a": with_conditions(TROLLSMYTH, token(), ["unconscious"]), "b": token()})
    assert (found["wins"], found["rounds"]) == ({"a": 0, "b": 1}, 0)


def test_an_old_maiming_does_not_put_a_fighter_out():
    found = odds.duel(TROLLSMYTH, {"a": with_conditions(TROLLSMYTH, token(), ["lost-leg"]), "b": token()})
    assert found["wins"]["a"] == pytest.approx(0.5)
    assert found["fighters"]["a"]["lasting_wound"] == 0


def test_fighting_on_lets_the_maimed_win():
    tokens = {"a": token(1, role="pc", helmet=True), "b": token(8)}
    giving_up = odds.duel(TROLLSMYTH, tokens)
    going_on = odds.duel(TROLLSMYTH, tokens, fight_on=True, samples=300, seed=1)
    assert going_on["wins"]["a"] > giving_up["wins"]["a"] + going_on["margin"]
    assert going_on["wins"]["a"] > going_on["fighters"]["a"]["outcomes"]["fighting"]


def test_past_the_budget_it_samples_to_half_a_point(monkeypatch):
    monkeypatch.setattr("trollbridge.odds.solver.MAX_STEPS", 10)
    shares = []
    found = odds.duel(TROLLSMYTH, {"a": token(), "b": token()}, seed=1, seconds=100, progress=shares.append)
    assert found["method"] == "sampled"
    assert found["wins"]["a"] == pytest.approx(0.5, abs=0.01)
    assert 0 < found["margin"] <= 0.005
    assert shares and all(0 < share < 1 for share in shares)
    assert found == odds.duel(TROLLSMYTH, {"a": token(), "b": token()}, seed=1, seconds=100)


def test_a_token_that_cannot_fight_is_refused_by_name():
    with pytest.raises(Refusal, match="Bob has no AC"):
        odds.duel(TROLLSMYTH, {"a": token(), "b": token(name="Bob", ac=None).but(class_=None)})


@pytest.mark.parametrize(("power", "is_felt"), [("hug", True), ("disease", False)])
def test_a_power_that_counts_hits_sees_the_whole_attack(power, is_felt):
    rules, foe = LIBRARY.get("bx"), token(8, damage="1d6")
    claws = {"name": "claw", "count": 2, "damage": "1"}
    plain, armed = (token(attacks=[claws | {"powers": powers}]) for powers in ([], [power]))
    without, with_it = (odds.duel(rules, {"a": each, "b": foe}) for each in (plain, armed))
    assert (without["method"], with_it["method"]) == ("exact", "exact")
    assert (with_it["wins"]["a"] > without["wins"]["a"] + 0.1) == is_felt


def test_death_saves_leave_a_duel_exact():
    rules, hero = LIBRARY.get("5e"), token(6, role="pc")
    found = odds.duel(rules, {"a": hero, "b": token(damage="1d4")})
    assert found["method"] == "exact"
    outcomes = found["fighters"]["a"]["outcomes"]
    assert 0 < outcomes["dead"] < 0.01  # of massive damage: the duel is over before any save
    assert outcomes["dying"] + outcomes["dead"] == pytest.approx(found["wins"]["b"])
