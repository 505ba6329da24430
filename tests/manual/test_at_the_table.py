"""The worked examples of the pages on players and profiles."""

from tests.game import KNIGHT, PLAIN, Game
from tests.manual.pages import blocks
from tests.vtt.shown import shown_to
from trollbridge.vtt.sheets.profile_files import Profiles


def test_what_players_see():
    yours, theirs, unseen = (block.strip() for block in blocks("players", "text"))
    game = Game()
    red = game.add("Red", KNIGHT, owners=["Ann"])
    ogre, assassin = game.add("Ogre", hp=19, max_hp=19), game.add("Assassin")
    game.table.edit(assassin, visible=False)

    (card,) = game.click("attack", ogre, actor=red, dice="attack 18; damage 4")
    assert ("\n".join(card.lines), shown_to("Ann", [card])) == (yours, theirs)
    assert shown_to("Ann", game.click("attack", red, actor=assassin, dice="attack 18; damage 7")) == unseen


def test_what_waits_for_the_gm():
    game = Game()
    red, ogre = game.add("Red", KNIGHT, owners=["Ann"]), game.add("Ogre")
    (question,) = game.damage(50, ogre, user="Ann", actor=red)
    assert game.hp(ogre) == 100
    game.press(question, "Yes")
    game.damage(5, red, user="Ann")
    assert (game.hp(ogre), game.hp(red)) == (50, 15)


def test_the_profile(tmp_path):
    path = tmp_path / "profiles" / "plain" / "mine.toml"
    path.parent.mkdir(parents=True)
    path.write_text('counters.luck = "Luck"\n' + blocks("profiles", "toml")[0], "utf-8")
    game = Game(profile=Profiles(tmp_path).get(PLAIN, "mine"))
    fighter = game.add("Fighter", {"role": "pc"})
    game.edit(fighter, HP=9, THAC0=17, Speed=10)
    assert (game.token(fighter).attack_bonus, game.token(fighter).move) == (2, 30)

    game.click("add-wound", fighter, options={"condition": "lost-leg"})
    assert game.table.sheets[fighter].values["Speed"] == 5
