import pytest

from tests.game import KNIGHT, Game, refusal


class Party(Game):
    def __init__(self):
        super().__init__()
        self.red = self.add("Red", KNIGHT, owners=["Ann"], shield=True)
        self.green = self.add("Green", KNIGHT, owners=["Bo"])
        self.ogre = self.add("Ogre")


@pytest.fixture
def game():
    return Party()


def test_a_player_attacks_with_their_own_token(game):
    (card,) = game.click("attack", game.ogre, actor=game.red, user="Ann")
    assert card.kind == "result"


def test_a_token_that_everyone_owns_is_anybodys(game):
    mule = game.add("Mule", owners=["*"])
    assert game.click("attack", game.ogre, actor=mule, user="Cy")[0].kind == "result"


@pytest.mark.parametrize(
    ("click", "words"),
    [
        (
            lambda game: {"action": "attack", "actor": game.green, "targets": [game.ogre]},
            "Green is not yours",
        ),
        (lambda game: {"action": "damage", "targets": [game.ogre], "options": {"amount": 9}}, "not yours"),
        (lambda game: {"action": "save", "actor": game.red, "targets": [game.green]}, "Green is not yours"),
        (lambda game: {"action": "stand", "targets": [game.green]}, "Green is not yours"),
        (lambda game: {"action": "xp", "targets": [game.red], "options": {"amount": 9}}, "Only the GM"),
        (lambda game: {"action": "undo"}, "Only the GM"),
        (
            lambda game: {"action": "attack", "actor": game.red, "targets": [game.ogre], "dice": "attack 20"},
            "dice",
        ),
        (
            lambda game: {"action": "attack", "actor": game.red, "targets": [game.ogre], "once": "x"},
            "tracker",
        ),
    ],
)
def test_a_player_is_refused_and_told_privately(game, click, words):
    game.damage(1, game.ogre)
    sheets, details = dict(game.table.sheets), click(game)
    cards = game.click(details.pop("action"), *details.pop("targets", ()), user="Ann", **details)
    assert words in refusal(cards)
    assert (cards[0].everyone, cards[0].users) == (False, ("Ann",))
    assert game.table.sheets == sheets
    assert game.draws == 0


def test_only_the_owner_or_the_gm_answers_and_only_the_gm_cancels(game):
    (question,) = game.click("attack", game.red, actor=game.ogre, dice="attack 19; damage 3")
    assert "owner or the GM" in refusal(game.press(question, "Yes", user="Bo"))
    assert "Only the GM" in refusal(game.press(question, "Cancel", user="Ann"))
    game.press(question, "No", user="Ann")
    assert game.hp(game.red) == 17
