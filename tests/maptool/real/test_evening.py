"""One evening from the GM's chair, and the moments that belong to other rule sets or to its end."""

import re

import pytest

from tests.maptool.real.program import wait_for


def test_an_evening(gm, host, knight, tmp_path):
    gm.set_up(host, Experience=True)
    cleric, porter = gm.add_token("Cleric", ["Bo"], HP="8", AC="5"), gm.add_token("Porter", HP="4", AC="8")
    goblins = [gm.add_token(f"Goblin {number}", HP="4", AC="6") for number in range(1, 5)]
    chief = gm.add_token("Grik", HP="11", AC="5")
    gm.press("Set up token", knight, Spare="1")
    gm.press("Set up token", cleric, Class="Cleric", Level="2", Weapon="Mace")
    gm.press_with("Set up token", [porter], {"Role": "Henchman", "A henchman's master": "Knight"})
    gm.press_with("Set up token", goblins, {"Weapon": "Short sword", "Or hit": "1-1"})
    gm.press_with("Set up token", [chief], {"Role": "Boss", "Weapon": "Battle axe", "Or hit": "3"})

    # Last week's wound
    gm.press("Add wound", cleric, Wound="Broken", Lasts="10 weeks")
    gm.press("Pass time", Weeks="1")
    for order in ("save", "load"):
        gm.do(order, str(tmp_path / "last week.cmpgn"))
    assert "for 9 weeks" in gm.press("Status")

    # The first blows
    gm.press("Initiative")
    gm.do("next")
    boxes = {"Target": "Grik", "Modifier to hit": "1", "Dice": "attack 17; damage 3"}
    assert "[17] +1 modifier = 18, against AC 5" in gm.press_with("Attack", [knight], boxes)
    assert "AC" not in host.last_card()["public"]
    assert "Splinter the shield" in gm.press("Attack", chief, Target="Knight", Dice="attack 19; damage 3 2")
    assert "Miss" in gm.press("Attack", goblins[0], Target="Cleric", Dice="attack 2")
    assert "AC 4 → 5" in gm.click_link("Yes")
    assert "spare shields 1 → 0" in gm.press("Equip", knight, Shield="Yes")

    # A fireball on the wrong tokens
    said = gm.press("Damage", *goblins, Damage="8", Each="Spells")
    assert (said.count("save (Spells)"), said.count("is dead")) == (4, 4)
    gm.press("Undo")
    for goblin in map(gm.look_at, goblins):
        assert (goblin.properties["HP"], goblin.states, goblin.bars) == ("4", set(), {})

    # Zero, and bleeding
    assert "dies in 3 rounds" in gm.press("Damage", cleric, Damage="9", Row="4", Dice="duration 1 1 1")
    assert "dies in 3 rounds" in gm.press("End fight")
    assert "dies in 1 round" in gm.press("Pass time", Rounds="2")
    assert "Bleeding ends" in gm.click_link("Tourniquet")
    assert "0 → 5 hp" in gm.press("Heal", cleric, Hit="5")

    # Nerve
    assert "time to check morale" in gm.press("Damage", goblins[0], Damage="4")
    assert "2d6" in gm.click_link("Check morale")
    assert host.last_card()["audience"] == []
    assert "while Knight stands firm" in gm.press("Morale", porter)

    # The reckoning
    assert "Broken arm has run its course" in gm.press("Pass time", Weeks="9")
    assert "0 → 100" in gm.press("Award XP", knight, cleric, For="Tricks", XP="200", Share=True)
    assert "XP 100 → 180" in gm.press("Claim a flaw", knight, Which="greed")
    assert "2d6" in gm.press("Morale", porter, When="After")

    # The log
    notes = host.command("log", "--markdown")
    assert "**Knight attacks Grik**" in notes and "Knight: XP 100 → 180" in notes
    assert re.search(r"~~\*\*Damage: .*\(undone\)", notes)


def test_a_pasted_table_is_offered_at_once_and_follows_a_change_of_row(gm, host, knight):
    host.stop()
    host.start(watching=True)
    gm.press("Status", knight)
    (campaign,) = host.bridge.registry.campaigns

    def reloaded_after(change):
        edition = host.bridge.edition(campaign)
        change()
        return wait_for(lambda: host.bridge.edition(campaign) != edition)

    pasted = "Omens (d6)\n1–3  A raven\n4-5. A comet\n6 Two moons"
    assert reloaded_after(lambda: host.command("import", "-", "--save", typed=pasted))
    assert re.search("33.3%.*A comet", host.command("odds", "table", "trollsmyth:omens"))
    assert "A comet" in gm.press("Roll a table", Table="Omens", Dice="table 4")

    file = host.rules / "omens.toml"
    edited = file.read_text(encoding="utf-8").replace("A comet", "An eclipse")
    assert reloaded_after(lambda: file.write_text(edited, encoding="utf-8"))
    assert "An eclipse" in gm.press("Roll a table", knight, Table="Omens", Dice="table 5")


@pytest.mark.parametrize("by_state", [False, True])
def test_the_gm_overrules_a_death(by_state, gm, knight):
    gm.press("Set up token", knight, Shield="No")
    assert "Knight is dead" in gm.press("Damage", knight, Damage="12", Row="2")
    if by_state:
        gm.evaluate(f'setState("Dead", 0, "{knight}")')
    else:
        assert "the GM lifts Dead" in gm.press("Remove wound", knight, Wound="Dead")
    assert "0 → 3 hp" in gm.press("Heal", knight, Hit="3")
    assert gm.look_at(knight).states == set()


def test_the_gm_refuses_a_death_by_clock(gm, knight):
    gm.press("Add wound", knight, Wound="Bleeding", Lasts="1 round")
    assert "Does Knight die?" in gm.press("Pass time", Rounds="1")
    gm.click_link("No")
    assert "Dead" not in gm.look_at(knight).states
    assert "Does Knight die?" not in gm.press("Status", knight)


def test_healing_names_the_wound_that_it_pays_off(gm, host, knight):
    gm.set_up(host, "The Bastard")
    orc = gm.add_token("Orc", HP="9")
    gm.press_with("Set up token", [orc], {"Or hit": "1", "Weapon": "Spear"})
    gm.press("Attack", orc, Dice="attack 20; damage 3; table 1; save 20; amount 3")
    assert "until 2 hit points of healing" in gm.press("Heal", knight, Hit="2")
    assert "the healing pays off Weakened, left arm" in gm.press("Heal", knight, Hit="2")


def test_xp_brings_an_advancement_roll_and_weeks_of_training(gm, host):
    gm.set_up(host, "The Bastard")
    mage = gm.add_token("Mage", ["Ann"], HP="4")
    gm.press("Set up token", mage, Class="Magic-user", Level="1")
    said = gm.press("Award XP", mage, XP="2500", Dice="advancement 15; duration 3")
    assert "advancement roll" in said and "level 1 → 2" in said
    gm.press("Pass time", Weeks="1")
    assert re.search("Training .*for 2 weeks", gm.press("Status"))
    assert "Training has run its course" in gm.press("Pass time", Weeks="2")


def test_a_suit_takes_damage_first_and_a_screamer_shakes_morale(gm, host, knight, goblin):
    gm.set_up(host, "Trollsmyth sci-fi")
    gm.press("Set up token", knight, Weapon="Gauss", Armour="Living", Shield="No")
    gm.press("Set up token", goblin, Morale="8")
    assert "suit hit points 3 → 0" in gm.press("Damage", knight, goblin, Damage="4")
    assert (gm.hp(knight), gm.hp(goblin)) == (11, 3)
    gm.press("Attack", knight, Ammunition="Screamer", Dice="attack 1")
    assert "needing 6 or less. Failed" in gm.press("Morale", goblin, Dice="morale 3 4")
    assert "Shaken by screamers ends" in gm.press("End fight")
    assert "suit hit points 0 → 3" in gm.press("Pass time", Days="1")


def test_rest_restores_channel_divinity_slots_and_reason(gm, host, goblin):
    gm.set_up(host, "Trollsmyth 5e", Reason=True)
    cleric = gm.add_token("Cleric", ["Ann"], HP="20")
    pools = {"Maximum hit": "24", "Spell slots": "1 0", "Reason": "3", "Maximum Reason": "12"}
    gm.press_with("Set up token", [cleric], {"Class": "Cleric", "Level": "3", "Domain": "Agony"} | pools)
    assert "Channel Divinity 1 → 0" in gm.press("Share the Pain", cleric, Target="Goblin")
    said = gm.press_with("Rest", [], {"A short rest": True})
    assert "Channel Divinity 0 → 1" in said and "slots" not in said
    said = gm.press("Rest", Where="Inn")
    assert "slots 1/0 → 4/2" in said and "Reason 3 → 9" in said
    assert gm.hp(cleric) == 24
