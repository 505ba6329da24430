"""Each fault gives one line that says what to do, and changes nothing."""

import pytest

from tests.maptool.real.seat import as_text
from trollbridge_adapters.maptool import addon

HIT = {"Dice": "attack 19; damage 3"}
NAMES = [
    "[r:1d6]",
    "[Boss]",
    "007",
    "<b>«Þóra»</b>",
    "<html><i>Imp",
    'Grim, "the" O\'Neil',
    "{1+1} a|b ## c",
    "http://example.org $1 \\n",
]


def one_line(text):
    assert len(text.splitlines()) == 1, text
    return text


def test_nothing_selected(gm, knight, goblin):
    assert "Select the one token" in one_line(gm.press("Attack"))
    assert "Select the one token" in one_line(gm.press("Equip", knight, goblin))
    assert "Select one or more" in one_line(gm.press("Damage"))


def test_the_bridge_is_not_running(gm, host, knight, goblin):
    host.stop()
    assert "Start it with the command trollbridge" in one_line(gm.press("Attack", knight))
    host.start()
    gm.do("press", "Attack")
    host.stop()
    gm.fill_in(HIT)
    assert "Start it with the command trollbridge" in one_line(gm.hear())
    host.start()
    gm.press("Status", goblin)
    assert gm.hp(goblin) == 7


def test_the_preference_is_off(gm, knight, goblin):
    gm.do("allow", False)
    assert "tick Enable External Macro Access" in one_line(gm.press("Attack", knight))
    assert "tick Enable External Macro Access" in one_line(gm.press("Set up"))


def test_the_campaign_is_not_set_up(newcomer):
    newcomer.do("type", "/trollbridge")
    assert "not set up yet. Start the bridge, then click Set up" in newcomer.hear()


def test_the_add_on_has_been_replaced_since_set_up(gm, host, knight, goblin, monkeypatch):
    monkeypatch.setattr(addon, "edition", lambda: "newer")
    gm.import_add_on()
    assert "then click Set up" in one_line(gm.press("Attack", knight))
    gm.set_up(host)
    assert "Knight attacks" in gm.press("Attack", knight)


def test_the_bridge_has_lost_the_pairing(gm, host, knight, goblin, tmp_path):
    host.stop()
    host.folder = tmp_path / "another"
    host.start()
    assert "not paired" in one_line(gm.press("Attack", knight))
    gm.set_up(host, "Trollsmyth")
    gm.press("Attack", knight, **HIT)
    assert gm.hp(goblin) == 4


def test_a_wrong_code(newcomer, host):
    newcomer.do("link", "macro://setUp@lib:trollbridge/none/?")
    newcomer.hear()
    newcomer.submit({"Code": "[000]", "Port": str(host.port)})
    assert "code" in newcomer.hear()
    assert newcomer.buttons() == []


def test_the_buttons_are_there_but_the_add_on_is_not(gm):
    gm.do("remove-add-on")
    assert "quit MapTool, start it and join again" in one_line(gm.press("Status"))


def test_the_add_on_is_older_than_the_bridge(gm, knight, goblin, monkeypatch):
    monkeypatch.setattr(addon, "edition", lambda: "newer")
    assert "trollbridge install maptool" in one_line(gm.press("Attack", knight))


def test_the_target_is_deleted_while_the_dialog_is_open(gm, knight, goblin):
    gm.select(knight)
    gm.do("press", "Attack")
    gm.evaluate(f'removeToken("{goblin}")')
    gm.submit()
    assert "Not done" in one_line(gm.hear())


def test_hit_points_edited_between_reading_and_writing_are_not_overwritten(gm, host, knight, goblin):
    def as_if_read_earlier(message):
        for sheet in message.get("sheets", ()):
            if sheet["address"] == goblin:
                sheet["values"]["HP"] = "t:5"

    host.adapter.meddle = as_if_read_earlier
    assert "question" in gm.press("Attack", knight, **HIT)
    assert "Trollbridge" not in gm.look_at(goblin).properties
    assert gm.hp(goblin) == 7


def test_a_lost_acknowledgement_neither_hits_nor_posts_twice(gm, host, knight, goblin):
    host.adapter.lose = "done"
    assert "press Status" in gm.press("Attack", knight, **HIT)
    host.adapter.lose = None
    assert "attacks" not in gm.press("Status", knight)
    assert gm.hp(goblin) == 4


def test_two_maps_with_one_name(gm, knight):
    gm.do("map", gm.evaluate("getCurrentMapName()"))
    assert "Rename one" in one_line(gm.press("Pass time", Rounds="1"))


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text(name, gm):
    token = gm.add_token(name, HP="9", AC="6")
    gm.press("Set up token", token, Weapon="Sword", **{"Or hit": "1"})
    gm.do("press", "Attack")
    shown = name.replace("|", "/").replace("##", "#")
    assert gm.dialog()["Who"] == f"\xa0{shown}"
    assert gm.dialog()["Target"]["items"] == [f"\xa0{shown} (self)"]
    gm.cancel()
    assert name.replace("«", "‹").replace("»", "›") in gm.press("Damage", token, Damage="2")
    assert (gm.look_at(token).name, gm.hp(token)) == (name, 7)


@pytest.mark.parametrize("property", ["HP", "AC", "Strength", "Movement", "Trollbridge"])
def test_macro_code_in_a_property_is_not_run(property, gm, knight):
    code = f'[h: setState("Other", 1, "{knight}")]'
    trap = gm.add_token("Trap", **{"HP": "9", "AC": "6", property: code})
    said = gm.press("Attack", knight, **HIT)
    assert gm.look_at(knight).states == set()
    assert "Not done" in said and "Trap" in said
    assert "Trap's" in one_line(gm.press("Set up token", trap))
    assert gm.look_at(knight).states == set()
    assert gm.look_at(trap).properties[property] == code


@pytest.mark.parametrize("typed", ["007", "[Boss]", "[r:1d6] ## x=1", "{a:1}"])
def test_what_is_typed_into_a_dialog_stays_text(typed, gm, goblin):
    gm.press("Set up token", goblin, Side=typed)
    assert typed in as_text(gm.messages[-1])
    gm.do("press", "Set up token")
    assert gm.shown()["Side"] == typed.replace("##", "#")
    gm.fill_in({"Level": "2"})
    assert "side" not in gm.hear()
