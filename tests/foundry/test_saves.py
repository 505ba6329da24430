"""A world that is restored from a backup or copied, and a bridge that is away."""

from copy import deepcopy

from playwright.sync_api import expect

from tests.foundry import cast
from tests.foundry.test_clocks import advance, afflict


def rounds_left(gm, address):
    gm.settle()
    return int(gm.wounds(address)[0].split("dies in ")[1].split()[0])


def until_connected(gm):
    """The module takes a moment before it confirms an older save, and no wait of its ends by itself."""
    gm.until("globalThis.game?.ready")
    api = "game.modules.get('trollbridge').api"
    gm.until(f"(import('./timers.js').then((timers) => timers.runTimeouts()), {api}.isConnected())")


def open_backup(evening, gm, backup, id="keep"):
    address = gm.page.url
    gm.page.goto("about:blank")
    evening.world.documents = deepcopy(backup)
    evening.world.facts["id"] = id
    evening.stop_bridge()
    evening.start_bridge()
    gm.page.goto(address)
    until_connected(gm)
    gm.settle()


def back_up(evening, gm):
    gm.settle()
    return deepcopy(evening.world.documents)


def test_rounds_and_world_time_count_again_in_a_restored_world(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    red = gm.place(cast.RED)
    afflict(gm, red, "bleeding-out", "19 rounds")
    gm.click("initiative", targets=[red])
    gm.tracker("startCombat")
    backup = back_up(evening, gm)
    for _ in range(2):
        open_backup(evening, gm, backup)
        for _ in range(3):
            gm.tracker("nextRound")
        assert rounds_left(gm, red) == 16
        advance(gm, 70)
        assert rounds_left(gm, red) == 9
    expect(gm.cards.filter(has_text="older save")).to_have_count(1)
    assert len(evening.bridge.registry.campaigns) == 1


def test_a_copied_world_has_its_own_rules_and_questions(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    green, troll = gm.place(cast.GREEN), gm.place(cast.TROLL)
    copy = back_up(evening, gm)
    gm.click("attack", troll, [green], dice="attack 19")
    expect(gm.cards).to_contain_text(["Splinter"])
    original = back_up(evening, gm)

    open_backup(evening, gm, copy, "keep-2")
    expect(gm.cards).to_have_count(0)
    gm.open_macro("Set up")
    gm.dialog.get_by_role("button", name="Change rule set").dispatch_event("click")
    gm.submit(ruleset="bastards-blade")
    gm.until("game.macros.getName('Drain')")

    open_backup(evening, gm, original)
    before = gm.value(green, "system.hp.value")
    gm.press("No")
    gm.settle()
    assert gm.value(green, "system.hp.value") < before
    assert [(each.name, each.ruleset) for each in evening.bridge.registry.campaigns.values()] == [
        ("The Keep", "trollsmyth"),
        ("The Keep (2)", "bastards-blade"),
    ]


def test_turns_stepped_while_the_bridge_is_down_outlast_a_reload(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    red = gm.place(cast.RED)
    afflict(gm, red, "bleeding-out", "9 rounds")
    gm.click("initiative", targets=[red])
    gm.tracker("startCombat")
    evening.stop_bridge()
    expect(gm.indicator).to_contain_text("not connected")
    for _ in range(2):
        gm.run("async () => void (await game.combat.nextRound())")
    gm.until("""game.settings.get('trollbridge', 'missed').match(/"end-turn"/g)?.length === 2""")
    gm.page.reload()
    evening.start_bridge()
    until_connected(gm)
    assert rounds_left(gm, red) == 7
    gm.until("game.settings.get('trollbridge', 'missed') === '[]'")


def test_a_change_of_scale_is_asked_about(open_world):
    evening = open_world("worldbuilding")
    gm = evening.begin("trollsmyth")
    raider = gm.place(cast.worldbuilding("Raider", 4, ac=6, hd=1))
    gm.open_macro("Set up")
    gm.dialog.get_by_role("button", name="Change rule set").dispatch_event("click")
    gm.submit(ruleset="trollsmyth-5e")
    expect(gm.dialog).to_contain_text("The AC on your tokens is")
    gm.submit(ac="descending")
    gm.click("status", targets=[raider])
    expect(gm.cards.last).to_contain_text("AC 13")
