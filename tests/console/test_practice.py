from contextlib import closing

import pytest

from tests.console.visit import Refused
from tests.game import LIBRARY
from tests.house_rules import REGROWS, library_with
from trollbridge.dice import seeded_draw
from trollbridge.rules import Token
from trollbridge.server.console.table import PracticeTable

GREEN, RED = "token-1", "token-2"


def attack(visit, actor, target, dice=""):
    return visit.call("press", action="attack", actor=actor, targets=[target], dice=dice)


def answer(visit, card, choice=None):
    options = {"question": card["question"], "choice": choice or card["default"]}
    return visit.call("press", action="answer", options=options)


def hit_points(table):
    return [token["hp"] for token in table["tokens"]]


def test_it_opens_on_the_knights_with_initiative_rolled(visit):
    table = visit.call("practice")
    assert [token["name"] for token in table["tokens"]] == ["Green Knight", "Red Knight"]
    assert (table["round"], table["turn"], hit_points(table)) == (1, GREEN, [21, 28])


def test_an_attack_passes_the_turn_and_undo_brings_it_back(visit):
    table = attack(visit, GREEN, RED, "attack 18; damage 5")
    assert (table["turn"], hit_points(table)) == (RED, [21, 23])
    table = attack(visit, RED, GREEN, "attack 2")
    assert (table["round"], table["turn"]) == (2, GREEN)

    visit.call("press", action="undo")
    table = visit.call("press", action="undo")
    assert (table["round"], table["turn"], hit_points(table)) == (1, GREEN, [21, 28])
    assert sum(card["undone"] for card in table["cards"]) == 2


def test_each_turn_starts_once_and_undo_takes_its_start_back(tmp_path):
    rules = library_with(REGROWS, tmp_path).get("mine")
    tokens = [
        Token(name=name, hp=1, max_hp=9, weapon=weapon) for name, weapon in (("A", "sword"), ("B", "dagger"))
    ]
    with closing(PracticeTable(lambda: rules, tokens, seeded_draw(1))) as table:
        seen = []
        for step in (
            lambda: table.press("status"),
            table.next_turn,
            table.next_turn,
            lambda: table.press("undo", options={}),
        ):
            step()
            seen.append(hit_points(table.view()))
    assert seen == [[2, 1], [2, 2], [3, 2], [2, 2]]


def test_a_clock_that_is_wound_back_runs_again(visit):
    visit.call(
        "press",
        action="add-wound",
        targets=[GREEN],
        options={"condition": "bleeding-out", "lasts": "5 rounds"},
    )
    steps = [("next-turn", {}), ("press", {"action": "undo"}), ("next-turn", {})]
    clocks = [visit.call(call, **details)["tokens"][0]["wounds"][0]["endings"] for call, details in steps]
    assert clocks[0] == clocks[2] != clocks[1]


def test_the_round_goes_on_when_the_last_to_act_is_killed(visit):
    visit.call("next-turn")
    table = visit.call("press", action="add-wound", targets=[RED], options={"condition": "dead"})
    assert (table["round"], table["turn"]) == (2, GREEN)


def test_an_attack_out_of_turn_or_refused_leaves_the_tracker_alone(visit):
    assert attack(visit, RED, GREEN, "attack 2")["turn"] == GREEN
    table = attack(visit, GREEN, RED, "attack 99")
    assert (table["cards"][0]["kind"], table["turn"]) == ("refusal", GREEN)


def test_the_turn_waits_for_a_question(visit):
    visit.call("next-turn")
    table = attack(visit, RED, GREEN, "attack 18; damage 4 4")
    assert (table["turn"], hit_points(table)) == (RED, [21, 28])
    with pytest.raises(Refused, match="question is waiting"):
        visit.call("next-turn")

    table = answer(visit, table["cards"][0], "yes")
    assert (table["round"], table["turn"], hit_points(table)) == (2, GREEN, [21, 28])
    assert "shield" not in table["tokens"][0]["summary"]
    assert not any(card["question"] for card in table["cards"])


def test_a_stun_costs_one_turn(visit):
    visit.call("press", action="set-up", targets=[RED], options={"hp": 1})
    table = attack(visit, GREEN, RED, "attack 18; damage 3; table 3 4")
    assert (table["turn"], table["tokens"][1]["can_act"]) == (RED, False)
    assert visit.call("next-turn")["tokens"][1]["can_act"]


@pytest.mark.parametrize("ruleset", LIBRARY.ids())
def test_everyone_in_every_fight_can_strike_and_be_struck(visit, ruleset):
    for cast in visit.call("lay-table", ruleset=ruleset)["all_casts"]:
        tokens = visit.call("lay-table", ruleset=ruleset, cast=cast["value"])["tokens"]
        assert {token["side"] for token in tokens} == {"party", "foes"}
        for actor, target in zip(tokens, [*tokens[1:], tokens[0]], strict=True):
            cards = attack(visit, actor["address"], target["address"], "attack 2")["cards"]
            assert any(f"{actor['name']} attacks {target['name']}" in card["gm"] for card in cards)
            assert {card["kind"] for card in cards} == {"result"}


def test_a_wrong_choice_leaves_the_fight_as_it_was(visit):
    attack(visit, GREEN, RED, "attack 18; damage 5")
    with pytest.raises(Refused, match='Did you mean "trollsmyth"'):
        visit.call("lay-table", ruleset="trollsmith")
    assert hit_points(visit.call("practice")) == [21, 23]


def test_it_leaves_no_trace_in_a_campaign(visit):
    campaign = visit.pair()
    assert campaign.ogre == GREEN
    visit.call("press", action="damage", targets=[GREEN], options={"amount": 3, "unblockable": True})
    campaign.click("status", GREEN)
    assert campaign.hp == 100
    assert len(visit.call("campaign", campaign=campaign.id)["cards"]) == 1
