"""What a player types waits for the GM."""

import pytest

from tests.game import KNIGHT, LIBRARY, Game, refusal
from tests.vtt.shown import shown_to


@pytest.fixture
def game():
    game = Game()
    game.red, game.green = game.add("Red", KNIGHT, ["Ann"]), game.add("Green", KNIGHT, ["Bo"])
    game.ogre = game.add("Ogre")
    return game


@pytest.mark.parametrize(("answer", "left"), [("Yes", 0), ("No", 100)])
def test_a_players_damage_waits_for_the_gm_alone(game, answer, left):
    (question,) = game.damage(999, game.ogre, actor=game.red, user="Ann", secret=True)
    assert (question.topic, game.hp(game.ogre)) == ("approve", 100)
    assert "999" in question.gm
    assert "for the GM" in refusal(game.press(question, "Yes", user="Ann"))
    game.press(question, answer)
    assert game.hp(game.ogre) == left


def test_the_dead_deal_no_damage(game):
    game.click("add-wound", game.red, options={"condition": "dead"})
    assert "cannot act" in refusal(game.damage(5, game.ogre, actor=game.red, user="Ann"))


def test_damage_to_ones_own_token_and_what_the_game_system_rolled_do_not_wait(game):
    game.damage(3, game.red, user="Ann")
    game.damage(4, game.ogre, actor=game.red, user="Ann", rolled=True)
    assert (game.hp(game.red), game.hp(game.ogre)) == (17, 96)


def test_a_trusted_table_does_not_wait_but_whoever_is_hurt_sees_it(game):
    game.setting = game.setting._replace(ruleset=LIBRARY.get("trollsmyth", ["trust-the-table"]))
    cards = game.damage(5, game.green, actor=game.red, user="Ann", secret=True)
    assert "Green takes 5 damage" in shown_to("Ann", cards)
    assert "Green takes 5 damage" in shown_to("Bo", cards)
    assert shown_to("Cy", cards) == ""


def test_a_refused_treatment_does_not_list_a_monsters_cures(game):
    game.click("add-wound", game.ogre, options={"condition": "bleeding-out"}, secret=True)
    told = [
        game.click("treat", target, actor=game.red, user="Ann", options={"method": "prayer"})
        for target in (game.ogre, game.add("Ogre"))
    ]
    assert "tourniquet" in told[0][0].gm.lower()
    assert shown_to("Ann", told[0]) == shown_to("Ann", told[1])
