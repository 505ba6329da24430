"""A hit that a question has announced stays a hit."""

import pytest

from tests.game import KNIGHT, OGRE, PLAIN, Game, text_of
from trollbridge.campaign.click import Click
from trollbridge.rules import Token
from trollbridge.rulesets import Library
from trollbridge.server import Bridge
from trollbridge.vtt.plain import PlainTable
from trollbridge.vtt.protocol import Choose, Pair
from trollbridge.vtt.sheets.profile_files import Profiles
from trollbridge.vtt.standin_tokens import place


class Hit(Game):
    """By the narrowest margin, for 7, on a knight who has a shield to give."""

    def __init__(self, folder):
        (folder / "profiles/plain").mkdir(parents=True)
        (folder / "profiles/plain/plain.toml").write_text('[fields]\nshield = "shield"')
        super().__init__(folder / "journal", Profiles(folder).get(PLAIN, "plain"))
        self.red, self.ogre = self.add("Red", KNIGHT, ["Ann"], shield=True), self.add("Ogre")
        (self.question,) = self.click("attack", self.red, actor=self.ogre, dice="attack 12; damage 7")

    def answer(self, label):
        self.restart()
        return self.press(self.question, label, user="Ann")


@pytest.fixture
def game(tmp_path):
    return Hit(tmp_path)


def test_a_better_ac_comes_too_late_and_is_kept(game):
    game.edit(game.red, ac=-5)
    game.answer("No")
    assert (game.hp(game.red), game.token(game.red).ac) == (13, -5)


def test_it_lands_on_the_hit_points_that_are_left(game):
    game.edit(game.red, hp=5)
    cards = game.answer("No")
    assert "5 → 0 hp" in text_of(cards)
    assert [roll for card in cards for roll in card.rolls if roll.purpose == "table"]


def test_a_shield_that_was_put_away_meanwhile_costs_its_ac_once(game):
    game.edit(game.red, shield=False, ac=5)
    game.answer("Yes")
    assert (game.hp(game.red), game.token(game.red).ac) == (20, 5)


@pytest.mark.parametrize("fate", ["dead", "deleted", "unreadable"])
def test_it_lands_whatever_has_become_of_the_attacker(game, fate):
    if fate == "deleted":
        del game.table.sheets[game.ogre]
    else:
        game.edit(game.ogre, hp=0 if fate == "dead" else "2d6")
    (card,) = game.answer("No")
    assert (card.lines[0], game.hp(game.red)) == ("Ogre attacks Red", 13)
    game.click("undo")
    assert game.hp(game.red) == 20


def test_a_victim_who_cannot_be_read_does_not_escape_it(game):
    game.edit(game.red, ac="2d6")
    (again,) = game.answer("No")
    assert "cannot be read" in again.gm
    game.edit(game.red, ac=4)
    game.press(again, "Try again")
    assert game.hp(game.red) == 13


def test_it_lands_though_the_rule_file_is_broken_after_a_restart(tmp_path):
    rules, table = tmp_path / "rules" / "mine.toml", PlainTable()
    rules.parent.mkdir()
    rules.write_text('format = 1\nextends = "trollsmyth"\n')

    def converse(bridge, message):
        reply = bridge.conversation(campaign).handle("a", message)
        while reply.type in ("read", "apply"):
            report = table.read(reply) if reply.type == "read" else table.apply(reply)
            reply = bridge.conversation(campaign).handle("a", report)

    with Bridge(tmp_path / "data", Library(rules.parent)) as bridge:
        bridge.pair("plain", "", Pair(code=bridge.pairing.code, world="w"))
        (campaign,) = bridge.registry.campaigns
        bridge.choose(campaign, Choose(ruleset="mine"))
        red, ogre = (
            place(table, Token.model_validate(fields), PLAIN, bridge.setting(campaign))
            for fields in (KNIGHT | {"shield": True}, OGRE)
        )
        blow = {"action": "attack", "actor": ogre, "targets": [red], "dice": "attack 19; damage 7"}
        converse(bridge, Click(id="1", user="GM", gm=True, **blow))

    rules.write_text("format = ")
    with Bridge(tmp_path / "data", Library(rules.parent)) as bridge:
        answer = {"question": "1?1", "choice": "no"}
        converse(bridge, Click(id="2", user="GM", gm=True, action="answer", options=answer))
    assert table.sheets[red].values["hp"] == 13
