import pytest

from tests.game import KNIGHT, Game, text_of
from tests.vtt.shown import shown_to

GOBLIN = {"hd": "1-1", "hp": 4, "max_hp": 4, "ac": 6, "damage": "1d6"}


@pytest.fixture
def game():
    game = Game(ruleset="bx")
    game.ann, game.bob = (game.add(name, KNIGHT, [name]) for name in ("Ann", "Bob"))
    game.goblins = [game.add(f"Goblin {number}", GOBLIN) for number in range(1, 13)]
    return game


def tracker(game):
    return [address for address, sheet in game.table.sheets.items() if sheet.initiative is not None]


def names_on(game):
    return [game.table.sheets[address].name for address in tracker(game)]


def test_a_mobs_card_is_a_line_for_each_target(game):
    dice = "attack 17 2 15 3 4 5 6 7 8 9 10 20; damage 3 4 5"
    (card,) = game.click("attack", game.ann, game.bob, actors=game.goblins, dice=dice)
    assert card.lines == (
        "12 × Goblin attack Ann, Bob",
        "Ann: 2 hits (17, 15), 4 misses (4, 6, 8, 10) against AC 4; takes 7 damage (3 + 4): 20 → 13 hp.",
        "Bob: 1 hit (20), 5 misses (2, 3, 5, 7, 9) against AC 4; takes 5 damage: 20 → 15 hp.",
    )
    assert [roll.public for roll in card.rolls] == [True] * 15


def test_it_neither_counts_nor_shows_the_dice_of_the_unseen(game):
    for address in game.goblins[:4]:
        game.table.edit(address, visible=False)
    (card,) = game.click("attack", game.ann, actors=game.goblins, dice="attack 19 13 13 13" + " 2" * 8)
    shown = shown_to("Bob", [card])
    assert "8 × Goblin attack Ann" in shown
    assert "8 misses (2, 2, 2, 2, 2, 2, 2, 2) against AC 4; takes" in shown
    assert sum(roll.public for roll in card.rolls) == 8


def test_twelve_saves_are_a_line_each_and_keep_a_monsters_numbers_from_the_players(game):
    options = {"amount": 6, "save": "spells", "type": "fire"}
    (card,) = game.click("damage", *game.goblins, options=options, dice="save 20" + " 3" * 11)
    assert len(card.lines) == 13
    assert card.lines[1].startswith("Goblin 1: save passed (20, needing 1")
    assert card.lines[2].split("; ")[1].startswith("takes 6 damage and dies: 4 → 0 hp.")
    assert "Goblin 2: save failed (3); takes 6 damage and dies." in shown_to("Ann", [card])


@pytest.mark.parametrize("ruleset", ["bx", "trollsmyth", "basic-fantasy", "5e"])
def test_a_band_has_one_place_in_every_round(ruleset):
    game = Game(ruleset=ruleset)
    everyone = [game.add("Ann", KNIGHT), *(game.add(f"Goblin {number}", GOBLIN) for number in (1, 2, 3))]
    everyone.append(game.add("Goblin 4", GOBLIN, role="boss"))
    before = [game.token(address) for address in everyone]
    (card,) = game.click("initiative", *everyone)
    assert names_on(game) == ["Ann", "Goblin 1", "Goblin 4"]
    game.press(card, "Undo")
    assert [game.token(address) for address in everyone] == before

    game.click("initiative", *everyone)
    game.click("initiative", *tracker(game), options={"refresh": True}, automatic=True, round="2")
    assert names_on(game) == ["Ann", "Goblin 1", "Goblin 4"]
    game.click("end-fight", *tracker(game))
    assert [game.token(address) for address in everyone] == before


def test_its_turn_runs_the_clocks_of_all_once(game):
    game.click("initiative", game.ann, *game.goblins)
    last = game.goblins[-1]
    game.click("add-wound", last, options={"condition": "stunned", "lasts": "2 rounds"})
    for actor in (game.goblins[0], last, game.goblins[0]):
        game.click("end-turn", actor=actor, round="1", automatic=True)
    assert game.conditions(last) == {"stunned"}
    game.click("end-turn", actor=game.goblins[0], round="2", automatic=True)
    assert game.conditions(last) == set()


def test_the_dead_leave_the_tracker_and_still_count_for_morale_and_xp(game):
    ogre = game.add("Ogre")
    game.click("initiative", game.ann, ogre, *game.goblins)
    place = game.token(game.goblins[0]).initiative
    (card,) = game.damage(9, *game.goblins[:2], company=tracker(game))
    assert (names_on(game), game.token(game.goblins[2]).initiative) == (["Ann", "Goblin 3", "Ogre"], place)
    game.press(card, "Undo")
    assert names_on(game) == ["Ann", "Goblin 1", "Ogre"]

    game.damage(200, ogre, *game.goblins[:2], company=tracker(game))
    game.click("initiative", *tracker(game), options={"refresh": True}, automatic=True, round="2")
    assert names_on(game) == ["Ann", "Goblin 3"]
    del game.table.sheets[game.goblins[-1]]
    assert "Half of the foes" in text_of(game.damage(9, *game.goblins[3:6], company=tracker(game)))
    game.click("xp", game.ann, company=tracker(game))
    assert game.token(game.ann).xp == 75 + 5 * 5


def test_the_hidden_are_a_band_of_their_own(game):
    for address in game.goblins[:3]:
        game.table.edit(address, visible=False, listable=True)
    (card,) = game.click("initiative", game.ann, *game.goblins)
    assert names_on(game) == ["Ann", "Goblin 1", "Goblin 4"]
    assert "Goblin 2" not in shown_to("Ann", [card])
