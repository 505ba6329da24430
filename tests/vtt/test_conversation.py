from unittest.mock import Mock

import pytest

from tests.game import KNIGHT, Game, refusal, text_of
from trollbridge.vtt.clicks.context import MAX_NOTICES
from trollbridge.vtt.clicks.conversation import PATIENCE
from trollbridge.vtt.plain import PlainAdapter
from trollbridge.vtt.protocol import Done


@pytest.fixture
def game(tmp_path):
    game = Game(tmp_path / "journal")
    game.ogre = game.add("Ogre")
    return game


def two_tabs(game):
    wakes = {"a": Mock(), "b": Mock()}
    for client, wake in wakes.items():
        game.conversation.join(client, wake)
    return wakes


def test_a_click_takes_three_trips(game):
    read = game.handle(game.hit(5, game.ogre))
    apply = game.handle(game.obey(read))
    idle = game.handle(game.obey(apply))
    assert (read.type, apply.type, idle.type, game.hp(game.ogre)) == ("read", "apply", "idle", 95)


def test_two_hits_at_once_both_count(game):
    read = game.handle(game.hit(5, game.ogre), "a")
    assert game.handle(game.hit(7, game.ogre), "b").type == "idle"
    game.send(game.obey(read), "a")
    assert game.hp(game.ogre) == 88


def test_a_click_that_was_answered_idle_survives_a_restart(game):
    two_tabs(game)
    assert game.handle(game.hit(7, game.ogre), "b").type == "idle"
    game.restart()
    game.send()
    assert game.hp(game.ogre) == 93


def test_the_first_tab_does_the_work_that_both_hand_in(game):
    wakes = two_tabs(game)
    click = game.hit(5, game.ogre)
    assert game.send(click, "b") == []
    assert (wakes["a"].called, wakes["b"].called) == (True, False)
    game.send(click, "a")
    assert game.hp(game.ogre) == 95


def test_another_tab_takes_over_when_the_worker_closes(game):
    wakes = two_tabs(game)
    game.table.set(game.until_apply(game.hit(5, game.ogre), "a").operations[0])
    game.conversation.leave("a")
    assert wakes["b"].called
    assert len(game.send(client="b")) == 1
    assert game.hp(game.ogre) == 95


def test_another_tab_takes_over_when_the_worker_falls_silent(game):
    wakes = two_tabs(game)
    late_values = game.obey(game.handle(game.hit(5, game.ogre), "a"))
    game.conversation.check_on_worker()
    assert not wakes["b"].called
    game.now += PATIENCE + 1
    game.conversation.check_on_worker()
    assert wakes["b"].called
    game.send(client="b")
    assert game.handle(late_values, "a").type == "idle"
    assert game.hp(game.ogre) == 95


def test_a_silent_posting_client_holds_up_another_only_so_long_and_its_click_never_runs_late(game):
    late_values = game.obey(game.handle(game.hit(5, game.ogre), "a"))
    game.now += PATIENCE
    game.send(game.hit(7, game.ogre), "b")
    assert game.hp(game.ogre) == 93
    assert "Click again" in game.handle(late_values, "a").text


def test_a_click_that_its_own_client_broke_off_is_forgotten(game):
    game.handle(game.hit(5, game.ogre))
    game.damage(5, game.ogre)
    assert game.hp(game.ogre) == 95


def test_values_for_a_click_that_a_restart_lost_do_not_pass_for_success(game):
    values = game.obey(game.handle(game.hit(5, game.ogre)))
    game.restart()
    assert "Click again" in game.handle(values).text


def test_reports_sent_twice_are_harmless(game):
    values = game.obey(game.handle(game.hit(5, game.ogre)))
    game.handle(values)
    game.send(values)
    game.send(Done(id="click-1"))
    assert game.hp(game.ogre) == 95


def test_the_company_is_read_only_when_a_rule_wants_it_and_may_have_gaps(game):
    red, broken = game.add("Red", KNIGHT), game.add("Broken")
    game.table.edit(broken, record="rubbish")
    company = (red, game.ogre, broken, "deleted")
    assert game.handle(game.make("status", red, company=company)).tokens == (red,)
    assert "Ogre is dead" in text_of(game.damage(100, game.ogre, company=company))
    game.click("initiative", company=(red, "deleted"))
    assert game.table.sheets[red].initiative is not None


def test_targets_that_are_all_gone_do_not_turn_into_everyone(game):
    cards = game.click("time", "deleted", company=(game.ogre,), options={"rounds": 1})
    assert "no longer exists" in refusal(cards)
    assert game.click("end-turn", actor="deleted", automatic=True) == []


def test_a_quiet_result_has_a_card_only_for_a_gm_who_clicked(game):
    (card,) = game.click("end-turn", actor=game.ogre)
    assert (card.kind, card.public) == ("notice", "")
    assert game.click("end-turn", actor=game.ogre, round="fight:1", automatic=True) == []


def test_only_the_latest_notices_are_kept_and_only_gms_see_them(game):
    for number in range(MAX_NOTICES + 2):
        game.conversation.notice("House rules reloaded", f"Time {number}")
    cards = game.send()
    assert [card.lines[1] for card in cards] == [f"Time {number + 2}" for number in range(MAX_NOTICES)]
    assert not any(card.public or card.everyone for card in cards)


def test_a_bug_refuses_one_click_and_the_next_goes_through(caplog):
    class Faulty(PlainAdapter):
        def write(self, change, setting):
            return super().write(change, setting) if change.after.hp != 13 else 1 / 0

    game = Game(adapter=Faulty())
    ogre = game.add("Ogre")
    assert "Nothing has changed" in refusal(game.damage(87, ogre))
    assert "ZeroDivisionError" in caplog.text
    assert "100 → 99" in text_of(game.damage(1, ogre))
