"""Set up in a campaign that has its own properties, states and bars."""

import os
from pathlib import Path

import pytest


def set_up_as_far_as_the_names(gm, host, ruleset="Trollsmyth 5e"):
    gm.do("link", "macro://setUp@lib:trollbridge/none/?")
    gm.submit({"Code": host.bridge.pairing.code, "Port": str(host.port)})
    gm.fill_in({"Rule set": ruleset})
    gm.submit()
    return gm.shown()


def test_set_up_proposes_the_names_once_and_saves_them(newcomer, host):
    gm = newcomer
    gm.declare(CurrentHP="{Max_HP}", Max_HP="8", Armour="")
    gm.do("state", "poisoned")
    shown = set_up_as_far_as_the_names(gm, host, "Trollsmyth")
    assert [shown[box] for box in ("Hit points", "Maximum hit points", "Poisoned")] == [
        "CurrentHP",
        "Max_HP",
        "poisoned",
    ]
    gm.fill_in({"AC": "Armour", "The better": "The higher", "Health bar": "(none)"})
    assert "campaign-1" in gm.hear()

    orc = gm.add_token("Orc", Armour="14")
    gm.press("Damage", orc, Damage="3")
    assert "5/8 hp, AC 5" in gm.press("Status", orc)
    assert (gm.look_at(orc).properties["CurrentHP"], gm.look_at(orc).bars) == ("5", {})
    assert "Ready to play" in gm.set_up(host)
    assert [file.name for file in (host.rules / "profiles" / "maptool").iterdir()] == ["campaign-1.toml"]


@pytest.fixture
def framework(newcomer):
    """Imports a framework's campaign properties from the folder that MAPTOOL_FRAMEWORKS names."""
    if "MAPTOOL_FRAMEWORKS" not in os.environ:
        pytest.skip("needs other people's frameworks: see docs/developers/checks.md")
    return lambda name: newcomer.do("properties", str(Path(os.environ["MAPTOOL_FRAMEWORKS"], name)))


def test_simple_5e(framework, newcomer, host):
    gm = newcomer
    framework("Simple 5e v2.1 Campaign Properties.mtprops")
    set_up_as_far_as_the_names(gm, host)
    gm.submit()
    monk = gm.add_token("Monk", ["Ann"], Dexterity="16", MaxHP="24", HP="20", TempHP="5")
    said = gm.press("Status", monk)
    assert "20/24 hp, AC 13" in said and "move 30" in said
    gm.press("Damage", monk, Damage="7")
    assert gm.evaluate(f'getProperty("DisplayHP", "{monk}")').strip() == "18/24"
    gm.press("Heal", monk, Hit="30")
    assert gm.evaluate(f'getProperty("eHP", "{monk}")') == "24"

    rat = gm.add_token("Rat")
    gm.press("Damage", rat, Damage="10")
    assert (gm.hp(rat), gm.look_at(rat).states) == (0, {"Dead"})


def test_the_5e_framework(framework, newcomer, host):
    gm = newcomer
    framework("dnd5e.mtprops")
    assert set_up_as_far_as_the_names(gm, host)["Hit points"] == "HP or Hit Points"
    gm.submit()
    hero = gm.add_token("Hero", ["Ann"], **{"HP": "9/28", "Armor Class": "16 (chain mail)"})
    ogre = gm.add_token("Ogre", **{"Hit Points": "59/59", "Armor Class": "11 (hide armor)"})
    gm.evaluate(f'setPropertyType("NPC", "{ogre}")')
    gm.press("Heal", hero, Hit="30")
    gm.press("Damage", ogre, Damage="9")
    assert (gm.look_at(hero).properties["HP"], gm.look_at(ogre).properties["Hit Points"]) == (
        "28/28",
        "50/59",
    )
    assert "50/59 hp, AC 11" in gm.press("Status", ogre)
