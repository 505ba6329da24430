"""An action says how it is aimed, and the clients only read that."""

import re
from pathlib import Path

from tests.game import LIBRARY, Game, refusal
from tests.house_rules import BREATH_AND_BALM, library_with
from trollbridge.vtt.protocol.forms import forms_of

ROOT = Path(__file__).parents[2]
SENT_BY_EVENTS = {
    "start-turn",
    "end-turn",
    "initiative",
    "end-fight",
    "time",
    "at-zero",
    "damage",
    "heal",
    "undo",
}
"""A tracker, a calendar or a sheet sends these by name. No button needs any."""


def test_an_ability_is_aimed_by_what_it_does(tmp_path):
    forms = {form.id: form for form in forms_of(library_with(BREATH_AND_BALM, tmp_path).get("mine"))}
    aims = [
        (form.whom, form.several, form.ranged, form.takes_turn) for form in (forms["breath"], forms["balm"])
    ]
    assert aims == [("foe", True, True, True), ("friend", False, False, True)]


def test_no_client_names_an_action():
    ids = {form.id for id in LIBRARY.ids() for form in forms_of(LIBRARY.get(id))} - SENT_BY_EVENTS
    naming = re.compile(rf"""(?:action|\bid|Action)"?\)?(?:,|:| [=!]==?) "({"|".join(ids)})\"""")
    folders = ("macros", "bridge/trollbridge/server/console")
    sources = [
        path
        for folder in folders
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".js", ".mts", ".py")
    ]
    found = {path.name: naming.findall(path.read_text(encoding="utf-8")) for path in sources}
    assert {name: ids for name, ids in found.items() if ids} == {}


def test_several_cannot_do_what_is_for_one():
    game = Game()
    band = [game.add(name) for name in ("Ogre", "Troll")]
    assert "by one token, not 2" in refusal(game.click("stand", actors=band))


def test_a_player_must_own_every_one_of_a_mob():
    game = Game()
    mine, theirs = game.add("Mine", owners=["Ann"]), game.add("Theirs")
    assert "Theirs is not yours" in refusal(game.click("attack", mine, actors=[mine, theirs], user="Ann"))
