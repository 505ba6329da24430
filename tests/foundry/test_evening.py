"""The parts of an evening around the blows, played from the macros and their dialogs."""

from playwright.sync_api import expect

from tests.foundry import cast
from tests.house_rules import BREATH_AND_BALM, library_with
from trollbridge.rulesets import Library
from trollbridge.rulesets.importing import read_table, save_table

ORDER = "game.combat.turns.map((combatant) => combatant.token.name)"


def test_sides_roll_each_round_healing_names_its_wound_and_a_level_needs_training(open_world):
    evening = open_world("swords-wizardry", 13)
    gm = evening.begin("bastards-blade")
    cleric = cast.SW_FIGHTER["system"] | {"class": "Cleric"}
    mira, ogre = gm.place(cast.SW_FIGHTER | {"name": "Mira", "system": cleric}), gm.place(cast.SW_OGRE)

    evening.faces = [2, 5]
    gm.macro("Initiative")
    gm.tracker("startCombat")
    assert gm.run(ORDER) == ["Ogre", "Mira"]
    evening.faces = [6, 1]
    gm.tracker("nextRound")
    gm.run_timeouts()
    assert (gm.run(ORDER), gm.run("game.combat.turn")) == (["Mira", "Ogre"], 0)

    gm.click("attack", ogre, [mira], dice="attack 20; damage 5; table 4; save 19; amount 3")
    assert "until 4 hit points of healing" in gm.wounds(mira)[0]
    gm.choose(targeted=[mira])
    gm.use("Heal", amount=1)
    assert "until 3 hit points of healing" in gm.wounds(mira)[0]
    gm.use("Heal", amount=3)
    expect(gm.cards.last).to_contain_text("pays off Lamed, right leg")

    gm.choose([mira])
    evening.faces = [15, 4, 3]
    gm.use("Award XP", cause="puzzles", amount="1,500")
    assert [evening.stored(mira, f"system.{path}") for path in ("level.value", "hp.max")] == [4, 24]
    gm.use("Pass time", weeks=1)
    (training,) = gm.wounds(mira)
    assert training.startswith("Training") and "2 weeks" in training


def test_screamers_break_a_raider_whose_friend_holds_on_the_same_roll(open_world):
    evening = open_world("worldbuilding")
    gm = evening.begin("trollsmyth-scifi")
    marine = gm.place(cast.worldbuilding("Marine", 22, level="1", weapon="Gauss rifle"))
    raiders = gm.place(cast.worldbuilding("Raider", 4, ac=12, hd=1), count=3, actorLink=False)

    gm.click("attack", marine, [raiders[0]], options={"ammo": "screamer"}, dice="attack 2")
    gm.click("attack", marine, [raiders[2]], dice="attack 19; damage 4 4")
    gm.choose([marine])
    evening.faces = [3, 3]
    gm.press("Check morale: foes")
    gm.settle()
    assert [any("Broken morale" in name for name in gm.wounds(one)) for one in raiders[:2]] == [
        True,
        False,
    ]
    gm.macro("End fight")
    assert gm.wounds(raiders[0]) == []


def test_a_henchman_goes_by_his_masters_charisma_and_players_hear_nothing(open_world):
    evening = open_world()
    gm, alice = evening.begin("trollsmyth"), evening.join("alice")
    porter = cast.ose_fighter("Porter", 4, owner="alice")
    porter["system"]["retainer"] = {"enabled": True}
    lord, porter = gm.place(cast.ose_fighter("Lord", 20, owner="alice", cha=18)), gm.place(porter)

    gm.choose([lord], [porter])
    gm.use("Morale", occasion="fight")
    expect(gm.cards.last).to_contain_text("no check while Lord stands firm")
    evening.faces = [6, 5]
    gm.use("Morale", occasion="adventure")
    expect(gm.cards.last).to_contain_text("loyalty by Lord's CHA")
    expect(gm.cards.last).to_contain_text("needing 10 or less")

    # A foe that is still targeted from an attack is not taken for the henchman.
    gm.choose([porter], [gm.place(cast.GOBLIN)])
    gm.use("Morale", occasion="adventure")
    expect(gm.cards.last.locator(".tb-title")).to_have_text("Morale: Porter")
    alice.catch_up()
    assert alice.cards.count() == 0


def test_bleeding_warns_a_round_early_and_the_gm_confirms_the_death(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    red = gm.place(cast.RED)
    gm.macro("Initiative")
    gm.choose([red])
    gm.use("Add wound", condition="bleeding-out", lasts="2 rounds")
    gm.tracker("startCombat")

    gm.tracker("nextRound")
    expect(gm.cards.last.get_by_role("button", name="Tourniquet")).to_be_visible()
    assert gm.cards.count() == 3
    gm.tracker("nextRound")
    expect(gm.cards.last).to_contain_text("Does Red Knight die?")
    assert "dead" not in gm.icons(red)
    gm.press("Yes")
    gm.settle()
    assert "dead" in gm.icons(red)


def test_a_pasted_table_is_rolled_with_no_token_chosen(open_world, tmp_path):
    rules = tmp_path / "rules"
    save_table(read_table("1-5 Rain\n6 Frogs", name="Weather"), Library(rules))
    evening = open_world(library=Library(rules))
    gm = evening.begin("trollsmyth")
    evening.faces = [6]
    gm.use("Roll a table", table="weather")
    expect(gm.cards.last).to_contain_text("1d6 [6] = 6. Frogs")


def test_a_set_spear_meets_a_troll_whose_bite_costs_a_shield_and_then_the_spare(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    spare = cast.SHIELD | {"system": cast.SHIELD["system"] | {"equipped": False}}
    guard = gm.place(cast.ose_fighter("Guard", 20, cast.ose_weapon("Spear"), cast.SHIELD, spare))
    troll = gm.place(cast.TROLL)

    gm.click("attack", guard, [troll], options={"set": True}, dice="attack 19; damage 4")
    assert evening.stored(troll, "system.hp.value") == 97 - 2 * 4
    gm.click("attack", troll, [guard], dice="attack 19; damage 9")
    gm.press("Yes")
    gm.settle()
    expect(gm.cards.last).to_contain_text("Bite: 1d20")
    gm.choose([guard])
    gm.use("Equip", shield="yes")
    expect(gm.cards.last).to_contain_text("spare shields 1 → 0")
    assert evening.stored(guard, "system.hp.value") == 20


def test_a_suit_takes_a_blast_first_and_a_loaded_round_stays_loaded(open_world):
    evening = open_world("worldbuilding")
    gm = evening.begin("trollsmyth-scifi")
    marine = gm.place(cast.worldbuilding("Marine", 20, level="1", weapon="Gauss rifle", armour="Arachnid"))
    gm.choose([marine])
    gm.use("Damage", amount=12)
    expect(gm.cards.last).to_contain_text("suit hit points 10 → 0")
    assert evening.stored(marine, "system.health.value") == 18
    gm.use("Equip", ammo="needle")
    gm.choose([marine], [gm.place(cast.worldbuilding("Raider", 4, ac=12, hd=1))])
    gm.macro("Attack")
    expect(gm.cards.last).to_contain_text("Needle")


def test_a_rest_restores_channel_divinity_and_slots(open_world):
    evening = open_world("dnd5e")
    gm = evening.begin("trollsmyth-5e")
    items = [*cast.DND_CLERIC["items"], cast.item("Agony Domain", "subclass")]
    akra, wolf = gm.place(cast.DND_CLERIC | {"items": items}), gm.place(cast.DND_WOLF)
    gm.click("share-the-pain", akra, [wolf])
    expect(gm.cards.last).to_contain_text("Channel Divinity 1 → 0")
    gm.choose()
    gm.use("Rest", short=False)
    expect(gm.cards.last).to_contain_text("Channel Divinity 0 → 1")
    assert evening.stored(akra, "system.spells.spell1.value") == 4


def test_several_selected_tokens_attack_as_one_result(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    goblins, red = gm.place(cast.GOBLIN, count=3), gm.place(cast.RED)
    evening.faces = [2, 3, 4]
    gm.choose(goblins, [red])
    gm.macro("Attack")
    expect(gm.cards).to_have_count(1)
    assert evening.faces == []


def test_an_ability_of_a_house_rule_has_its_macro_its_targets_and_its_range(open_world, tmp_path):
    evening = open_world(library=library_with(BREATH_AND_BALM, tmp_path))
    gm = evening.begin("mine")
    troll, green, red = (gm.place(each) for each in (cast.TROLL, cast.GREEN, cast.RED))
    whole = [gm.value(address, "system.hp.value") for address in (green, red)]
    gm.choose([troll], [green, red])
    gm.macro("Breath")
    gm.choose([red], [green])
    gm.macro("Balm")
    assert [gm.value(address, "system.hp.value") for address in (green, red)] == [whole[0] - 1, whole[1] - 2]
    gm.choose([troll], [gm.place(cast.GOBLIN, x=2000)])
    gm.macro("Breath")
    expect(gm.cards.last.locator(".tb-question")).to_contain_text("Breath reaches 10 ft")
