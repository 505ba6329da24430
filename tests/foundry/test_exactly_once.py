"""Tabs close, pages reload and the bridge restarts. No hit lands twice, and none is lost."""

from playwright.sync_api import expect

from tests.foundry import cast
from tests.foundry.evening import API

HP = "system.hp.value"


def test_two_tabs_and_a_second_gm_apply_a_click_once_and_a_tab_takes_over(open_world):
    evening = open_world()
    first = evening.begin("trollsmyth")
    second, other_gm, alice = evening.join("gm"), evening.join("gm2"), evening.join("alice")
    second.until_connected()
    green, troll = first.place(cast.GREEN), first.place(cast.TROLL)
    expect(other_gm.dialog).to_have_count(0)  # an unpaired GM is not nagged

    def hit(seat, left):
        evening.faces = [19, 5]
        assert seat.click("attack", green, [troll])
        expect(alice.cards).to_have_count((97 - left) // 5)
        second.settle()
        assert evening.stored(troll, HP) == left

    hit(alice, 92)
    hit(second, 87)
    hit(other_gm, 82)
    first.page.close()
    hit(alice, 77)
    assert len([uuid for uuid in evening.world.documents if uuid.startswith("ChatMessage")]) == 4


def test_a_reload_in_the_middle_of_a_five_target_result(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    goblins = gm.place(cast.ose_monster("Goblin", 9), count=5)
    gm.edit(goblins[4], {HP: 2, "system.hp.max": 2})

    evening.world.hang_at(lambda write: write["uuid"] == goblins[2])
    gm.choose(targeted=goblins)
    gm.open_macro("Damage")
    gm.submit(amount=4)
    assert evening.world.hung.wait(20)
    assert [evening.stored(goblin, HP) for goblin in goblins] == [5, 5, 5, 9, 2]

    gm.page.reload()
    expect(gm.cards).to_have_count(1)
    assert [evening.stored(goblin, HP) for goblin in goblins] == [5, 5, 5, 5, 0]
    assert gm.icons(goblins[4]) == {"dead"}

    gm.press("Undo")
    expect(gm.cards.first).to_have_class("chat-message tb-undone")
    assert [evening.stored(goblin, HP) for goblin in goblins] == [9, 9, 9, 9, 2]
    assert (gm.icons(goblins[4]), gm.wounds(goblins[4])) == (set(), [])


def test_a_bridge_restart_with_a_question_open(open_world):
    evening = open_world()
    gm, alice = evening.begin("trollsmyth"), evening.join("alice")
    green, red = gm.place(cast.GREEN), gm.place(cast.RED)
    evening.faces = [18, 4, 4]
    gm.click("attack", red, [green])
    expect(alice.cards.last).to_contain_text("shield")

    evening.stop_bridge()
    expect(gm.indicator).to_have_text("Trollbridge: not connected")
    alice.press("No")
    alice.run_timeouts()
    expect(alice.notices).to_contain_text("no GM is connected to the bridge, so nothing happened")
    assert evening.stored(green, HP) == 21

    evening.faces = [1, 1, 1]  # nobody gets a new roll
    evening.start_bridge()
    gm.run_timeouts()
    expect(gm.indicator).to_have_text("Trollbridge: connected")
    gm.settle()
    alice.press("No")
    expect(alice.cards.last).to_contain_text("takes 9 damage")
    assert evening.stored(green, HP) == 12
    expect(alice.cards.get_by_role("button")).to_have_count(0)
    expect(gm.notices).to_have_count(0)


def test_a_double_click_hits_once_and_a_vetoed_write_is_put_to_the_gm(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    red, troll = gm.place(cast.RED), gm.place(cast.TROLL)
    gm.choose([red], [troll])
    evening.faces = [19, 1, 1] * 2
    gm.run("Promise.all([1, 2].map(() => game.macros.getName('Attack').execute()))")
    assert evening.stored(troll, HP) == 94

    gm.run("Hooks.on('preUpdateActor', () => !globalThis.locked); globalThis.locked = true")
    gm.click("attack", red, [troll])
    expect(gm.cards.last).to_contain_text("Foundry did not let system.hp.value change on Troll")
    gm.run("globalThis.locked = false")
    gm.press("Finish")
    gm.until_value(troll, HP, 91)


def test_a_token_that_is_gone_or_linked_since_holds_up_nothing_with_no_scene_in_view(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    red, troll = gm.place(cast.RED), gm.place(cast.TROLL)
    gm.run("async (a) => void (await fromUuidSync(a).token.update({ actorLink: true }))", troll)
    gm.run("canvas.scene = canvas.tokens = undefined")

    for address in (troll, f"{red}.Token.none", "Scene.none"):
        gm.run(f"(a) => {API}.click('damage', {{ targets: [a], options: {{ amount: 1 }} }})", address)
        assert gm.cards.last.locator(".tb-refusal").count() == 1
    gm.click("damage", targets=[red], options={"amount": 1})
    assert (evening.stored(red, HP), gm.cards.count()) == (27, 4)
