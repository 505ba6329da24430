"""A fight in each game system, in Chromium, with the real module and a running bridge."""

import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.foundry import cast

OSE_HP = "system.hp.value"
DND_HP = "system.attributes.hp.value"
DND_AC = "system.attributes.ac.value"
RED_AGAINST_GREEN = next((Path(__file__).parents[2] / "examples").rglob("red-vs-green.toml"))
ICONS = {"stunned": "stun", "dying": "trollbridge-dying"}


@pytest.mark.parametrize("generation", [13, 14])
def test_red_against_green_with_a_gm_and_a_player(open_world, generation):
    evening = open_world("ose", generation)
    gm, alice = evening.begin("trollsmyth"), evening.join("alice")
    knights = {"green": gm.place(cast.GREEN), "red": gm.place(cast.RED)}
    green, red = knights.values()

    for step in tomllib.loads(RED_AGAINST_GREEN.read_text(encoding="utf-8"))["steps"]:
        action = step["action"]
        seat = alice if step.get("actor") == "green" and action != "end-turn" else gm
        evening.faces = [face for faces in step.get("dice", {}).values() for face in faces]
        targets = [knights[id] for id in step.get("targets", ())]
        assert seat.click(action, knights.get(step.get("actor")), targets, options=step.get("options", {}))

        if gm.cards.last.locator(".tb-question").count():
            if action == "coup-de-grace":
                gm.press("Yes")
            else:
                alice.press("Yes" if step.get("answers", {}).get("splinter") else "No")
            expect(gm.cards.last.locator(".tb-result")).to_be_visible()
            gm.settle()
        assert gm.cards.last.locator(".tb-refusal").count() == step.get("refused", False), step
        assert evening.faces == []
        for id, expected in step.get("expect", {}).items():
            shown = {
                "hp": evening.stored(knights[id], OSE_HP),
                "ac": gm.value(knights[id], "system.ac.value"),
            }
            assert all(shown[field] == expected[field] for field in shown.keys() & expected.keys()), step
            icons = gm.icons(knights[id])
            assert all(ICONS.get(name, name) in icons for name in expected.get("has", ())), step
            assert not any(ICONS.get(name, name) in icons for name in expected.get("lacks", ())), step

    equipped = gm.run(
        "(a) => fromUuidSync(a).items.filter((i) => i.system.equipped).map((i) => i.name)", green
    )
    assert equipped == ["Sword", "Dagger", "Chainmail"]
    assert gm.run("game.combat.turns.map((c) => [c.initiative, c.defeated])") == [[9, False], [8, False]]
    assert "dies in" in gm.wounds(red)[0]
    expect(alice.page.locator(".tb-undone .tb-title")).to_contain_text("Coup de grace")


def test_swords_and_wizardry_under_the_bastards_blade(open_world):
    evening = open_world("swords-wizardry", 13)
    gm = evening.begin("bastards-blade")
    brand, ogre = gm.place(cast.SW_FIGHTER), gm.place(cast.SW_OGRE)
    assert (gm.value(ogre, "system.hp.max"), evening.stored(ogre, "system.hp.max")) == (18, 0)

    gm.click("attack", brand, [ogre], dice="attack 11; damage 5")
    expect(gm.cards.last).to_contain_text("1d20 [11] +2 attack bonus +1 weapon = 14")
    assert evening.stored(ogre, "system.hp") == {"value": 12, "max": 18}

    # A critical hit for the least damage, on the shield arm.
    gm.click("attack", ogre, [brand], dice="attack 20; damage 1; table 1")
    assert evening.stored(brand, OSE_HP) == 18
    assert (evening.stored(brand, "system.aac.value"), evening.stored(brand, "system.ac.value")) == (14, 5)
    gm.press("Undo")
    gm.until_value(brand, "system.aac.value", 15)
    gm.settle()
    gm.click("attack", ogre, [brand], dice="attack 20; damage 1; table 1")
    assert evening.stored(brand, "system.aac.value") == 14  # so the shield itself had come back

    slain = gm.place(cast.SW_OGRE)
    gm.click("damage", targets=[slain], options={"amount": 18})
    assert (evening.stored(slain, "system.hp"), gm.icons(slain)) == ({"value": 0, "max": 18}, {"dead"})
    gm.click("xp", targets=[brand])
    assert evening.stored(brand, "system.xp.value") == 100  # the ogre's

    # A linked monster is never rolled by the system, so the bridge rolls it.
    chief = gm.place(cast.SW_OGRE, actorLink=True)
    evening.faces = [4, 4, 4, 4]
    gm.click("damage", targets=[chief], options={"amount": 2})
    assert evening.stored(chief, "system.hp") == {"value": 15, "max": 17}


@pytest.mark.parametrize(("generation", "speed"), [(13, "walk"), (14, "speeds.walk")], ids=["5", "6"])
def test_dnd5e_shows_wounds_on_the_sheet(open_world, generation, speed):
    evening = open_world("dnd5e", generation)
    gm = evening.begin("trollsmyth-5e")
    akra, wolf = gm.place(cast.DND_CLERIC), gm.place(cast.DND_WOLF)
    speed = f"system.attributes.movement.{speed}"

    def undo():
        gm.click("undo")
        assert (gm.value(akra, DND_HP), gm.value(akra, DND_AC), gm.value(akra, speed)) == (5, 16, 30)
        assert gm.wounds(akra) == []

    def bite(table):
        gm.click("attack", wolf, [akra], dice=f"attack 11; damage 1 1; {table}")  # the sheet's +5 just hits

    gm.click("attack", akra, [wolf], dice="attack 8; damage 3")
    assert gm.value(wolf, DND_HP) == 30  # the mace and not the crossbow: +6 to hit, 1d6 + 4

    bite("table 4 4 5; amount 2")
    assert (gm.value(akra, DND_HP), gm.value(akra, DND_AC)) == (2, 14)
    gm.click("status", targets=[akra])
    expect(gm.cards.last).to_contain_text("AC 14")  # counted once
    undo()

    bite("table 4 4 4")
    assert gm.value(akra, speed) == 5
    gm.click("add-wound", targets=[akra], options={"condition": "unconscious", "lasts": "1 round"})
    assert gm.value(akra, speed) == 0
    gm.click("time", targets=[akra], options={"rounds": 1})
    assert gm.value(akra, speed) == 5
    gm.click("undo")
    gm.click("undo")
    undo()

    bite("table 6 6 4")
    potions = "(a) => fromUuidSync(a).items.getName('Potion of Healing').system.quantity"
    assert gm.run(potions, akra) == 1
    undo()
    assert gm.run(potions, akra) == 2

    bite("table 4 5 5; amount 2")
    gm.press("2")
    gm.until_value(akra, "system.spells.spell2.value", 1)
    gm.settle()
    undo()

    fixed = {"override": 16} if generation == 14 else {"calc": "flat", "flat": 16}
    gm.edit(akra, {"system.attributes.ac": fixed})
    bite("table 4 4 5; amount 2")
    assert gm.value(akra, DND_AC) == 14


def test_dnd5e_adds_no_icons_of_its_own_and_spends_pact_slots_first(open_world):
    evening = open_world("dnd5e")
    gm = evening.begin("trollsmyth-5e")
    akra, wolf = gm.place(cast.DND_CLERIC), gm.place(cast.DND_WOLF)
    gm.run("game.settings.set('dnd5e', 'autoApplyDowned', 'all')")

    gm.click("add-wound", targets=[akra], options={"condition": "unconscious"})
    gm.click("undo")
    assert (gm.icons(akra), gm.wounds(akra)) == (set(), [])
    gm.click("damage", targets=[akra], options={"amount": 5}, dice="table 4 4 4")
    assert "unconscious" not in gm.icons(akra)

    gm.click("damage", targets=[wolf], options={"amount": 99})
    assert gm.icons(wolf) == {"dead", "bloodied"}
    gm.click("xp", targets=[akra])
    assert gm.value(akra, "system.details.xp.value") == 200  # the wolf's

    # Pact slots count with the others of their level, and go first.
    gm.edit(akra, {DND_HP: 5, "system.spells.pact": {"value": 1, "override": 1}})
    for left in ([0, 2], [0, 1]):
        gm.click("damage", targets=[akra], options={"amount": 99}, dice="table 4 5 5; amount 2")
        gm.press("2")
        gm.settle()
        assert [gm.value(akra, f"system.spells.{slots}.value") for slots in ("pact", "spell2")] == left


def test_worldbuilding_reads_attributes_or_is_set_up(open_world):
    evening = open_world("worldbuilding")
    gm = evening.begin("trollsmyth-scifi")
    marine = gm.place(cast.worldbuilding("Marine", 22, level="1", weapon="Gauss rifle"))
    drone = gm.place(cast.worldbuilding("Drone", 9), actorLink=False)

    gm.choose([marine], [drone])
    gm.macro("Attack")
    expect(gm.cards.last).to_contain_text("Drone has no AC")

    gm.choose([drone], [marine])
    gm.open_macro("Set up token")
    gm.submit(ac=15, hd=1)
    expect(gm.cards).to_have_count(2)

    gm.click("attack", marine, [drone], dice="attack 12; damage 4 4")
    assert evening.stored(drone, "system.health.value") == 1
    gm.click("attack", marine, [drone], options={"autofire": True}, dice="attack 10; damage 1 1")
    assert gm.icons(drone) == {"dead"}

    # A blast catches the tokens in the squares around its target, and no others.
    row = gm.place(cast.worldbuilding("Guard", 9, ac=10, hd=1), count=4, actorLink=False, y=500)
    gm.click("attack", marine, [row[1]], options={"ammo": "explosive", "force": True}, dice="attack 19 19 19")
    assert [evening.stored(guard, "system.health.value") < 9 for guard in row] == [True, True, True, False]
