"""The tracker and the calendar, when the GM rewinds them or a token cannot be read."""

import pytest

from tests.game import KNIGHT, Game, refusal, text_of
from tests.house_rules import REGROWS, library_with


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
    return sum(wound.clock for wound in game.token(address).conditions)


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


def test_turns_played_again_from_older_tokens_are_counted_again(game):
    stun(game, game.knight, "9 rounds")
    saved = dict(game.table.sheets)
    for _ in range(2):
        game.table.sheets = dict(saved)
        for round in ("r1", "r2", "r3"):
            end_turn(game, round)
        assert seconds_left(game, game.knight) == 60


def test_a_counted_turn_stays_counted_when_the_journal_is_lost(game):
    end_turn(game, "r1")
    stun(game, game.knight, "9 rounds", "r2")
    end_turn(game, "r2")
    game.restart()
    for round in ("r1", "r2"):
        end_turn(game, round)
    assert seconds_left(game, game.knight) == 80


def test_a_turn_that_changed_nothing_is_in_no_undos_way(game):
    game.damage(1, game.knight)
    end_turn(game, "r1")
    game.click("undo")
    assert game.hp(game.knight) == 20


def test_a_turn_is_counted_for_each_token_whoever_shared_the_click(game):
    stun(game, game.knight, "9 rounds")
    end_turn(game, "r1")
    assert "Knight's turn has already" in refusal(game.click("end-turn", game.ogre, game.knight, round="r1"))
    assert seconds_left(game, game.knight) == 80


def test_a_turn_starts_once_however_the_tracker_is_stepped(tmp_path):
    game = Game()
    game.setting = game.setting._replace(ruleset=library_with(REGROWS, tmp_path).get("mine"))
    troll = game.add("Troll", hp=10)
    for round in ("r1", "r1", "r2", "r1"):
        game.click("start-turn", actor=troll, round=round, automatic=True)
        game.click("end-turn", actor=troll, round=round, automatic=True)
    (card,) = game.click("start-turn", troll, round="r2")
    assert (card.kind != "refusal", game.hp(troll)) == (True, 12)


def test_a_copied_token_has_a_turn_of_its_own(game):
    stun(game, game.knight, "9 rounds")
    end_turn(game, "r1")
    game.table.sheets["twin"] = game.table.sheets[game.knight].but(address="twin")
    game.click("end-turn", actor="twin", round="r1", automatic=True)
    assert seconds_left(game, "twin") == 70


def test_a_long_fight_does_not_swell_the_record(game):
    def record_after(rounds):
        for round in rounds:
            end_turn(game, f"r{round}")
        return game.table.sheets[game.knight].record

    assert len(record_after(range(90))) == len(record_after(range(90, 99))) < 1600


def test_a_new_round_is_ordered_once_and_again_from_older_tokens():
    game = Game(ruleset="bastards-blade")
    company = (game.add("Knight"), game.add("Ogre", side="party"))
    game.click("initiative", company=company)
    saved = dict(game.table.sheets)

    def new_round():
        return game.click(
            "initiative", company=company, round="r2", automatic=True, options={"refresh": True}
        )

    assert new_round() and not new_round()
    game.table.sheets = saved
    assert new_round()


def test_each_token_is_brought_to_an_hour_once(game):
    def pass_time(until, *tokens):
        game.click("time", *tokens, automatic=True, until=until, options={"seconds": 60})
        return [seconds_left(game, address) for address in (game.knight, game.ogre)]

    for address in (game.knight, game.ogre):
        stun(game, address, "60 rounds")
    saved = dict(game.table.sheets)
    assert pass_time(1060, game.knight) == [540, 600]
    assert pass_time(1060, game.knight, game.ogre) == [540, 540]
    assert pass_time(1000, game.knight, game.ogre) == [540, 540]
    game.table.sheets = saved
    assert pass_time(1060, game.knight, game.ogre) == [540, 540]
    assert pass_time(-(10**9), game.knight) == [480, 540]  # the GM has set the calendar
