"""The tracker and the calendar, when the GM rewinds them or a token cannot be read."""

import pytest

from tests.game import KNIGHT, Game, refusal, text_of


@pytest.fixture
def game():
    game = Game()
    game.knight, game.ogre = game.add("Knight", KNIGHT), game.add("Ogre")
    return game


def stun(game, address, lasts, round=""):
    game.click("add-wound", address, round=round, options={"condition": "stunned", "lasts": lasts})


def end_turn(game, round):
    return game.click("end-turn", actor=game.knight, round=round, automatic=True)


def seconds_left(game, address):
    return sum(wound.clock for wound in game.token(address).wounds)


def test_a_stun_costs_one_action_though_the_gm_stepped_past_and_came_back(game):
    end_turn(game, "r1")
    stun(game, game.knight, "2 rounds", "r1")
    for _ in range(3):
        end_turn(game, "r1")
    assert seconds_left(game, game.knight) == 10


def test_going_back_a_round_ticks_nothing(game):
    end_turn(game, "r1")
    stun(game, game.knight, "3 rounds", "r2")
    for round in ("r1", "r2", "r1", "r2"):
        end_turn(game, round)
    assert seconds_left(game, game.knight) == 20


@pytest.mark.parametrize(("action", "options"), [("time", {"hours": 3}), ("rest", {}), ("end-fight", {})])
def test_time_passes_for_everyone_or_for_nobody(game, action, options):
    stun(game, game.ogre, "1 round")
    game.edit(game.knight, ac="4+1")
    cards = game.click(action, company=(game.knight, game.ogre), options=options)
    assert "Knight's ac cannot be read" in refusal(cards)
    assert seconds_left(game, game.ogre) == 10


def test_the_calendar_goes_on_with_the_others_and_names_the_one_left_out(game):
    stun(game, game.ogre, "2 rounds")
    game.edit(game.knight, ac="4+1")
    cards = game.click("time", game.knight, game.ogre, automatic=True, options={"seconds": 10})
    assert "Left out: Knight's ac cannot be read" in text_of(cards)
    assert seconds_left(game, game.ogre) == 10


def test_a_running_calendar_does_not_bar_undo(game):
    stun(game, game.knight, "3 weeks")
    game.damage(1, game.knight)
    for _ in range(120):
        game.click("time", game.knight, automatic=True, options={"seconds": 60})
    (question,) = game.click("undo")
    assert "120 ticks of the clocks" in question.lines[-1]
    game.press(question, "Undo them all")
    assert game.hp(game.knight) == 20


def test_one_step_of_the_tracker_shows_its_question_once(game):
    game.click("add-wound", game.knight, options={"condition": "bleeding-out", "lasts": "1 round"})
    (question,) = end_turn(game, "r1")
    assert game.click("initiative", game.knight, round="r2", automatic=True, options={"refresh": True}) == []
    assert "Knight is dead" in text_of(game.press(question, "Yes"))
