import sqlite3
from contextlib import closing

import pytest

from tests.game import KNIGHT, Game, text_of
from trollbridge.campaign.files import StorageError
from trollbridge.campaign.journal import Journal


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path / "journal")


def limit_pages(game, pages):
    """SQLite then fails just as it does on a full disk."""
    game.conversation.journal._connection.execute(f"PRAGMA max_page_count = {pages}")


def test_a_full_disk_changes_no_token_and_play_resumes_once_there_is_room(game):
    ogres = [game.add(f"Ogre {number}") for number in range(40)]
    limit_pages(game, 1)
    assert game.damage(5, *ogres) == []
    assert "free some space" in game.reply.text
    limit_pages(game, 100_000)
    game.damage(1, *ogres)
    assert {game.hp(ogre) for ogre in ogres} == {99}


def spoil_header(content):
    return b"not a journal" * 10 + content[130:]


def spoil_pages(content):
    return content[:4096] + b"\xff" * (len(content) - 4096)


def cut_short(content):
    return content[:6000]


@pytest.mark.parametrize("spoil", [spoil_header, spoil_pages, cut_short])
def test_a_damaged_journal_is_set_aside_and_play_goes_on(game, tmp_path, spoil):
    red = game.add("Red", KNIGHT)
    game.click("add-wound", red, options={"condition": "broken-arm"})
    game.conversation.journal.close()
    spoilt = spoil(game.path.read_bytes())
    game.path.write_bytes(spoilt)
    game.restart()
    assert "journal was damaged" in text_of(game.damage(5, red))
    assert game.hp(red) == 15
    assert "broken-bone" in game.conditions(red)
    assert [path.read_bytes() for path in tmp_path.glob("*.damaged-*[0-9]")] == [spoilt]


def test_damage_met_in_play_keeps_the_open_question(game):
    red, ogre, wolf = game.add("Red", KNIGHT, shield=True), game.add("Ogre"), game.add("Wolf")
    (card,) = game.damage(1, wolf)
    (question,) = game.click("attack", red, actor=ogre, dice="attack 19; damage 3")
    with closing(sqlite3.connect(game.path)) as connection, connection:
        connection.execute("UPDATE entries SET entry = 'rubbish' WHERE id = ?", (card.id,))
    assert "journal was damaged" in text_of(game.press(card, "Undo"))
    game.restart()
    game.press(question, "No")
    assert game.hp(red) == 17


def test_a_click_sent_again_after_the_journal_is_lost_is_known_by_its_stamp(game):
    ogre = game.add("Ogre")
    click = game.hit(5, ogre)
    game.send(click)
    game.conversation.journal.close()
    game.path.unlink()
    game.restart()
    game.send(click)
    assert game.hp(ogre) == 95


def test_a_newer_journal_is_refused_and_left_as_it_is(tmp_path):
    path = tmp_path / "journal"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 3")
    content = path.read_bytes()
    with pytest.raises(StorageError, match="newer Trollbridge"):
        Journal(path).open_entries()
    assert path.read_bytes() == content


def test_no_click_reads_through_the_whole_journal(game):
    red, ogre = game.add("Red", KNIGHT), game.add("Ogre")
    connection = game.conversation.journal._connection

    def steps_taken():
        steps = []
        connection.set_progress_handler(lambda: steps.append(1), 1)
        game.click("end-turn", actor=red, round=f"fight:{game.now}", automatic=True)
        game.damage(1, ogre)
        game.click("undo")
        game.conversation.journal.open_entries()
        connection.set_progress_handler(None, 1)
        return len(steps)

    steps_taken()
    when_new = steps_taken()
    for _ in range(30):
        steps_taken()
    assert steps_taken() <= when_new * 1.1


def refuse_writes(game, refused=True):
    game.conversation.journal._connection.execute(f"PRAGMA query_only = {refused}")


def test_a_click_that_changed_its_token_is_no_failure_though_the_disk_then_fills(game):
    ogre = game.add("Ogre")
    apply = game.until_apply(game.hit(5, ogre))
    refuse_writes(game)
    assert game.handle(game.obey(apply)).type == "idle"
    game.damage(1, ogre)
    assert "That click changed nothing" in game.reply.text
    refuse_writes(game, False)
    game.click("undo")
    assert game.hp(ogre) == 100
    game.restart()
    assert (game.send(), game.hp(ogre)) == ([], 100)


def test_a_click_that_is_kept_says_so_though_the_work_behind_it_fails(game):
    red, ogre = game.add("Red", KNIGHT, shield=True), game.add("Ogre")
    (question,) = game.click("attack", red, actor=ogre, dice="attack 19; damage 3")
    game.click("stand", actor=red)
    order = game.handle(game.make("answer", options={"question": question.question, "choice": "no"}))
    while game.hp(red) == 20:
        report = game.obey(order)
        refuse_writes(game, game.hp(red) != 20)
        order = game.handle(report)
    while order.type in ("read", "apply"):
        order = game.handle(game.obey(order))
    assert "Do not click again" in order.text
    refuse_writes(game, False)
    game.send()
    assert game.hp(red) == 17


def test_waiting_clicks_keep_their_order_when_the_clock_is_set_back(game):
    red, ogre = game.add("Red", KNIGHT, shield=True), game.add("Ogre")
    (question,) = game.click("attack", red, actor=ogre, dice="attack 19; damage 3")
    game.click("damage", red, options={"amount": 5, "unblockable": True})
    game.now -= 900
    game.click("heal", red, options={"amount": 50})
    game.restart()
    game.press(question, "No")
    assert game.hp(red) == 20


def test_a_click_after_the_clock_is_set_back_is_no_double_click(game):
    ogre = game.add("Ogre")
    game.damage(1, ogre, at=10_000, freezes=True)
    game.now -= 900
    game.damage(1, ogre, at=20_000, freezes=True)
    assert game.hp(ogre) == 98


def test_every_result_waits_for_the_disk_and_no_acknowledgement_does(game):
    ogre, statements = game.add("Ogre"), []
    game.conversation.journal.use(lambda database: database.set_trace_callback(statements.append))
    game.damage(1, ogre)
    game.damage(1, ogre)
    mode, writes = "FULL", []
    for words in map(str.split, statements):
        if words[:2] == ["PRAGMA", "synchronous"]:
            mode = words[-1]
        elif words[0] in ("REPLACE", "UPDATE"):
            writes.append((words[0], mode))
    assert writes == [("REPLACE", "FULL"), ("UPDATE", "NORMAL")] * 2
