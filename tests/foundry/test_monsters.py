"""Pasting a stat block, a band on the tracker, and the routines on a monster's sheet."""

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
