import pytest

from tests.game import KNIGHT, Game, refusal
from trollbridge.campaign.queue import MAX_QUEUE, MAX_WAITING


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path / "journal")


def test_a_repeated_id_counts_once_even_after_a_restart(game):
    ogre = game.add("Ogre")
    click = game.hit(5, ogre)
    game.send(click)
    assert game.send(click) == []
    game.restart()
    assert game.send(click) == []
    assert game.hp(ogre) == 95


def test_a_refused_click_stays_refused(game):
    ogre = game.add("Ogre")
    game.edit(ogre, hp="lots")
    click = game.hit(5, ogre)
    refusal(game.send(click))
    game.edit(ogre, hp=100)
    game.send(click)
    assert game.hp(ogre) == 100


@pytest.mark.parametrize(("gap", "left"), [(120, 95), (499, 95), (500, 90)])
def test_a_double_click_hits_once(game, gap, left):
    ogre = game.add("Ogre")
    game.damage(5, ogre, at=10_000)
    game.damage(5, ogre, at=10_000 + gap)
    assert game.hp(ogre) == left


@pytest.mark.parametrize(("freezes", "pause", "left"), [(True, 0.1, 95), (True, 0.6, 90), (False, 0.1, 90)])
def test_in_a_vtt_that_freezes_a_double_click_is_timed_from_the_end_of_the_first(game, freezes, pause, left):
    ogre = game.add("Ogre")
    first, second = (game.hit(5, ogre, at=at, freezes=freezes) for at in (10_000, 12_000))
    game.send(first)
    game.now += pause
    game.send(second)
    assert game.hp(ogre) == left


def test_quick_clicks_that_differ_both_count(game):
    ogre = game.add("Ogre")
    game.damage(5, ogre, at=10_000)
    game.damage(6, ogre, at=10_001)
    assert game.hp(ogre) == 89


def bleeding(game):
    red = game.add("Red", KNIGHT)
    game.click("add-wound", red, options={"condition": "bleeding-out", "lasts": "9 rounds"})
    return red, lambda: game.token(red).conditions[0].clock // game.setting.ruleset.time.round


def test_rewinding_the_tracker_ticks_nothing_twice(game):
    red, rounds_left = bleeding(game)
    for round in ("fight:1", "fight:2", "fight:1", "fight:2"):
        game.click("end-turn", actor=red, round=round, automatic=True)
        game.restart()
    assert rounds_left() == 7
    assert "already been counted" in refusal(game.click("end-turn", actor=red, round="fight:2"))


def test_an_undone_tick_can_be_counted_again(game):
    red, rounds_left = bleeding(game)
    game.click("end-turn", actor=red, round="fight:1", automatic=True, id="tick")
    game.click("undo", options={"result": "tick"})
    assert rounds_left() == 9
    game.click("end-turn", actor=red, round="fight:1", automatic=True)
    assert rounds_left() == 8


def test_a_span_of_time_with_a_mark_counts_once(game):
    red, rounds_left = bleeding(game)
    for _ in range(2):
        game.click("time", red, options={"rounds": 2}, automatic=True, once="until 600")
    assert rounds_left() == 7


def test_a_full_queue_refuses_clicks_but_takes_the_answer():
    game = Game()
    red, ogre = game.add("Red", KNIGHT, ["*"], shield=True, hp=500, max_hp=500), game.add("Ogre")
    (question,) = game.click("attack", red, actor=ogre, dice="attack 19; damage 3")
    for _ in range(MAX_WAITING + 1):
        game.click("save", red, user="Ann")
    assert game.reply.type == "failure"
    assert "Too many of your clicks" in game.reply.text

    assert game.click("save", red, user="Bo")[0].kind == "question"
    for _ in range(MAX_QUEUE + 1):
        game.click("save", red)
    assert game.reply.type == "idle"
    assert len(game.press(question, "No", user="Ann")) == 1 + MAX_WAITING + 1 + MAX_QUEUE + 1
