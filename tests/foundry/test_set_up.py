"""From nothing to a first attack, and the dialogs on the way."""

import pytest
from playwright.sync_api import expect

from tests.foundry import cast
from tests.foundry.evening import API

MACROS = "game.macros.map((macro) => macro.name)"


def test_the_first_launch(open_world):
    evening = open_world()
    evening.stop_bridge()
    gm = evening.join("gm")
    gm.submit(code="111111")
    expect(gm.dialog).to_contain_text("The bridge is not running")
    expect(gm.dialog).to_contain_text("reach the local network")

    evening.start_bridge()
    gm.submit(code="wrong")
    expect(gm.dialog.locator(".tb-complaint")).to_contain_text("code")
    gm.submit(code=evening.bridge.pairing.code)
    gm.dialog.locator("[name=ruleset]").press("Escape")
    gm.page.get_by_role("button", name="Trollbridge: Set up").click()
    gm.submit(**{"ruleset": "trollsmyth", "addon:reason": True})
    expect(gm.page.locator("#hotbar")).to_contain_text("Attack")
    assert {"Attack", "Undo", "Set up token", "Horror", "Trollbridge self-test"} <= set(gm.run(MACROS))
    key = gm.run("Object.values(game.settings.get('trollbridge', 'keys'))[0]")
    assert key not in str(evening.world.documents)

    gm.macro("Attack")
    expect(gm.notices).to_contain_text("select the tokens that act")

    # Other rules bring other macros, but one that the GM has edited stays.
    gm.run("async () => void (await game.macros.getName('Horror').update({ command: '// mine' }))")
    gm.open_macro("Set up")
    gm.dialog.get_by_role("button", name="Change rule set").click()
    gm.submit(**{"ruleset": "bastards-blade", "addon:reason": False})
    gm.until(f"{API}.actions().includes('drain')")
    names = gm.run(MACROS)
    assert (names.count("Attack"), "Horror" in names, "Restore Reason" in names) == (1, True, False)


def test_set_up_suggests_the_systems_game_and_keeps_clashing_rules_apart(open_world):
    def box(id):
        return gm.dialog.locator(f"[name='addon:{id}']")

    evening = open_world()
    gm = evening.join("gm")
    gm.submit(code=evening.bridge.pairing.code)
    rules = gm.dialog.locator("[name=ruleset]")
    expect(rules).to_have_value("bx")
    expect(box("agony")).to_be_hidden()
    rules.select_option("bastards-blade")
    expect(box("hit-locations")).to_be_checked()
    rules.select_option("bx")
    box("death-and-dismemberment").check()
    expect(box("hit-locations")).to_be_disabled()
    expect(gm.dialog).to_contain_text("not with Death & Dismemberment")
    gm.submit(**{"addon:splintered-shields": True})
    gm.until(f"{API}.actions().includes('shield-question')")
    (campaign,) = evening.bridge.registry.campaigns.values()
    assert (campaign.ruleset, campaign.addons) == ("bx", ("death-and-dismemberment", "splintered-shields"))


def test_shift_opens_the_options_and_a_monster_picks_its_attack(open_world):
    evening = open_world()
    gm = evening.begin("trollsmyth")
    red, troll = gm.place(cast.RED), gm.place(cast.TROLL)
    gm.choose([troll], [red])

    evening.faces = [19, 10]
    gm.macro("Attack")
    expect(gm.cards.last).to_contain_text("1d10 [10]")

    gm.page.get_by_role("button", name="Attack").click(modifiers=["Shift"])
    expect(gm.dialog).to_contain_text("Troll → Red Knight")
    gm.submit(**{"modifier": "+3", "tb-item": "Talon", "tb-dice": "attack 12; damage 6"})
    expect(gm.cards.last).to_contain_text("1d20 [12] +3 modifier")
    expect(gm.cards.last).to_contain_text("1d6 [6]")

    gm.click("attack", troll, [red], item="Tail")
    expect(gm.cards.last).to_contain_text('no weapon called "Tail". It has: Talon, Bite.')


@pytest.mark.parametrize(
    ("system", "generation", "ruleset"),
    [("ose", 13, "trollsmyth"), ("dnd5e", 14, "trollsmyth-5e")],
)
def test_the_self_test_passes_cleans_up_and_names_what_fails(open_world, system, generation, ruleset):
    evening = open_world(system, generation)
    gm = evening.begin(ruleset)
    gm.until("game.user.flags.trollbridge")
    before = set(evening.world.documents)

    report = gm.run(f"{API}.selfTest()")
    assert report.startswith("Every check passed."), report
    assert report.count("\nok ") == 17
    gm.settle()
    assert set(evening.world.documents) == before

    gm.run("void Hooks.on('preUpdateCombatant', () => false)")
    assert "FAILED  tracker: initiative: found null, expected 9" in gm.run(f"{API}.selfTest()")
    assert set(evening.world.documents) == before
