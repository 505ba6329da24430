"""Pasting a stat block, a band on the tracker, and the routines on a monster's sheet."""

import pytest
from playwright.sync_api import expect

from tests.foundry import cast

HP = "system.hp.value"
BLOCK = """Scree Stalker
Armor Class: 5
Hit Dice: 3+1 (14hp)
Move: 120' (40')
Attacks: 2 claws/1 bite
Damage: 1-3/1-3/2-8 + swallow
Morale: 8"""
ON_THE_TRACKER = "game.combat.combatants.map(({ actor }) => actor.uuid)"


def test_a_stat_block_is_pasted_into_a_short_dialog_and_played(open_world):
    gm = open_world().begin("bx")
    red, stalker = gm.place(cast.RED), gm.place(cast.GOBLIN)
    gm.choose([stalker])
    gm.open_macro("Set up token")
    expect(gm.dialog.locator(".form-group:visible")).to_have_count(6)
    gm.submit(statblock=BLOCK)
    expect(gm.cards.last).to_contain_text("Left to you: bite: swallow")
    assert [gm.value(stalker, path) for path in (HP, "system.ac.value")] == [14, 5]
    gm.click("attack", stalker, [red], dice="attack 19 2 19; damage 1 2 3")
    gm.until_value(red, HP, 22)


def test_a_band_keeps_one_place_on_the_tracker(open_world):
    gm = open_world().begin("bx")
    red, goblins = gm.place(cast.RED), gm.place(cast.GOBLIN, count=3)
    gm.run("async () => void (await TokenDocument.createCombatants(canvas.scene.tokens.contents))")
    gm.macro("Initiative")
    gm.settle()
    assert set(gm.run(ON_THE_TRACKER)) == {red, goblins[0]}
    gm.click("undo")
    gm.settle()
    assert set(gm.run(ON_THE_TRACKER)) == {red, *goblins}
    gm.click("initiative", targets=[red, *goblins])
    gm.click("damage", targets=goblins[:1], options={"amount": 99})
    gm.settle()
    assert set(gm.run(ON_THE_TRACKER)) == {red, goblins[1]}


def in_pattern(name, damage, pattern, count=1, **system):
    return cast.item(name, "weapon", damage=damage, pattern=pattern, counter={"max": count}, **system)


def test_the_routine_comes_from_oses_attack_patterns(open_world):
    gm = open_world().begin("bx")
    items = [
        in_pattern("Spit", "1d2", "yellow"),
        in_pattern("Claw", "1d3", "red", 2, bonus=1),
        in_pattern("Bite", "1d6", "red", save="paralysis"),
        cast.item("Undead", "ability"),
    ]
    red, ghoul = gm.place(cast.RED), gm.place(cast.GOBLIN | {"items": items})
    gm.click("attack", ghoul, [red], dice="attack 19 2 19; damage 1 6")
    gm.until_value(red, HP, 20)
    expect(gm.cards.last).to_contain_text("bite: The sheet calls for a save (paralysis).")
    gm.click("attack", ghoul, [red], item="Claw", dice="attack 19; damage 1")
    gm.until_value(red, HP, 18)
    gm.click("status", targets=[ghoul])
    expect(gm.cards.last).to_contain_text("; or spit")
    expect(gm.cards.last).to_contain_text("undead")


@pytest.mark.parametrize("other", ["Breath", "Trample*"])
def test_a_breath_or_trample_in_the_same_pattern_is_not_added_to_the_bite(open_world, other):
    gm = open_world().begin("bx")
    items = [in_pattern(other, "3d6", "red"), in_pattern("Bite", "1d6", "red")]
    red, hound = gm.place(cast.RED), gm.place(cast.GOBLIN | {"items": items})
    gm.click("attack", hound, [red], dice="attack 19; damage 2")
    gm.until_value(red, HP, 26)
    expect(gm.cards.last).not_to_contain_text("3d6")


def test_the_routine_comes_from_dnd5es_multiattack(open_world):
    gm = open_world("dnd5e").begin("5e")
    text = "<p>It makes three attacks: one with its [[/item .a]]{bite} and two with its [[/item Claw]].</p>"
    items = [
        cast.item("Multiattack", "feat", description={"value": text}),
        cast.dnd_weapon("Claw", "natural", (1, 4, "slashing")),
        *cast.DND_WOLF["items"],
    ]
    prey, wolf = gm.place(cast.DND_WOLF), gm.place(cast.DND_WOLF | {"items": items})
    gm.click("attack", wolf, [prey], dice="attack 19 2 19; damage 6 6 4")
    expect(gm.cards.last).to_contain_text("takes 15 damage")
    expect(gm.cards.last).to_contain_text("takes 7 damage")
