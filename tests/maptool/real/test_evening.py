"""One evening from the GM's chair, from setting up the tokens to a table of the GM's own."""

from trollbridge.rulesets.importing import read_table, save_table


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
    gm.do("save-and-load", str(tmp_path / "last week.cmpgn"))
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
    assert "XP (greed)" in gm.press("Claim a flaw", knight, Which="greed")
    assert "2d6" in gm.press("Morale", porter, When="After")

    # A pasted table
    save_table(read_table("1-3 A raven\n4-6 A comet", name="Omens"), host.bridge.library)
    host.stop()
    host.start()
    gm.press("Status", knight)
    assert "A comet" in gm.press("Roll a table", knight, Table="Omens", Row="5")
