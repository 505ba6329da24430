"""A caster's lists and buttons."""

import pytest


@pytest.fixture
def cleric(gm):
    token = gm.add_token("Cleric", ["Ann"], HP="3", AC="5")
    gm.press("Set up token", token, Class="Cleric", Level="2", Maximum="9")
    return token


def test_cast_lists_what_the_caster_can_cast(gm, cleric):
    gm.select(cleric)
    gm.do("press", "Cast")
    spells = {item.split(" (")[0] for item in gm.dialog()["Spell"]["items"]}
    assert "Cure Light Wounds" in spells and not {"Sleep", "Raise Dead"} & spells
    gm.fill_in({"Spell": "Cure Light", "Target": "Cleric"})
    assert gm.hp(cleric) > 3


def test_a_new_spell_is_listed_at_the_next_click(gm, host, cleric):
    rules = host.rules / "ours.toml"
    rules.write_text('name = "Ours"\nextends = "trollsmyth"\n', encoding="utf-8")
    host.stop()
    host.start()
    gm.set_up(host, "Ours")
    gm.press("Damage", cleric, Damage="1")
    with rules.open("a", encoding="utf-8") as file:
        file.write("[spells.balm]\nlevels = { cleric = 1 }\ndo = { heal = 2 }\n")
    host.stop()
    host.start()
    gm.press("Cast", cleric, Spell="Balm", Target="Cleric")
    assert gm.hp(cleric) == 4


def test_a_healing_spells_own_button_offers_friends_first(gm, goblin, cleric):
    gm.press("Cure Light Wounds", cleric)
    assert (gm.hp(cleric) > 3, gm.hp(goblin)) == (True, 7)


def test_sleep_falls_on_those_selected_with_the_caster(gm):
    mage = gm.add_token("Mage", ["Ann"], HP="3")
    goblins = [gm.add_token(f"Goblin {number}") for number in range(2)]
    gm.press("Set up token", mage, Class="Magic", Level="1")
    gm.press("Set up token", *goblins)
    gm.press("Sleep", mage, *goblins)
    assert [gm.look_at(goblin).states for goblin in goblins] == [{"Incapacitated"}] * 2


def test_the_dungeon_turn_is_one_click(gm, host, knight):
    gm.select()
    gm.do("press", "Dungeon turn")
    assert (gm.dialog(), host.last_card()["kind"]) == (None, "result")


def test_each_targets_distance_is_sent(gm, host):
    mage, near, far = (
        gm.add_token("Mage", ["Ann"], HP="3"),
        gm.add_token("Goblin 1"),
        gm.add_token("Goblin 2"),
    )
    gm.evaluate(f'moveToken(0, 0, 0, "{mage}") + moveToken(2, 0, 0, "{near}") + moveToken(60, 0, 0, "{far}")')
    gm.press("Set up token", mage, Class="Magic", Level="1")
    gm.press("Set up token", near, far)
    gm.press("Sleep", mage, near, far)
    assert host.clicks()[-1]["distances"] == {near: 10, far: 300}
