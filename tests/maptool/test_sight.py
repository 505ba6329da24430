import pytest

from tests.maptool.test_campaign import Game
from trollbridge_adapters.maptool.incoming import HIDDEN, OUT_OF_SIGHT, SEEN


@pytest.mark.parametrize(
    ("sight", "is_named", "is_placed"),
    [(SEEN, True, True), (HIDDEN, False, True), (OUT_OF_SIGHT, False, False)],
)
def test_a_tokens_sight_decides_its_cards_and_its_place_on_the_tracker(host, sight, is_named, is_placed):
    game = Game(host)
    orc = game.table.tokens["orc"]
    orc.sight = sight
    card = game.click("damage", targets=["knight", "orc"], options={"amount": 1})
    assert ("Orc" in card["public"]) == is_named
    game.click("initiative", targets=["knight", "orc"])
    assert bool(orc.initiative) == is_placed
