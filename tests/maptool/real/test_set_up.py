import pytest

from tests.maptool.real.program import wait_for
from trollbridge.campaign.save import Save
from trollbridge.rules import actions_of
from trollbridge.vtt.protocol.forms import forms_of

RULE_SETS = ["trollsmyth", "trollsmyth-scifi", "trollsmyth-5e", "bastards-blade"]


def labels_of(host, ruleset, addons=()):
    actions = actions_of(host.bridge.library.get(ruleset, addons))
    return sorted(
        [
            *(action.label for action in actions.values()),
            "Undo",
            "Set up",
            "Map units",
            "Property names",
            "Panel",
            "Paste a monster",
        ]
    )


def test_importing_offers_set_up_which_pairs_and_makes_the_buttons(newcomer, host):
    assert "Start the bridge, then click Set up" in wait_for(newcomer.hear)
    newcomer.click_link("Set up")
    newcomer.submit({"Code": host.bridge.pairing.code.lower(), "Port": str(host.port)})
    newcomer.fill_in({"Rule set": "Trollsmyth"})
    newcomer.submit()
    assert "Ready to play" in newcomer.hear()
    assert sorted(newcomer.buttons()) == labels_of(host, "trollsmyth")


def test_set_up_may_be_clicked_before_the_bridge_is_started(newcomer, host):
    host.stop()
    newcomer.do("link", "macro://setUp@lib:trollbridge/none/?")
    host.start()
    newcomer.submit({"Code": host.bridge.pairing.code})
    newcomer.submit()
    newcomer.submit()
    assert "Ready to play Trollsmyth" in newcomer.hear()


def test_running_it_again_asks_for_no_code_and_changes_nothing(gm):
    buttons = gm.buttons()
    gm.do("press", "Set up")
    assert "Code" not in gm.dialog()
    gm.submit()
    gm.submit()
    assert gm.buttons() == buttons


def test_addons_that_clash_share_a_list_and_those_that_do_not_fit_are_left_out(gm, host):
    gm.do("press", "Set up")
    gm.fill_in({"Rule set": "B/X"})
    assert not any("Agony" in label for label in gm.dialog())
    gm.fill_in({"What happens at 0": "Hit locations", "Shields": True})
    if gm.dialog():
        gm.submit()
    (campaign,) = host.bridge.registry.campaigns.values()
    assert (campaign.ruleset, campaign.addons) == ("bx", ("hit-locations", "splintered-shields"))


def test_another_rule_set_replaces_our_buttons_and_leaves_the_gms_own(gm, host):
    gm.set_up(host, "Trollsmyth 5e", Reason=True)
    gm.evaluate('createMacro(json.set("", "label", "Horror", "command", "Boo"), "campaign")')
    gm.set_up(host, "The Bastard", Reason=False)
    assert sorted(gm.buttons()) == sorted([*labels_of(host, "bastards-blade"), "Horror"])


def test_a_saved_campaign_and_a_restarted_bridge_carry_on(gm, host, knight, goblin, tmp_path):
    gm.press("Attack", knight, Dice="attack 19; damage 3")
    host.stop()
    for order in ("save", "load"):
        gm.do(order, str(tmp_path / "evening.cmpgn"))
    host.start()
    assert "Set up" not in gm.hear()
    gm.press("Undo")
    assert gm.hp(goblin) == 7


def test_importing_the_add_on_again_keeps_the_pairing(gm, knight, goblin):
    gm.import_add_on()
    gm.press("Attack", knight, Dice="attack 19; damage 3")
    assert gm.hp(goblin) == 4


def test_one_dialog_sets_up_a_dozen_goblins(gm):
    goblins = [gm.add_token(f"Goblin {number}") for number in range(12)]
    gm.press_with("Set up token", goblins, {"Or hit dice": "1-1", "Hit points": "4", "AC": "6"})
    for goblin in map(gm.look_at, goblins):
        assert (goblin.properties["HP"], goblin.properties["AC"], goblin.bars) == ("4", "6", {"Health": 1})


def test_one_token_opens_with_what_it_has_and_several_with_blanks(gm, knight, goblin):
    gm.evaluate(f'setProperty("HP", "9", "{knight}")')
    boxes = ("Role", "Class", "Level", "Hit points", "Maximum hit points", "Weapon", "Shield")
    for selected, expected in [
        ([knight], ["Player character", "Fighter", "3", "9", "12", "Sword", "Yes"]),
        ([goblin], ["Minion", "-", "", "7", "", "-", "No"]),
        ([knight, goblin], ["-", "-", "", "", "", "-", "-"]),
    ]:
        gm.select(*selected)
        gm.do("press", "Set up token")
        assert [gm.shown()[box] for box in boxes] == expected
        gm.cancel()


def test_a_hit_that_lands_while_set_up_token_is_open_is_kept(gm, knight):
    gm.select(knight)
    gm.do("press", "Set up token")
    gm.evaluate(f'setProperty("HP", "5", "{knight}")')
    gm.fill_in({"Level": "4"})
    assert gm.hear() == "Set up token: Knight Knight: level 3 → 4. Undo"
    assert gm.hp(knight) == 5


def test_a_profile_names_the_campaigns_own_properties_states_and_ac(gm, host):
    folder = host.rules / "profiles" / "maptool"
    folder.mkdir(parents=True)
    (folder / "ours.toml").write_text(
        'title = "Ours"\nac = "ascending"\n[fields]\nhp = "Wounds Left"\nac = "Defense"\n'
        '[icons]\ndead = ["Slain", "Dead"]\n[extra]\nbar = "No such bar"\n',
        encoding="utf-8",
    )
    gm.do("state", "Slain")
    gm.set_up(host, Profile="ours")
    hero = gm.add_token("Hero", ["Ann"])
    orc = gm.add_token("Orc", Defense="14", **{"Wounds Left": "2"})
    gm.press("Set up token", hero, Class="Fighter", Level="1", Weapon="Sword")
    gm.select(orc)
    gm.do("press", "Set up token")
    assert gm.shown()["Hit points"] == "2"
    gm.cancel()
    assert "Miss" in gm.press("Attack", hero, Dice="attack 13")
    gm.press("Attack", hero, Dice="attack 14; damage 2")
    slain = gm.look_at(orc)
    assert (slain.properties["Wounds Left"], slain.states, slain.bars) == ("0", {"Slain"}, {})


def test_a_new_weapon_in_the_house_rules_reaches_the_dialog(gm, host, knight):
    (host.rules / "ours.toml").write_text(
        'name = "Ours"\nextends = "trollsmyth"\n[weapons.flail]\nname = "<html>Flail | chain ## 007"\n',
        encoding="utf-8",
    )
    host.stop()
    host.start()
    gm.set_up(host, "Ours")
    assert "flail" in gm.press("Equip", knight, Weapon="<html>Flail / chain # 007").lower()


def test_buttons_follow_a_change_of_rules_at_the_next_click(gm, host, knight):
    gm.evaluate(f'setLibProperty("save", "{Save(ruleset="bastards-blade").text}", "lib:trollbridge")')
    gm.press("Status", knight)
    assert sorted(gm.buttons()) == labels_of(host, "bastards-blade")


@pytest.mark.parametrize("ruleset", RULE_SETS)
def test_every_button_reaches_the_rules(ruleset, gm, host, knight, goblin):
    gm.set_up(host, host.bridge.library.name_of(ruleset), Reason=True, Experience=True)
    assert sorted(gm.buttons()) == labels_of(host, ruleset, ["reason", "flaws"])
    gm.press("Set up token", knight, Weapon="None")
    for form in forms_of(host.bridge.library.get(ruleset, ["reason", "flaws"])):
        start = len(host.adapter.exchanges)
        needed = [box for box in form.options if box.required or box.label == "Wound"]
        required = {box.label: box.choices[-1].label if box.choices else "1" for box in needed}
        said = gm.press_with(form.label, [knight], required)
        assert host.clicks()[-1]["action"] == form.id
        assert host.adapter.exchanges[-1]["reply"]["type"] == "idle", said
        assert "is missing" not in said
        if (card := host.last_card(start)) and card["kind"] == "question":
            gm.click_link("Cancel")
