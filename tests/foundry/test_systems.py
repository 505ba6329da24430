"""What each game system does of its own accord, and how the module lives with it."""

import pytest
from playwright.sync_api import expect

from tests.foundry import cast
from tests.foundry.evening import API

DND_HP = "system.attributes.hp.value"
PAIRS = {  # the rule set, an attacker, a target, and where its hit points are
    "ose": ("trollsmyth", cast.RED, cast.TROLL, "system.hp.value"),
    "swords-wizardry": ("bastards-blade", cast.SW_FIGHTER, cast.SW_OGRE, "system.hp.value"),
    "dnd5e": ("trollsmyth-5e", cast.DND_CLERIC, cast.DND_WOLF, DND_HP),
    "basicfantasyrpg": ("trollsmyth", cast.BF_FIGHTER, cast.BF_OGRE, "system.hitPoints.value"),
    "worldbuilding": (
        "trollsmyth",
        cast.worldbuilding("Hero", 9, level=1, weapon="Sword"),
        cast.worldbuilding("Ogre", 20, ac=5, hd=4),
        "system.health.value",
    ),
}


def put_effect(gm, address, key, value, type="add"):
    script = """async ([address, change]) => {
      const { type, ...rest } = change;
      const modes = { add: 2, override: 5 };
      const data = game.release.generation >= 14
        ? { system: { changes: [change] } }
        : { changes: [{ ...rest, mode: modes[type] }] };
      await fromUuidSync(address).createEmbeddedDocuments("ActiveEffect", [{ name: "Spell", ...data }]);
    }"""
    gm.run(script, [address, {"key": key, "value": str(value), "type": type}])


@pytest.mark.parametrize("generation", [13, 14])
@pytest.mark.parametrize("system", PAIRS)
def test_a_macros_attack_changes_the_target_and_the_self_test_passes(open_world, system, generation):
    ruleset, attacker, target, hp = PAIRS[system]
    evening = open_world(system, generation)
    gm = evening.begin(ruleset)
    attacker, target = gm.place(attacker), gm.place(target)
    before = gm.value(target, hp)
    gm.choose([attacker], [target])
    evening.faces = [19, 3]
    gm.macro("Attack")
    assert 0 < evening.stored(target, hp) < before

    report = gm.run(f"{API}.selfTest()")
    assert report.startswith("Every check passed."), report
    gm.click("undo")  # the self-test has left nothing of its own to take back
    assert evening.stored(target, hp) == before


def test_the_self_test_fails_when_a_click_would(open_world):
    gm = open_world("dnd5e").begin("trollsmyth-5e")
    gm.run("void (CONFIG.rules.actors.character.abilities.str.value = 'mighty')")
    report = gm.run(f"{API}.selfTest()")
    assert report.startswith("1 of the checks failed."), report
    assert "FAILED  actor: a click" in report
    assert "system.abilities.str.save.value cannot be read" in report


@pytest.mark.parametrize(("type", "value", "shown"), [("add", 1, 15), ("override", 18, 18)])
def test_a_shield_splinters_under_an_effect_on_the_stored_ac(open_world, type, value, shown):
    evening = open_world("swords-wizardry", 13)
    gm = evening.begin("trollsmyth")
    brand = gm.place(cast.SW_FIGHTER)
    put_effect(gm, brand, "system.aac.value", value, type)
    gm.click("damage", targets=[brand], options={"amount": 5})
    gm.press("Yes")
    gm.settle()
    expect(gm.cards.last.locator(".tb-result")).to_be_visible()
    assert (evening.stored(brand, "system.aac.value"), gm.value(brand, "system.aac.value")) == (14, shown)
    gm.click("undo")
    assert evening.stored(brand, "system.aac.value") == 15


def test_in_ose_a_character_who_fights_on_at_0_is_not_defeated(open_world):
    gm = open_world().begin("trollsmyth")
    red, goblin = gm.place(cast.RED), gm.place(cast.GOBLIN)
    gm.click("initiative", targets=[red, goblin])
    gm.click("damage", targets=[red], options={"amount": 28}, dice="table 5 6")
    gm.click("damage", targets=[goblin], options={"amount": 3})
    assert gm.value(red, "system.hp.value") == 0
    assert gm.run("game.combat.combatants.filter((c) => c.isDefeated).map((c) => c.actor.uuid)") == [goblin]


def test_swords_and_wizardry_rolls_its_own_initiative_only_until_it_has_ours(open_world):
    gm = open_world("swords-wizardry").begin("trollsmyth")
    brand, ogre = gm.place(cast.SW_FIGHTER, disposition=1), gm.place(cast.SW_OGRE)
    order = "game.combat.combatants.map((c) => c.initiative)"
    gm.click("initiative", targets=[brand, ogre])
    ours = gm.run(order)
    for step in ("startCombat", "nextRound"):
        gm.tracker(step)
        assert gm.run(order) == ours
    expect(gm.page.locator("#chat")).not_to_contain_text("Party Initiative")

    gm.run("async () => void (await game.combat.setFlag('trollbridge', 'ordered', false))")
    gm.tracker("nextRound")
    expect(gm.cards.last).to_contain_text("Party Initiative")


def test_one_blow_asks_for_one_concentration_save_and_an_undo_for_none(open_world):
    gm = open_world("dnd5e").begin("trollsmyth-5e")
    wolf = gm.place(cast.DND_WOLF)
    gm.edit(wolf, {"system.attributes.hp.temp": 12})
    gm.run("async (a) => void (await fromUuidSync(a).toggleStatusEffect('concentrating'))", wolf)
    gm.click("damage", targets=[wolf], options={"amount": 24})
    gm.click("heal", targets=[wolf], options={"amount": 5})
    gm.click("undo")
    assert gm.value(wolf, DND_HP) == 25
    expect(gm.cards.filter(has_text="Concentration")).to_contain_text(["DC 12"])
    expect(gm.cards.filter(has_text="Concentration")).to_have_count(1)


def test_a_worldbuilding_character_that_a_player_owns_is_a_pc(open_world):
    gm = open_world("worldbuilding").begin("trollsmyth")
    hero = gm.place(cast.worldbuilding("Hero", 9, level=1) | {"ownership": cast.owned_by("alice")})
    porter = gm.place(cast.worldbuilding("Porter", 9, level=1))
    gm.click("set-up", targets=[porter], options={"role": "henchman"})
    gm.edit(porter, {"ownership": cast.owned_by("alice")})
    gm.click("damage", targets=[hero, porter], options={"amount": 9}, dice="table 5 6")
    assert ("dead" in gm.icons(hero), "dead" in gm.icons(porter)) == (False, True)


@pytest.mark.parametrize("grid", [{"distance": 5, "units": "ft"}, {"distance": 1.5, "units": "m"}])
def test_share_the_pain_is_told_how_far_off_its_target_is(open_world, grid):
    gm = open_world("dnd5e").begin("trollsmyth-5e")
    gm.run("async (grid) => void (await canvas.scene.update({ grid }))", grid)
    akra, wolf = gm.place(cast.DND_CLERIC, x=0), gm.place(cast.DND_WOLF, x=1400)
    gm.click("set-up", targets=[akra], options={"domain": "agony"})
    gm.click("share-the-pain", akra, [wolf])
    expect(gm.cards.last).to_contain_text("70 ft off")


def test_oses_setting_keeps_a_weapons_bonus_out_of_damage(open_world):
    gm = open_world().begin("trollsmyth")
    gm.run("game.settings.set('ose', 'ignoreAttackBonusOnDamageRoll', true)")
    hero, troll = (
        gm.place(cast.ose_fighter("Hero", 9, cast.ose_weapon("Sword", bonus=2))),
        gm.place(cast.TROLL),
    )
    gm.click("attack", hero, [troll], dice="attack 19; damage 3")
    assert gm.value(troll, "system.hp.value") == 94


def test_an_exploding_die_from_a_sheet_reaches_chat_as_a_roll(open_world):
    gm = open_world().begin("trollsmyth")
    red, ogre = gm.place(cast.RED), gm.place(cast.ose_monster("Ogre", 9, ("Fist", "1d6x6")))
    gm.click("attack", ogre, [red], dice="attack 19; damage 6 2")
    assert gm.value(red, "system.hp.value") == 20
    assert gm.run("game.messages.contents.at(-1).rolls.map((roll) => roll.total)") == [19, 8]


def test_basic_fantasys_scale_starts_at_11_and_its_rolls_to_hit_are_kept(open_world):
    evening = open_world("basicfantasyrpg")
    gm = evening.begin("trollsmyth")
    darion, ogre = gm.place(cast.BF_FIGHTER), gm.place(cast.BF_OGRE)
    gm.click("attack", darion, [ogre], dice="attack 12")  # the sheet has +2 against AC 15
    expect(gm.cards.last).to_contain_text("against AC 5")
    assert gm.value(ogre, "system.hitPoints.value") == 19
    gm.click("attack", darion, [ogre], dice="attack 13; damage 4")
    assert evening.stored(ogre, "system.hitPoints") == {"value": 15, "max": 19}

    gm.click("attack", ogre, [darion], dice="attack 12; damage 1 1")  # +4 against AC 16
    gm.press("Yes")
    gm.until_value(darion, "system.armorClass.value", 15)

    chief = gm.place(cast.BF_OGRE, actorLink=True)
    gm.edit(
        chief, {"name": "Chief"}
    )  # the system's own roll of its hit points is lost, so the bridge rolls 4+1
    evening.faces = [2, 2, 2, 2]
    gm.click("damage", targets=[chief], options={"amount": 1})
    assert evening.stored(chief, "system.hitPoints") == {"value": 8, "max": 9}
