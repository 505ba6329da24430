from html import unescape

import pytest

from tests.game import KNIGHT, Game, refusal
from trollbridge.rulesets import Library
from trollbridge.rulesets.importing import read_table, save_table
from trollbridge.vtt.protocol.forms import forms_of


@pytest.fixture
def game():
    game = Game()
    game.red, game.ogre = game.add("Red", KNIGHT, owners=["Ann"]), game.add("Ogre")
    return game


def test_players_see_the_dice_but_not_a_monsters_numbers(game):
    (card,) = game.click("attack", game.ogre, actor=game.red, dice="attack 18; damage 4", echo="gmroll")
    assert "AC 5" in card.gm and "96 hp" in card.gm
    assert "AC" not in card.public and "96" not in card.public
    assert "[18]" in unescape(card.public)
    assert [(roll.formula, roll.faces) for roll in card.rolls] == [("1d20", (18,)), ("1d6", (4,))]
    assert (card.everyone, card.speaker, card.echo) == (True, game.red, "gmroll")


def amounts(listed):
    return [(each.kind, each.token, each.amount) for each in listed]


def test_a_card_gives_its_damage_and_healing_as_data(game):
    both = [("damage", game.red, 5), ("damage", game.ogre, 5)]
    (card,) = game.damage(5, game.red, game.ogre)
    assert amounts(card.amounts) == amounts(card.public_amounts) == both

    (card,) = game.click("heal", game.red, game.ogre, options={"amount": 8})
    assert amounts(card.amounts) == [("healing", game.red, 8), ("healing", game.ogre, 8)]
    assert amounts(card.public_amounts) == [("healing", game.red, 8)]
    assert card.lines[1] == "Red is given 8 of healing: 15 → 20 hp."


def test_a_secret_blow_is_counted_once_and_its_amount_reaches_only_whoever_it_hurts(game):
    (card,) = game.damage(5, game.ogre, secret=True)
    assert (amounts(card.amounts), card.public_amounts) == ([("damage", game.ogre, 5)], ())

    game.table.edit(game.red, visible=False)
    table, anns = game.damage(3, game.red, game.ogre)
    assert amounts(table.amounts + anns.amounts) == [("damage", game.red, 3), ("damage", game.ogre, 3)]
    assert amounts(table.public_amounts) == [("damage", game.ogre, 3)]
    assert (anns.users, anns.public_amounts) == (("Ann",), table.amounts)


def test_a_monsters_rolled_hit_points_are_not_a_public_roll(game):
    wolf = game.add("Wolf", {"hd": 3})
    (card,) = game.damage(1, wolf)
    assert [roll.public for roll in card.rolls] == [False]


def test_a_gms_secret_roll_has_no_public_version(game):
    (card,) = game.click("attack", game.red, actor=game.ogre, secret=True)
    assert (card.public, card.everyone, card.users) == ("", False, ())
    (undone,) = game.click("undo")
    assert (undone.public, undone.everyone) == ("", False)


def test_a_players_secret_roll_is_shown_to_that_player(game):
    (card,) = game.click("attack", game.ogre, actor=game.red, user="Ann", secret=True)
    assert (card.everyone, card.users) == (False, ("Ann",))


@pytest.mark.parametrize(
    "name", ["<img src=x onerror=alert(1)>", "[[/r 1d6]]", "{1+1}", '"O\'Neil" &amp; Þóra']
)
def test_a_name_stays_text(game, name):
    (card,) = game.damage(1, game.add(name))
    for html in (card.gm, card.public):
        assert name not in html
        assert name in unescape(html)


def test_typed_dice_that_were_never_rolled_are_noted_for_the_gm(game):
    (card,) = game.click("attack", game.ogre, actor=game.red, dice="attack 2; damage 4")
    assert "never rolled: damage 4" in card.gm
    assert "never rolled" not in card.public


def test_an_offer_is_a_click_that_works(game):
    (card,) = game.click("damage", game.red, options={"amount": 20}, dice="table 2 2")
    (offer, *_) = [button for button in card.buttons if button.action == "treat"]
    game.press(card, offer.label)
    assert "dying" not in game.conditions(game.red)


def test_every_dialog_can_be_sent_back_as_it_opens(game):
    """Untouched, Set up token changes nothing: its tick boxes can say "leave it"."""
    before = game.token(game.red)
    (form,) = [form for form in forms_of(game.setting.ruleset) if form.id == "set-up"]
    assert all(option.kind != "flag" for option in form.options)
    options = {
        option.id: option.choices[0].value if option.choices else option.preset for option in form.options
    }
    game.click("set-up", game.red, options=options)
    assert game.token(game.red) == before


def test_a_table_of_text_is_rolled_with_no_token(tmp_path):
    library, game = Library(tmp_path), Game()
    save_table(read_table("1-3 A raven\n4-6 1d4 comets", name="Omens"), library)
    game.setting = game.setting._replace(ruleset=Library(tmp_path).get("trollsmyth"))
    (card,) = game.click("roll-table", options={"table": "omens"}, dice="table 5; text 2")
    assert card.lines == ("Roll a table", "Omens: 1d6 [5] = 5. 1d4 comets", "1d4 [2] = 2")
    assert "1d4 comets" in card.public
    assert "Select a token" in refusal(game.click("roll-table", options={"table": "death-and-dismemberment"}))


def test_a_card_with_nothing_for_players_is_not_shown_to_them():
    game = Game()
    (card,) = game.click("status", game.add("Ogre"))
    assert (card.everyone, card.public) == (False, "")
