import pytest

from tests.game import KNIGHT, LIBRARY, Game, refusal, text_of


class Ambush(Game):
    """An ogre has hit a knight who has a shield to give."""

    def __init__(self, path):
        super().__init__(path)
        self.red = self.add("Red", KNIGHT, owners=["Ann"], shield=True)
        self.ogre, self.wolf = self.add("Ogre"), self.add("Wolf")
        self.sheets = dict(self.table.sheets)
        (self.question,) = self.click("attack", self.red, actor=self.ogre, dice="attack 19")


@pytest.fixture
def game(tmp_path):
    return Ambush(tmp_path / "journal")


def test_a_question_changes_no_token_and_goes_to_the_owner(game):
    assert game.table.sheets == game.sheets
    assert (game.question.topic, game.question.everyone, game.question.users) == ("splinter", False, ("Ann",))
    assert game.question.lines[0] == "A question for Red"


def test_the_answer_finds_the_same_dice_after_a_restart(game):
    game.restart()
    (card,) = game.press(game.question, "No")
    (damage,) = [roll.total for roll in card.rolls if roll.purpose == "damage"]
    assert f"for {damage}." in game.question.lines[-1]
    assert game.hp(game.red) == 20 - damage
    assert game.draws == 1


def test_the_answer_runs_under_the_rules_that_asked(game):
    game.setting = game.setting._replace(ruleset=LIBRARY.get("trollsmyth-scifi"))
    game.restart()
    game.press(game.question, "Yes")
    assert game.table.sheets[game.red].values["ac"] == 5  # worse, on the descending scale


def test_a_restart_shows_the_question_again(game):
    game.restart()
    game.table.chat.clear()
    assert game.send() == [game.question]


def test_clicks_on_its_tokens_wait_in_order_and_the_rest_of_the_fight_goes_on(game):
    (again,) = game.damage(3, game.ogre)
    assert (again.kind, again.buttons[:-1]) == ("question", game.question.buttons)
    game.click("heal", game.ogre, options={"amount": 9})
    game.damage(2, game.wolf)
    assert (game.hp(game.ogre), game.hp(game.wolf)) == (100, 98)
    game.restart()
    titles = [card.lines[0] for card in game.press(again, "Yes")]
    assert titles == ["Ogre attacks Red", "Damage: Ogre", "Heal: Ogre"]
    assert game.hp(game.ogre) == 100


def test_status_does_not_wait(game):
    assert game.click("status", game.red)[0].kind == "result"


def test_a_question_is_answered_once(game):
    game.press(game.question, "Yes")
    assert "already been answered" in refusal(game.press(game.question, "No"))
    assert game.hp(game.red) == 20


def test_an_unknown_choice_leaves_the_question_open(game):
    options = {"question": game.question.question, "choice": "perhaps"}
    assert "Yes, No" in refusal(game.click("answer", options=options))
    assert game.press(game.question, "Yes")[0].kind == "result"


def test_cancelling_changes_nothing_and_closes_the_card(game):
    apply = game.handle(game.make("cancel", options={"question": game.question.question}))
    assert apply.closed == (game.question.question,)
    game.send(game.obey(apply))
    assert game.table.sheets == game.sheets


def test_a_token_deleted_meanwhile_ends_in_a_refusal(game):
    del game.table.sheets[game.red]
    assert "no longer exists" in text_of(game.press(game.question, "No"))
    game.damage(1, game.ogre)
    assert game.hp(game.ogre) == 99


def shield_question(**details):
    game = Game()
    game.knight, game.ogre = game.add("Knight", KNIGHT, ["Ann"], shield=True), game.add("Assassin")
    (game.question,) = game.click("attack", game.knight, actor=game.ogre, dice="attack 19", **details)
    return game


def test_undo_takes_back_a_click_that_waits_and_leaves_the_question():
    game = shield_question()
    game.damage(15, game.ogre)
    game.click("undo")
    game.press(game.question, "Yes")
    assert (game.hp(game.ogre), game.token(game.knight).shield) == (100, False)


def test_a_click_that_waits_can_be_withdrawn_from_its_card():
    game = shield_question()
    (waiting,) = game.damage(15, game.ogre)
    game.press(waiting, "Withdraw this click")
    game.press(game.question, "Yes")
    assert game.hp(game.ogre) == 100
    assert "already run or been withdrawn" in refusal(game.press(waiting, "Withdraw this click"))


def test_healing_does_not_overtake_a_wound_that_waits():
    game = shield_question()
    bob = game.add("Bob", KNIGHT)
    game.damage(10, game.ogre, bob)
    game.click("heal", bob, options={"amount": 10})
    game.press(game.question, "Yes")
    assert game.hp(bob) == 20


def test_a_secret_attacker_is_not_named_and_outsiders_are_not_shown_the_question():
    game = shield_question(secret=True)
    bob = game.add("Bob", KNIGHT, ["Bo"])
    (held_up,) = game.click("heal", game.knight, actor=bob, user="Bo", options={"amount": 1})
    assert "Assassin" not in game.question.public
    assert (held_up.users, "Splinter" in held_up.public) == (("Bo",), False)
