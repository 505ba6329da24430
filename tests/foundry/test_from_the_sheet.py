"""People attack from sheets, and apply damage from cards, bars and boxes. The rules apply all the same."""

import tomllib

import pytest
from playwright.sync_api import expect

from tests.foundry import cast
from tests.foundry.test_fights import RED_AGAINST_GREEN

HP = {
    "ose": "system.hp.value",
    "swords-wizardry": "system.hp.value",
    "dnd5e": "system.attributes.hp.value",
    "basicfantasyrpg": "system.hitPoints.value",
    "worldbuilding": "system.health.value",
}
OSE_HP, DND_HP = HP["ose"], HP["dnd5e"]
RULES_ATTACK = {"ose", "swords-wizardry", "basicfantasyrpg"}
LIB_WRAPPER = """globalThis.libWrapper = {
  wrapped: [],
  register(id, path, wrapper) {
    const [, kind, , , name] = path.split(".");
    const { prototype } = CONFIG[kind].documentClass;
    this.wrapped.push(`${id} ${kind} ${name}`);
    if (name === "isDefeated") return;
    const original = prototype[name];
    prototype[name] = function (...args) { return wrapper.call(this, original.bind(this), ...args); };
  },
}"""


def cards(seat):
    return seat.page.locator(".tb-card")


def played(gm, act):
    """Does something on a page, and waits until the bridge has posted a card for it."""
    count = cards(gm).count()
    act()
    expect(cards(gm)).to_have_count(count + 1)
    gm.settle()
    return cards(gm).last


def served(evening, user):
    seat = evening.join(user)
    seat.until("game.users.get('gm').flags.trollbridge?.connected")
    return seat


@pytest.mark.parametrize("generation", [13, 14])
@pytest.mark.parametrize("system", HP)
def test_red_against_green_from_sheets_cards_and_bars(open_world, system, generation):
    evening = open_world(system, generation)
    gm, hp = evening.begin("trollsmyth"), HP[system]
    alice = served(evening, "alice")
    knights = dict(zip(("green", "red"), map(gm.place, cast.knights(system)), strict=True))
    green, red = knights.values()
    seats, weapons = {green: alice, red: gm}, {green: "Sword", red: "Battle Axe"}
    if system not in RULES_ATTACK:
        gm.click("set-up", targets=[green], options={"shield": True, "helmet": True})
    gm.click("set-up", targets=[red], options={"role": "pc"})

    def strike(attacker, target, dice):
        seat, faces = seats[attacker], dice.get("damage", [1])
        if system in RULES_ATTACK:
            evening.faces = [face for faces in dice.values() for face in faces]
            return played(gm, lambda: seat.roll(attacker, weapons[attacker], [target]))
        evening.faces = dice.get("table", [])
        if system == "worldbuilding":
            return played(gm, lambda: seats[target].bar(target, -(sum(faces) + (attacker == red))))
        count = gm.page.locator(".system-card").count()
        seat.roll(attacker, weapons[attacker], [target], faces)
        expect(gm.page.locator(".system-card")).to_have_count(count + 1)
        seats[target].choose([target])
        return played(gm, lambda: seats[target].press("Apply"))

    # The worked example's blows that land, up to Green's fall. Green keeps to his sword, so one die counts.
    steps = tomllib.loads(RED_AGAINST_GREEN.read_text(encoding="utf-8"))["steps"]
    for step in [step for step in steps if "damage" in step.get("dice", {})][:-1]:
        attacker, target, dice = knights[step["actor"]], knights[step["targets"][0]], step["dice"]
        if attacker == green:
            dice |= {"attack": [19], "damage": dice["damage"][:1]}
        if "tb-question" in strike(attacker, target, dice).get_attribute("class"):
            played(gm, lambda step=step: alice.press("Yes" if "answers" in step else "No"))
        assert evening.stored(target, hp) == step["expect"][step["targets"][0]]["hp"], step
    assert gm.wounds(green)[0].startswith("Stunned")

    strike(red, green, {"attack": [18], "table": [1, 2]})  # a hit at 0
    assert "trollbridge-dying" in gm.icons(green)
    gm.press("Undo")
    gm.settle()
    assert "trollbridge-dying" not in gm.icons(green)

    played(gm, lambda: gm.bar(green, "+5"))
    assert evening.stored(green, hp) == 5
    gm.click("undo")
    assert evening.stored(green, hp) == 0
    assert gm.page.locator(".tb-refusal").count() == 0
    assert (gm.page.locator(".system-card").count() > 0) == (system == "dnd5e")


def test_a_weapon_on_the_sheet_is_used_that_once_and_nothing_is_written_for_it(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    dagger = cast.ose_weapon("Dagger", "1d4", equipped=False, missile=True)
    hero = gm.place(cast.ose_fighter("Hero", 9, cast.ose_weapon("Sword"), dagger, dex=18))
    goblins = gm.place(cast.GOBLIN, count=2)
    evening.faces = [2, 2]
    gm.roll(hero, "Dagger", goblins)
    expect(cards(gm)).to_contain_text(["Goblin 1Dagger: 1d20 [2] +2 attack bonus +3 DEX", "Goblin 2Dagger"])
    assert "weapon" not in gm.value(hero, "flags").get("trollbridge", {})
    gm.click("attack", hero, goblins[:1])
    expect(cards(gm).last).to_contain_text("Sword")


def test_the_system_rolls_with_no_target_or_no_dice(open_world):
    gm = open_world().begin("trollsmyth")
    red, basilisk = gm.place(cast.RED), gm.place(cast.ose_monster("Basilisk", 20, ("Gaze", "0")))
    gm.roll(red, "Battle Axe")
    gm.roll(basilisk, "Gaze", [red])
    expect(gm.page.locator(".system-card")).to_have_count(2)
    assert cards(gm).count() == 0


def test_oses_card_asks_about_the_shield_before_hit_points_move(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    green, red = gm.place(cast.GREEN), gm.place(cast.RED)
    gm.roll(red, "Battle Axe", faces=[8])
    gm.choose([green])
    expect(played(gm, lambda: gm.press("Apply"))).to_contain_text("shield")
    assert evening.stored(green, OSE_HP) == 21
    played(gm, lambda: gm.press("No"))
    assert evening.stored(green, OSE_HP) == 13


def test_healing_from_a_card_pays_off_a_wound(open_world):
    gm = open_world().begin("bastards-blade")
    red = gm.place(cast.RED)
    gm.click("add-wound", targets=[red], options={"condition": "bleeder"}, dice="amount 1 1")
    assert len(gm.wounds(red)) == 1
    played(gm, lambda: gm.run("async (a) => void (await fromUuidSync(a).applyDamage('14', -1))", red))
    assert gm.wounds(red) == []


def test_a_goblin_killed_by_mistake_is_healed_back_but_a_dead_character_is_not(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    goblin, green = gm.place(cast.GOBLIN), gm.place(cast.GREEN)
    played(gm, lambda: gm.bar(goblin, "-5"))
    assert gm.icons(goblin) == {"dead"}
    played(gm, lambda: gm.type_in(gm.sheet(goblin).locator(f'[name="{OSE_HP}"]'), 2))
    assert (evening.stored(goblin, OSE_HP), gm.icons(goblin)) == (2, set())

    gm.click("add-wound", targets=[green], options={"condition": "dead"})
    expect(played(gm, lambda: gm.bar(green, "+5"))).to_contain_text("Already dead")


def test_a_number_typed_on_the_sheet_counts_once_while_its_question_waits(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    green = gm.place(cast.GREEN)
    sheet = gm.sheet(green)
    played(gm, lambda: gm.type_in(sheet.locator(f'[name="{OSE_HP}"]'), 15))
    gm.type_in(sheet.locator('[name="name"]'), "Sir Green")
    gm.until_value(green, "name", "Sir Green")
    played(gm, lambda: gm.press("No"))
    assert (evening.stored(green, OSE_HP), cards(gm).count()) == (15, 2)


def test_setting_a_sheet_up_is_no_blow(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    red = gm.place(cast.RED)
    gm.edit(red, {OSE_HP: 20, "system.hp.max": 20})
    gm.type_in(gm.sheet(red).locator(f'[name="{OSE_HP}"]'), 26)  # a new level, with the maximum still to come
    gm.until_value(red, OSE_HP, 26)
    stock = gm.place(cast.ose_monster("Stock", 0))
    gm.bar(stock, "7")
    gm.until_value(stock, OSE_HP, 7)
    unplaced = gm.run("async (data) => (await Actor.create(data)).uuid", cast.GREEN)
    gm.edit(unplaced, {OSE_HP: 6})
    gm.settle()
    assert (evening.stored(unplaced, OSE_HP), cards(gm).count()) == (6, 0)


def test_a_players_card_in_swords_and_wizardry_counts_once_with_two_gms(open_world):
    evening = open_world("swords-wizardry")
    gm = evening.begin("trollsmyth")
    second, alice = served(evening, "gm2"), served(evening, "alice")
    brand, ogre = gm.place(cast.SW_FIGHTER), gm.place(cast.SW_OGRE)
    gm.click("damage", targets=[ogre], options={"amount": 1})
    alice.roll(brand, "Sword, long +1", faces=[5])
    alice.choose(targeted=[ogre])
    for left in (12, 7):
        played(gm, lambda: alice.press("Apply"))
        for _ in range(3):  # the second GM's knock, its answer, and its click
            second.catch_up()
            gm.settle()
        assert evening.stored(ogre, OSE_HP) == left


def test_dnd5e_counts_resistance_and_temporary_hit_points_once(open_world):
    evening = open_world("dnd5e")
    gm = evening.begin("trollsmyth-5e")
    akra, wolf = gm.place(cast.DND_CLERIC), gm.place(cast.DND_WOLF)
    gm.edit(wolf, {"system.traits.dr.value": ["bludgeoning"], "system.attributes.hp.temp": 2})
    gm.roll(akra, "Mace +1", [wolf], faces=[6])
    gm.choose([wolf])
    expect(played(gm, lambda: gm.press("Apply"))).to_contain_text("Akra")
    assert [gm.value(wolf, path) for path in (DND_HP, "system.attributes.hp.temp")] == [34, 0]

    gm.run("async (a) => void (await fromUuidSync(a).applyDamage([{ type: 'temphp', value: 4 }]))", wolf)
    gm.run(f"async (a) => void (await fromUuidSync(a).update({{ '{DND_HP}': 9 }}, {{ isRest: true }}))", akra)
    assert (gm.value(wolf, "system.attributes.hp.temp"), gm.value(akra, DND_HP), cards(gm).count()) == (
        4,
        9,
        1,
    )


def test_a_players_healing_waits_for_the_gm_unless_the_system_rolled_it(open_world):
    evening = open_world("dnd5e")
    gm = evening.begin("trollsmyth-5e")
    alice = served(evening, "alice")
    potion = cast.dnd_weapon("Cure", "simpleM", (1, 8, "healing"))
    akra = gm.place(cast.DND_CLERIC | {"items": [*cast.DND_CLERIC["items"], potion]})
    alice.roll(akra, "Cure", faces=[4])
    alice.choose([akra])
    played(gm, lambda: alice.press("Apply"))
    assert evening.stored(akra, DND_HP) == 12
    expect(played(gm, lambda: alice.bar(akra, "+9"))).to_contain_text("claims 9 of healing")


def test_midi_qol_keeps_the_damage_and_a_fall_counts_once(open_world):
    evening = open_world("dnd5e")
    gm = evening.begin("trollsmyth-5e")
    gm.run("void game.modules.set('midi-qol', { id: 'midi-qol', active: true })")
    akra = gm.place(cast.DND_CLERIC)
    for left in (3, 3, 0, 0):  # it applies the damage, and its card can write the same again
        gm.edit(akra, {DND_HP: left})
        assert evening.stored(akra, DND_HP) == left
    expect(cards(gm)).to_contain_text(["Akra is at 0 hit points. Roll for it?"])
    gm.settle()
    assert cards(gm).count() == 1


def test_with_no_bridge_or_no_gm_the_system_does_it_and_the_gm_hears_of_falls_later(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    alice = served(evening, "alice")
    green, red, goblin = gm.place(cast.GREEN), gm.place(cast.RED), gm.place(cast.GOBLIN)
    evening.stop_bridge()
    alice.until("!game.users.get('gm').flags.trollbridge.connected")
    alice.roll(green, "Sword", [red])
    expect(gm.page.locator(".system-card")).to_have_count(1)
    for address, change in ((goblin, "-3"), (red, "-99")):
        gm.bar(address, change)
        gm.until("(address) => fromUuidSync(address).flags.trollbridge?.fell", address)
    gm.bar(red, "+4")
    gm.until_value(red, OSE_HP, 4)

    gm.page.goto("about:blank")
    alice.until("!game.users.activeGM")
    alice.bar(green, "-30")
    alice.until("(address) => fromUuidSync(address).flags.trollbridge?.fell", green)

    evening.start_bridge()
    gm = evening.join("gm")
    chat = gm.page.locator("#chat")
    expect(chat).to_contain_text("Green Knight is at 0 hit points. Roll for it?")
    expect(chat).to_contain_text("Red Knight fell to 0 hit points while Trollbridge was away")
    gm.until("(address) => fromUuidSync(address).statuses.has('dead')", goblin)


def test_the_system_has_its_turn_again_if_the_gms_page_never_answers(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    alice = served(evening, "alice")
    green = gm.place(cast.GREEN)
    gm.run("void (game.socket.emit = () => {})")
    alice.bar(green, "-4")
    alice.run_timeouts()
    alice.until_value(green, OSE_HP, 17)
    gm.settle()
    assert cards(gm).count() == 0


def test_libwrapper_does_the_wrapping_where_it_is_present(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    goblin = gm.place(cast.GOBLIN)
    evening.world.scripts.append(LIB_WRAPPER)
    gm.page.reload()
    gm.until_connected()
    assert "trollbridge Actor applyDamage" in gm.run("libWrapper.wrapped")
    played(gm, lambda: gm.bar(goblin, "-1"))
    assert (evening.stored(goblin, OSE_HP), cards(gm).count()) == (2, 1)
