import pytest

from tests.game import KNIGHT, LIBRARY, Game, refusal, text_of


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path / "journal")


def test_undo_restores_hit_points_gear_wounds_and_icons_after_a_restart(game):
    red, ogre = game.add("Red", KNIGHT, hp=2), game.add("Ogre")
    before = game.token(red)
    (card,) = game.click("attack", red, actor=ogre, dice="attack 19; damage 9; table 2 2; limb 2")
    assert {"dying", "lost-limb"} <= game.conditions(red)
    assert game.token(red).weapon == "none"
    game.restart()
    undo = game.until_apply(game.make("undo"))
    assert undo.undone == (card.id,)
    game.send(game.obey(undo))
    assert game.token(red) == before
    assert game.table.sheets[red].icons == ()


def test_undo_walks_back_one_result_at_a_time_and_passes_over_status(game):
    ogre = game.add("Ogre")
    game.damage(5, ogre)
    game.damage(7, ogre)
    game.click("status", ogre)
    for left in (95, 100):
        game.click("undo")
        assert game.hp(ogre) == left
    assert refusal(game.click("undo")) == "There is nothing to undo."


def test_a_result_is_undone_only_once(game):
    ogre = game.add("Ogre")
    (card,) = game.damage(5, ogre)
    game.press(card, "Undo")
    assert "already been undone" in refusal(game.press(card, "Undo"))


def test_later_results_on_other_tokens_are_not_in_the_way(game):
    ogre, troll = game.add("Ogre"), game.add("Troll")
    (card,) = game.damage(5, ogre)
    game.damage(7, troll)
    game.press(card, "Undo")
    assert (game.hp(ogre), game.hp(troll)) == (100, 93)


@pytest.mark.parametrize(
    ("answer", "left"), [("Undo them all", (100, 100, 99)), ("Leave them", (88, 90, 99))]
)
def test_later_results_on_the_same_tokens_are_offered_first(game, answer, left):
    ogre, troll, wolf = game.add("Ogre"), game.add("Troll"), game.add("Wolf")
    (first,) = game.damage(5, ogre)
    game.damage(7, ogre, troll)
    game.damage(3, troll)
    (question,) = game.press(first, "Undo")
    assert "Damage: Troll; Damage: Ogre, Troll" in question.lines[-1]
    game.damage(1, wolf)
    game.restart()
    game.press(question, answer)
    assert (game.hp(ogre), game.hp(troll), game.hp(wolf)) == left


@pytest.mark.parametrize(("by_hand", "left"), [(80, 90), (95, 100), (120, 120)])
def test_hit_points_edited_by_hand_are_reversed_by_difference(game, by_hand, left):
    ogre = game.add("Ogre")
    game.damage(10, ogre)
    game.edit(ogre, hp=by_hand)
    game.click("undo")
    assert game.hp(ogre) == left


def test_an_icon_added_since_survives_the_undo(game):
    red = game.add("Red", KNIGHT)
    game.click("add-wound", red, options={"condition": "stunned"})
    game.table.edit(red, icons=("stunned", "prone"))
    game.click("undo")
    assert game.conditions(red) == {"prone"}
    assert game.table.sheets[red].icons == ("prone",)


def test_a_restored_token_starts_a_new_history(game):
    ogre = game.add("Ogre")
    game.damage(1, ogre)
    backup = game.table.sheets[ogre]
    game.damage(10, ogre)
    game.table.sheets[ogre] = backup
    assert "Ogre has been copied, restored or reset" in refusal(game.click("undo"))
    assert game.hp(ogre) == 99


def test_a_copy_keeps_its_wounds_and_stands_in_no_undos_way(game):
    red, twin = game.add("Red", KNIGHT), game.add("Twin")
    (card,) = game.click("add-wound", red, options={"condition": "broken-arm"})
    game.table.sheets[twin] = game.table.sheets[red].model_copy(update={"address": twin})
    game.damage(3, twin)
    game.press(card, "Undo")
    assert "broken-bone" not in game.conditions(red)
    assert "broken-bone" in game.conditions(twin)


def test_a_deleted_token_does_not_stop_the_rest_being_undone(game):
    ogre, troll = game.add("Ogre"), game.add("Troll")
    game.damage(5, ogre, troll)
    del game.table.sheets[troll]
    game.click("undo")
    assert game.hp(ogre) == 100


@pytest.mark.parametrize("clock_set_back", [0, 3600])
def test_undo_cancels_a_question_that_is_the_last_thing_clicked(game, clock_set_back):
    red, ogre = game.add("Red", KNIGHT, shield=True), game.add("Ogre")
    game.damage(5, ogre)
    game.now -= clock_set_back
    game.click("attack", red, actor=ogre, dice="attack 19")
    (card,) = game.click("undo")
    assert card.lines[0] == "Cancelled"
    assert (game.hp(red), game.hp(ogre)) == (20, 95)


@pytest.mark.parametrize("clock_set_back", [0, 3600])
def test_undo_takes_back_a_result_that_is_newer_than_an_open_question(game, clock_set_back):
    red, ogre, troll = game.add("Red", KNIGHT, shield=True), game.add("Ogre"), game.add("Troll")
    (question,) = game.click("attack", red, actor=ogre, dice="attack 19; damage 3")
    game.now -= clock_set_back
    game.damage(5, troll)
    game.click("undo")
    game.press(question, "No")
    assert (game.hp(red), game.hp(troll)) == (17, 100)


def test_undo_never_leaves_hit_points_below_zero():
    game = Game()
    knight = game.add("Knight", KNIGHT, hp=5)
    game.click("heal", knight, options={"amount": 10})
    game.edit(knight, hp=3)
    game.click("undo")
    assert game.hp(knight) == 0


def test_a_result_whose_tokens_are_gone_stays_undoable():
    game = Game()
    ogre = game.add("Ogre")
    game.damage(10, ogre)
    sheet = game.table.sheets.pop(ogre)
    assert "no longer exist" in refusal(game.click("undo"))
    game.table.sheets[ogre] = sheet
    game.click("undo")
    assert game.hp(ogre) == 100


def test_a_change_to_ac_is_not_undone_on_the_other_scale():
    game = Game()
    knight = game.add("Knight", KNIGHT)
    game.click("equip", actor=knight, options={"shield": True})
    game.setting = game.setting._replace(ruleset=LIBRARY.get("trollsmyth-scifi"))
    assert "AC ran the other way" in refusal(game.click("undo"))


def test_a_chain_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("trollbridge.campaign.undo.MAX_CHAIN", 3)
    game = Game()
    ogre = game.add("Ogre")
    cards = [game.damage(1, ogre)[0] for _ in range(4)]
    assert "More than 3 results" in refusal(game.press(cards[0], "Undo"))


def test_undoing_a_death_says_so():
    game = Game()
    game.click("add-wound", game.add("Ogre"), options={"condition": "dead"})
    assert "Ogre is alive again." in text_of(game.click("undo"))
