import json
from contextlib import suppress

import pytest

from tests.odds.cast import LIBRARY, house_rules, monster, token
from trollbridge import odds
from trollbridge.errors import Refusal, TrollbridgeError
from trollbridge.odds.fighters import Shape
from trollbridge.rules import values_in_force

TROLLSMYTH = LIBRARY.get("trollsmyth")


@pytest.mark.parametrize("ruleset", ["trollsmyth", "trollsmyth-5e", "bastards-blade"])
def test_a_fight_of_two_is_their_duel(ruleset):
    rules, tokens = LIBRARY.get(ruleset), {"a": token(role="henchman", dex=16), "b": token(8, weapon="mace")}
    fight, duel = odds.fight(rules, tokens, samples=1000, seed=1), odds.duel(rules, tokens)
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


def mixtures():
    """Each rule set alone, and each add-on over a base that takes it."""
    yield from ((id, ()) for id in LIBRARY.ids())
    for addon in LIBRARY.addons():
        for base in ("bx", "5e", "trollsmyth", "trollsmyth-5e"):
            with suppress(TrollbridgeError):
                LIBRARY.get(base, (addon,))
                yield base, (addon,)
                break


@pytest.mark.parametrize(("ruleset", "addons"), list(mixtures()))
def test_all_rules_give_odds_with_no_watched_number_left_in_them(ruleset, addons, monkeypatch):
    shapes, make = [], Shape.__init__
    monkeypatch.setattr(Shape, "__init__", lambda *own, **more: shapes.append(own[2]) or make(*own, **more))
    rules = LIBRARY.get(ruleset, addons)
    hero = token(5, role="pc", ac=None, shield=True, armour="leather")
    tokens = {"hero": hero, "friend": hero.but(helmet=True), "boss": token(9, role="boss"), "orc": token(3)}
    found = odds.fight(rules, tokens, samples=40, seed=1)
    assert sum(found["wins"].values()) + found["draw"] == pytest.approx(1)
    assert json.loads(json.dumps(found)) == found
    assert "Watched" not in repr([each.conditions for each in shapes] + [vars(each) for each in shapes])


def test_every_listed_monster_can_be_fought():
    rules, hero = LIBRARY.get("bx"), token(9, role="pc", weapon_magical=True)
    for id in rules.monsters:
        found = odds.fight(rules, {"a": hero, "b": hero, "it": monster(rules, id)}, samples=5, seed=1)
        assert sum(found["wins"].values()) + found["draw"] == pytest.approx(1), id


def test_the_risks_to_a_side():
    found = odds.fight(LIBRARY.get("bx"), {"a": token(role="pc"), "b": token(), "c": token()}, samples=200)
    assert found["risks"]["party"] == {
        "death": found["wins"]["foes"],
        "maiming": 0,
        "everyone": found["wins"]["foes"],
    }
    assert found["risks"]["foes"]["death"] > found["risks"]["foes"]["everyone"] == found["wins"]["party"]


def test_only_those_with_a_morale_score_flee():
    tokens = {"hero": token(30, role="pc"), "timid": token(1, morale=2), "a": token(1), "b": token(1)}
    fighters = odds.fight(TROLLSMYTH, tokens, samples=300, seed=1)["fighters"]
    assert fighters["timid"]["fled"] == pytest.approx(2 / 3, abs=0.1)  # unless it is the first to fall
    assert fighters["a"]["fled"] == fighters["hero"]["fled"] == 0


def test_healing_in_a_fight_ends_a_wound_that_needs_it(tmp_path):
    text = """
        [conditions.rattled]
        changes = { attack = -30 }
        stacks = true
        [features.rattle]
        on = "damaged"
        do = { inflict = "rattled", healing = 1 }
        [features.mend]
        on = "start-turn"
        do = { gain = "hp", amount = 1 }
    """
    mended, plain = house_rules(tmp_path, text), house_rules(tmp_path, text[text.index("[features.mend]") :])
    tokens = {"a": token(role="pc"), "b": token(role="pc"), "c": token(12), "d": token(12)}
    with_wounds, without = (odds.fight(each, tokens, samples=600, seed=1) for each in (mended, plain))
    assert with_wounds["wins"] == pytest.approx(without["wins"], abs=0.08)


def test_a_token_keeps_its_numbers_under_rules_that_lack_its_gear_and_class():
    dwarf = token(name="Durin", role="pc", ac=None, armour="scale", weapon="sword", level=7).but(
        class_="dwarf"
    )
    fifth = LIBRARY.get("5e")
    before, after = values_in_force(TROLLSMYTH, dwarf), odds.restated(dwarf, TROLLSMYTH, fifth)
    assert (values_in_force(fifth, after)["ac"], after.weapon) == (19 - before["ac"], "longsword")
    found = odds.fight(fifth, {"dwarf": after, "orc": token()}, samples=1)
    assert "Not counted for Durin: all of the class “dwarf” but its attack bonus." in found["policy"]
