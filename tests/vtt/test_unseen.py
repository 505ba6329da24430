"""Players are told nothing of the tokens that they cannot see."""

import pytest

from tests.game import KNIGHT, Game
from tests.vtt.shown import shown_to
from trollbridge.rulesets import Library

ASSASSIN = {"hd": 7, "hp": 83, "max_hp": 83, "ac": 2, "damage": "1d10+40", "natural_attack": "garrotte"}
HERO = KNIGHT | {"hp": 200, "max_hp": 200}


class Ambush(Game):
    def __init__(self, ruleset="trollsmyth"):
        super().__init__(ruleset=ruleset)
        self.red, self.ogre = self.add("Red", HERO, ["Ann"]), self.add("Ogre")
        self.assassin = self.add("Assassin", ASSASSIN)
        self.table.edit(self.assassin, visible=False)


@pytest.fixture
def game():
    return Ambush()


def test_a_blow_from_nowhere_tells_its_harm_and_nothing_of_who_struck(game):
    (card,) = game.click("attack", game.red, actor=game.assassin, dice="attack 19; damage 3")
    assert shown_to("Bo", [card]) == "Someone unseen attacks Red\nHit!\nRed takes 43 damage: 200 → 157 hp."
    assert (card.speaker, [roll.public for roll in card.rolls]) == ("", [False, False])
    assert "Assassin attacks Red" in card.gm and "Garrotte" in card.gm


def test_a_miss_from_nowhere_and_a_blow_at_the_unseen_are_not_told(game):
    cards = game.click("attack", game.red, actor=game.assassin, dice="attack 1")
    cards += game.click("attack", game.assassin, actor=game.ogre, dice="attack 19")
    assert shown_to("Ann", cards) == ""


def test_a_mob_is_told_without_its_unseen_members(game):
    mixed = game.click("attack", game.red, actors=(game.assassin, game.ogre), dice="attack 1 1")
    assert shown_to("Ann", mixed).startswith("Ogre attacks Red\nNatural attack: 1d20")
    game.table.edit(game.ogre, visible=False)
    unseen = game.click("attack", game.red, actors=(game.assassin, game.ogre), dice="attack 1 19")
    assert shown_to("Ann", unseen).startswith("Someone unseen attacks Red\nHit!")


def test_a_player_who_strikes_at_the_unseen_is_shown_their_own_dice(game):
    cards = game.click("attack", game.assassin, actor=game.red, user="Ann")
    assert shown_to("Ann", cards).startswith("Red attacks someone unseen\nSword: 1d20")
    assert shown_to("Bo", cards) == ""


def test_a_blast_is_told_as_if_the_unseen_were_not_in_it(game):
    cards = game.damage(5, game.ogre, game.assassin)
    assert shown_to("Ann", cards) == "Damage: Ogre\nOgre takes 5 damage."


def test_a_shot_that_strays_towards_the_unseen_is_only_a_miss():
    game = Ambush("trollsmyth-scifi")
    marine = game.add("Marine", {"level": 1, "weapon": "gauss"})
    game.edit(game.ogre, ac=19)
    (card,) = game.click(
        "attack",
        game.ogre,
        actor=marine,
        near=(game.assassin, game.red),
        options={"autofire": True},
        dice="attack 2 19; bystander 1",
    )
    assert "strays towards Assassin" in card.gm
    assert shown_to("Ann", [card]).endswith("Miss.")
    assert [roll.purpose for roll in card.rolls if roll.public] == ["attack"]


def house_rule(game, folder, effects):
    (folder / "mine.toml").write_text(
        f'format = 1\nextends = "trollsmyth"\n[features.mine]\non = "damaged"\ndo = [{effects}]\n'
    )
    game.setting = game.setting._replace(ruleset=Library(folder).get("mine"))


def test_a_last_blow_is_not_offered_at_an_unseen_bystander(game, tmp_path):
    house_rule(game, tmp_path, "{free_attack = 0}")
    (question,) = game.click("attack", game.red, actor=game.ogre, near=(game.assassin,), dice="attack 19")
    assert shown_to("Ann", [question]).endswith("Strike Ogre\nNo")
    assert "not one of the choices" in shown_to("Ann", game.press(question, "Strike Assassin", user="Ann"))
    assert "Assassin" not in shown_to("Ann", game.table.chat.values())
    assert game.press(question, "Strike Assassin")[0].kind == "result"


def test_a_last_blow_may_go_back_at_an_unseen_attacker(game, tmp_path):
    house_rule(game, tmp_path, "{free_attack = 0}")
    (question,) = game.click("attack", game.red, actor=game.assassin, dice="attack 19")
    assert shown_to("Ann", [question]).endswith("Strike someone unseen\nNo")
    assert question.speaker == ""


def test_a_gms_own_words_cannot_name_the_unseen(game, tmp_path):
    house_rule(
        game, tmp_path, """{ask = "Curse the assassin?", then = [{say = "An Assassin's laugh rings."}]}"""
    )
    game.table.edit(game.assassin, name="Assassin 2")
    (question,) = game.click("attack", game.red, actor=game.assassin, dice="attack 19")
    assert "Curse someone unseen?" in shown_to("Ann", [question])
    assert "Someone unseen's laugh" in shown_to("Ann", game.press(question, "Yes"))


def test_a_name_that_a_seen_token_shares_is_still_used(game):
    game.table.edit(game.assassin, name="Ogre")
    assert shown_to("Ann", game.damage(5, game.ogre, game.assassin)) == "Damage: Ogre\nOgre takes 5 damage."


def test_a_refusal_about_the_unseen_is_the_gms_alone(game):
    game.edit(game.assassin, hp="3d8+2")
    cards = game.click("attack", game.assassin, actor=game.red, user="Ann")
    assert shown_to("Ann", cards) == "Not done\nThat cannot be done just now. The GM has been told why."
    assert "Assassin" in cards[0].gm


def test_an_undo_names_only_what_the_players_were_told(game):
    game.click("attack", game.red, actor=game.assassin, dice="attack 19")
    assert shown_to("Bo", game.click("undo")) == "Undone\nSomeone unseen attacks Red"


def test_an_owner_is_told_all_about_their_own_unseen_token(game):
    game.table.edit(game.red, visible=False)
    cards = game.damage(5, game.ogre, game.red)
    assert "Red takes 5 damage: 200 → 195 hp." in shown_to("Ann", cards)
    assert shown_to("Bo", cards) == "Damage: Ogre\nOgre takes 5 damage."
    assert game.until_apply(game.make("undo")).undone == tuple(card.id for card in cards)


@pytest.mark.parametrize("how", ["secret", "blind"])
def test_whoever_is_hurt_in_secret_sees_it_but_not_who_did_it(game, how):
    cards = game.click("attack", game.red, actor=game.ogre, dice="attack 19; damage 3", **{how: True})
    assert shown_to("Ann", cards) == "Someone unseen attacks Red\nHit!\nRed takes 3 damage: 200 → 197 hp."
    assert shown_to("Bo", cards) == ""


@pytest.mark.parametrize("listable", [False, True])
def test_initiative_adds_the_unseen_only_to_a_tracker_that_hides_them(game, listable):
    game.table.edit(game.assassin, listable=listable)
    (card,) = game.click("initiative", company=(game.red, game.ogre, game.assassin))
    placed = [sheet.name for sheet in game.table.sheets.values() if sheet.initiative is not None]
    assert placed == ["Red", "Ogre", "Assassin"][: 2 + listable]
    assert ("Left off the tracker" in card.gm) != listable


def test_initiative_does_not_tell_of_a_side_that_nobody_has_seen():
    game = Ambush("bastards-blade")
    (card,) = game.click("initiative", company=(game.red, game.assassin), dice="initiative 4 4")
    assert "Foes" in card.gm
    assert shown_to("Ann", [card]) == "Initiative\nParty: 1d6 [4] = 4\nRed: 4"


def test_healing_does_not_tell_how_hurt_a_monster_is(game):
    def heal_from(hp):
        game.edit(game.ogre, hp=hp)
        return shown_to("Ann", game.click("heal", game.ogre, options={"amount": 5}))

    assert heal_from(100) == heal_from(98) == heal_from(50)


@pytest.mark.parametrize("action", ["save", "morale"])
def test_a_monsters_number_to_meet_is_not_shown(game, action):
    wolf = game.add("Wolf", save=17, morale=9)
    (card,) = game.click(action, wolf, dice="save 3" if action == "save" else "morale 2 2")
    number = "17" if action == "save" else "9"
    assert number in card.lines[1]
    assert number not in shown_to("Ann", [card])


def test_a_missile_at_the_unseen_shows_no_dice(game):
    mage = game.add("Mira", {"role": "pc", "class": "magic-user", "level": 6, "hp": 9}, ["Ann"])
    spell = {"actor": mage, "options": {"spell": "magic-missile"}, "dice": "damage 1 1 6"}
    (card,) = game.click("cast", game.ogre, game.assassin, **spell)
    assert game.hp(game.assassin) == 76 and "[6]" not in shown_to("Ann", [card])
    assert [roll.public for roll in card.rolls] == [True, False]
