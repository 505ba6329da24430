"""A result reaches the tokens exactly once, wherever the VTT or the bridge stops."""

import pytest

from tests.game import KNIGHT, Game, refusal, text_of
from trollbridge.vtt.clicks.conversation import MAX_TRIES
from trollbridge.vtt.protocol import Conflict, Next


class Fireball(Game):
    def __init__(self, path):
        super().__init__(path)
        self.targets = [self.add("Ogre"), self.add("Goblin", hp=3), self.add("Red", KNIGHT)]
        self.sheets = dict(self.table.sheets)
        self.apply = self.until_apply(self.hit("1d4+5", *self.targets))
        self.dealt = self.apply.cards[0].rolls[0].total

    def write(self, count):
        for operation in self.apply.operations[:count]:
            self.table.set(operation)


@pytest.fixture
def game(tmp_path):
    return Fireball(tmp_path / "journal")


def test_records_come_last(game):
    assert [operation.kind for operation in game.apply.operations][-4:] == ["value", *["record"] * 3]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("written", range(8))
def test_an_unacknowledged_result_is_finished_before_the_next_click(game, written, restart):
    ogre, goblin, red = game.targets
    game.write(written)
    if restart:
        game.restart()
    cards = game.damage(1, ogre)
    assert [card.id for card in cards] == ["click-1", "click-2"]
    assert (game.hp(ogre), game.hp(red)) == (99 - game.dealt, 20 - game.dealt)
    assert game.table.sheets[goblin].icons == ("dead",)
    assert game.draws == 1


def test_a_token_that_was_finished_may_be_edited_freely(game):
    game.write(99)
    game.edit(game.targets[0], hp=42)
    assert [card.kind for card in game.send()] == ["result"]
    assert game.hp(game.targets[0]) == 42


def test_an_edit_between_reading_and_writing_runs_the_click_again_on_the_same_dice(game):
    game.edit(game.targets[0], hp=50)
    (card,) = game.send(game.obey(game.apply))
    assert f"50 → {50 - game.dealt} hp" in text_of([card])
    assert game.draws == 1


def conflict(game):
    game.write(3)
    game.edit(game.targets[2], hp=2)
    game.restart()
    (question,) = game.send()
    assert "Red changed meanwhile" in question.lines[-1]
    assert not (question.everyone or question.users)
    return question


def test_the_gm_may_finish_a_conflict(game):
    question = conflict(game)
    game.restart()
    (card,) = game.press(question, "Finish")
    assert (game.hp(game.targets[0]), game.hp(game.targets[2])) == (100 - game.dealt, 20 - game.dealt)
    game.press(card, "Undo")
    assert game.hp(game.targets[0]) == 100


def test_discarding_takes_back_what_was_written_and_keeps_the_edit(game):
    ogre, goblin, red = game.targets
    (card,) = game.press(conflict(game), "Discard")
    assert card.lines[0].startswith("Discarded")
    assert [game.table.sheets[token] for token in (ogre, goblin)] == [game.sheets[ogre], game.sheets[goblin]]
    assert game.hp(red) == 2
    assert refusal(game.click("undo")) == "There is nothing to undo."


def test_a_conflict_holds_up_only_its_own_tokens(game):
    conflict(game)
    wolf = game.add("Wolf")
    assert game.damage(1, game.targets[0])[0].kind == "question"
    assert game.damage(1, wolf)[0].kind == "result"


def test_a_write_that_fails_goes_to_the_gm_with_its_reason(game):
    (question,) = game.send(Conflict(id=game.apply.id, problem="Another module refused the change."))
    assert "Another module refused the change. Finish" in question.lines[-1]


def test_a_result_that_breaks_the_vtt_every_time_is_put_to_the_gm(game):
    for _ in range(MAX_TRIES - 1):
        assert game.until_apply(Next()).operations
    (question,) = game.send()
    assert "keeps breaking off" in question.lines[-1]
