"""Wounds are listed on the sheet, and their penalties reach its own numbers and leave again."""

import pytest
from playwright.sync_api import expect

from tests.foundry import cast
from trollbridge.rulesets import Library

OSE_NUMBERS = ("ac.value", "aac.value", "thac0.value", "thac0.bba", "saves.wand.value")
SW_NUMBERS = ("ac.value", "aac.value", "tHAC0", "tHAACB", "save.value")


def afflict(gm, address, condition, lasts="3 rounds"):
    gm.click("add-wound", targets=[address], options={"condition": condition, "lasts": lasts})


def numbers(gm, address, paths):
    return [gm.value(address, f"system.{path}") for path in paths]


def status(gm, address):
    gm.click("status", targets=[address])
    return gm.cards.last


@pytest.mark.parametrize("generation", [13, 14])
@pytest.mark.parametrize(
    ("system", "actor", "paths"),
    [
        ("ose", cast.RED, OSE_NUMBERS),
        ("ose", cast.TROLL, OSE_NUMBERS),
        ("swords-wizardry", cast.SW_FIGHTER, SW_NUMBERS),
        ("swords-wizardry", cast.SW_OGRE, SW_NUMBERS),
    ],
    ids=["ose character", "ose monster", "s&w character", "s&w monster"],
)
def test_a_penalty_counts_once_and_changes_nothing_that_is_stored(
    open_world, system, actor, paths, generation
):
    evening = open_world(system, generation)
    gm = evening.begin("bastards-blade")
    address = gm.place(actor)
    whole, stored = numbers(gm, address, paths), [evening.stored(address, f"system.{path}") for path in paths]

    for condition in ("stunned", "poisoned"):  # the second reads what the first has left
        afflict(gm, address, condition)
        gm.click("remove-wound", targets=[address], options={"condition": "poisoned"})
        worse = zip(numbers(gm, address, paths), whole, strict=True)
        assert [now - was for now, was in worse] == [1, -1, 1, -1, 1]
    expect(status(gm, address)).to_contain_text(f"AC {whole[1] - 1}")
    assert [evening.stored(address, f"system.{path}") for path in paths] == stored

    gm.click("time", targets=[address], options={"rounds": 3})
    assert numbers(gm, address, paths) == whole


def test_a_laden_characters_move_is_halved_once(open_world):
    gm = open_world().begin("trollsmyth")
    hero = gm.place(cast.ose_fighter("Hero", 9, cast.item("Anvil", "item", weight=500)))
    for condition, move in (("lost-leg", 45), ("prone", 45), ("broken-leg", 0)):
        afflict(gm, hero, condition)
        assert gm.value(hero, "system.movement.base") == move
    gm.click("time", targets=[hero], options={"rounds": 3})
    assert gm.value(hero, "system.movement.base") == 90


def test_swords_and_wizardrys_limits_lose_no_penalty_and_its_scales_keep_in_step(open_world):
    evening = open_world("swords-wizardry")
    gm = evening.begin("bastards-blade")
    brand, ogre = gm.place(cast.SW_FIGHTER), gm.place(cast.SW_OGRE)
    gm.edit(brand, {"system.tHAC0": 20})
    for condition in ("stunned", "weakened"):
        afflict(gm, brand, condition)
    assert numbers(gm, brand, ("tHAC0", "abilities.str.value", "modifiers.damage.value")) == [20, 9, -1]
    gm.click("attack", brand, [ogre], dice="attack 10")
    expect(gm.cards.last).to_contain_text("= 9")  # -1 for THAC0 20, -1 stunned, +1 sword

    gm.click("equip", brand, options={"shield": False, "force": True})
    assert [evening.stored(brand, f"system.{scale}.value") for scale in ("aac", "ac")] == [14, 5]


def test_a_wounds_penalty_cannot_be_lifted_by_hand(open_world):
    gm = open_world("swords-wizardry").begin("bastards-blade")
    brand = gm.place(cast.SW_FIGHTER)
    afflict(gm, brand, "off-balance")
    script = """async (address) => {
      const actor = fromUuidSync(address);
      await actor.effects.contents[0].update({ disabled: true });
      await actor.deleteEmbeddedDocuments("ActiveEffect", actor.effects.map(({ id }) => id));
    }"""
    gm.run(script, brand)
    assert gm.value(brand, "system.aac.value") == 14
    expect(gm.notices.last).to_contain_text("use Treat or Remove wound")


def test_the_sheet_lists_wounds_with_their_time_left(open_world):
    evening = open_world()
    gm, alice, bob = evening.begin("trollsmyth"), evening.join("alice"), evening.join("bob")
    green = gm.place(cast.GREEN)
    wounds = alice.sheet(green).locator(".tb-wounds li")
    afflict(gm, green, "bleeding-out", "9 rounds")
    expect(wounds).to_contain_text(["dies in 9 rounds"])
    gm.click("time", targets=[green], options={"rounds": 1})
    expect(wounds).to_contain_text(["dies in 8 rounds"])
    assert bob.sheet(green).locator(".tb-wounds").count() == 0
    gm.click("remove-wound", targets=[green], options={"condition": "bleeding-out"})
    expect(wounds).to_have_count(0)


def test_time_builds_no_actor_on_another_scene_but_the_wounded(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    hurt, *_ = gm.place(cast.GOBLIN, count=4)
    afflict(gm, hurt, "poisoned", "1 turn")
    gm.page.reload()
    gm.until_connected()
    gm.run("async () => { canvas.scene = game.scenes.active = null; await game.time.advance(600); }")
    gm.settle()
    assert gm.run("game.scenes.get('hall').tokens.map((token) => token.isLazyDelta)") == [
        False,
        True,
        True,
        True,
    ]
    assert gm.wounds(hurt) == []


def test_a_secret_condition_shows_neither_by_name_nor_by_its_penalty(open_world, tmp_path):
    rules = """
        format = 2
        extends = "trollsmyth"
        conditions.cursed = { changes = { ac = -2 }, lasts = "1 day" }
        abilities.curse = { secret = true, actor = false, do = { inflict = "cursed" } }
    """
    (tmp_path / "cursed.toml").write_text(rules, encoding="utf-8")
    gm = open_world(library=Library(tmp_path)).begin("cursed")
    red = gm.place(cast.RED)
    gm.click("curse", targets=[red])
    assert (gm.value(red, "system.ac.value"), gm.sheet(red).locator(".tb-wounds").count()) == (5, 0)
    expect(status(gm, red)).to_contain_text("AC 7")
