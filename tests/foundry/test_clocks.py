"""The tracker, the calendar, icons set by hand, and damage from the sheet."""

from playwright.sync_api import expect

from tests.foundry import cast
from tests.house_rules import REGROWS, library_with

HP = "system.hp.value"
DND_HP = "system.attributes.hp.value"
NEXT_ROUND_AND_WIPE = """async () => {
  await game.combat.nextRound();
  await Promise.all(game.combat.combatants.map((combatant) => combatant.update({ initiative: null })));
}"""


def afflict(gm, address, condition, lasts):
    gm.click("add-wound", targets=[address], options={"condition": condition, "lasts": lasts})


def advance(gm, seconds):
    gm.run("(seconds) => game.time.advance(seconds)", seconds)
    gm.settle()


def test_the_tracker_ticks_each_turn_once_however_it_is_stepped(open_world):
    evening = open_world()
    gm, second = evening.begin("trollsmyth"), evening.join("gm")
    second.until_connected()
    green, red = gm.place(cast.GREEN), gm.place(cast.RED)
    goblin = gm.place(cast.GOBLIN)
    gm.macro("Initiative")
    afflict(gm, red, "bleeding-out", "9 rounds")
    gm.tracker("startCombat")
    assert gm.run("game.combat.turns.map((c) => c.initiative)") == [9, 8, 8]

    def left():
        second.settle()
        gm.settle()
        return int(gm.wounds(red)[0].split("dies in ")[1].split()[0])

    def order_falls_due():
        for seat in (gm, second):
            seat.settle()
            seat.run_timeouts()

    for step in ("nextTurn", "nextTurn", "previousTurn", "previousTurn", "nextTurn", "nextTurn", "nextTurn"):
        gm.tracker(step)
    assert (gm.run("game.combat.round"), left()) == (2, 8)

    # A slip, put right before the new round's order is due. That then comes to nothing.
    for step in ("previousTurn", "nextTurn", "previousTurn"):
        gm.tracker(step)
    order_falls_due()
    assert gm.run("[game.combat.round, game.combat.turn]") == [1, 2]
    gm.tracker("nextTurn")
    assert left() == 8

    # A new weapon counts from the next round, even where the system wipes initiative as that begins.
    gm.click("equip", green, options={"weapon": "dagger"})
    gm.run(NEXT_ROUND_AND_WIPE)
    order_falls_due()
    assert gm.run("[game.combat.turns.map((c) => c.initiative), game.combat.turn]") == [[8, 8, 5], 0]
    assert left() == 7

    gm.click("damage", targets=[goblin], options={"amount": 9})
    assert gm.run("game.combat.combatants.filter((c) => c.defeated).map((c) => c.actor.uuid)") == [goblin]

    gm.click("damage", targets=[green], options={"amount": 30}, dice="table 6 6; amount 1 1 1")
    gm.press("No")
    gm.settle()
    assert evening.stored(green, HP) == 3
    gm.run("async () => void (await game.combat.delete())")
    gm.until_value(green, HP, 0)  # the fight is over, and so is the adrenaline


def test_an_undone_turn_can_end_again_but_no_slip_or_reload_shortens_a_stun(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    green, red = gm.place(cast.GREEN), gm.place(cast.RED)
    gm.click("initiative", targets=[green, red])
    gm.tracker("startCombat")
    afflict(gm, green, "stunned", "1 round")
    gm.tracker("nextTurn")
    gm.click("undo")
    assert gm.icons(green) == {"stun"}
    gm.tracker("previousTurn")
    gm.tracker("nextTurn")
    assert gm.icons(green) == set()

    afflict(gm, green, "stunned", "1 round")  # after his turn
    gm.page.reload()
    gm.until_connected()
    for step in ("nextTurn", "previousTurn", "nextTurn"):
        gm.tracker(step)
    assert gm.icons(green) == {"stun"}
    gm.tracker("nextTurn")
    assert gm.icons(green) == set()


def test_each_turn_starts_once_and_a_new_round_starts_with_whoever_is_then_first(open_world, tmp_path):
    evening = open_world(library=library_with(REGROWS, tmp_path))
    gm = evening.begin("mine")
    green, red = gm.place(cast.GREEN), gm.place(cast.RED)
    for address in (green, red):
        gm.click(
            "damage", targets=[address], options={"amount": gm.value(address, HP) - 1, "unblockable": True}
        )
    gm.click("initiative", targets=[green, red])

    def after(*steps):
        for step in steps:
            gm.tracker(step)
        return [gm.value(address, HP) for address in (green, red)]

    assert after("startCombat") == [2, 1]
    assert after("nextTurn", "previousTurn", "nextTurn") == [2, 2]
    gm.click("equip", green, options={"weapon": "dagger"})
    assert after("nextTurn") == [2, 2]
    gm.run_timeouts()
    gm.until_value(red, HP, 3)
    assert after("nextRound") == [3, 3]  # a turn that is skipped starts too


def test_world_time_ticks_what_the_tracker_does_not(open_world):
    evening = open_world("dnd5e")
    gm = evening.begin("trollsmyth-5e")
    akra, wolf = gm.place(cast.DND_CLERIC), gm.place(cast.DND_WOLF)
    for address in (akra, wolf):
        afflict(gm, address, "poisoned", "15 rounds")
    gm.click("initiative", targets=[akra])
    gm.tracker("startCombat")

    def left():
        return [int(gm.wounds(address)[0].split("for ")[1].split()[0]) for address in (akra, wolf)]

    gm.tracker("nextRound")  # which also moves the clock six seconds
    assert left() == [14, 14]
    advance(gm, 66)
    assert left() == [3, 3]

    advance(gm, -66)
    gm.page.reload()
    gm.until_connected()
    advance(gm, 72)
    assert left() == [2, 2]

    advance(gm, 1000 * 365 * 86400)  # the GM sets the calendar
    assert left() == [2, 2]
    advance(gm, 600)
    assert (gm.wounds(akra), gm.icons(wolf)) == ([], set())


def test_icons_set_by_hand_start_and_end_wounds(open_world):
    evening = open_world("ose", 13)
    gm = evening.begin("trollsmyth")
    red, troll = gm.place(cast.RED), gm.place(cast.TROLL)
    afflict(gm, red, "stunned", "5 rounds")
    gm.run("async (a) => void (await fromUuidSync(a).toggleStatusEffect('stun'))", red)
    gm.run("async (a) => void (await fromUuidSync(a).toggleStatusEffect('prone'))", troll)
    gm.settle()
    assert gm.wounds(red) == []
    assert gm.wounds(troll)[0].startswith("Knocked down")
    gm.click("attack", red, [troll], dice="attack 2")
    expect(gm.cards.last).to_contain_text("+2 target knocked down")


def test_damage_that_is_left_to_the_system_offers_the_table(open_world):
    evening = open_world("dnd5e")
    gm, second, alice = evening.begin("trollsmyth-5e"), evening.join("gm"), evening.join("alice")
    second.until_connected()
    akra, wolf = gm.place(cast.DND_CLERIC), gm.place(cast.DND_WOLF)
    gm.run("game.settings.set('trollbridge', 'sheetDamage', 'offer')")

    def hurt(seat, address, amount):
        seat.catch_up()
        seat.run("([a, amount]) => fromUuidSync(a).applyDamage(amount)", [address, amount])

    hurt(alice, akra, 2)
    hurt(alice, akra, 9)
    expect(gm.cards).to_contain_text(["Akra is at 0 hit points. Roll for it?"])
    evening.faces = [2, 2, 3, 1]
    gm.press("Yes")
    gm.settle()
    assert "trollbridge-lost-eye" in gm.icons(akra)

    gm.run("game.settings.set('trollbridge', 'sheetDamage', 'roll')")
    evening.faces = [1, 1, 1]
    hurt(gm, akra, 1)
    hurt(gm, wolf, 99)
    expect(gm.cards).to_have_count(4)
    assert "dead" in gm.icons(akra) & gm.icons(wolf)
    second.settle()
    expect(gm.cards).to_have_count(4)
