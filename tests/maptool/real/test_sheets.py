"""Properties and maps as GMs really keep them."""

import pytest


def test_hit_points_with_their_maximum_heal_up_to_it(gm):
    orc = gm.add_token("Orc", HP="12/20", AC="6")
    gm.press("Heal", orc, Hit="15")
    healed = gm.look_at(orc)
    assert (healed.properties["HP"], healed.bars) == ("20/20", {"Health": 1})


def test_an_ac_given_both_ways_is_read_and_written_both_ways(gm, knight):
    orc = gm.add_token("Orc", HP="9", AC="14 [5]")
    assert "AC 5" in gm.press("Status", orc)
    gm.press("Set up token", orc, AC="6")
    assert gm.look_at(orc).properties["AC"] == "13 [6]"


def test_a_campaign_default_counts_until_the_token_has_its_own(gm):
    gm.declare(Strength="18", HP="10", AC="6")
    ogre = gm.add_token("Ogre")
    gm.select(ogre)
    gm.do("press", "Set up token")
    assert gm.shown()["STR"] == "18"
    gm.cancel()
    gm.press("Damage", ogre, Damage="3")
    assert (gm.hp(ogre), "Strength" in gm.look_at(ogre).properties) == (7, False)


def test_a_default_that_is_arithmetic_is_worked_out(gm):
    gm.declare(
        Dexterity="10",
        DexMod="[r: floor(Dexterity / 2 - 5)]",
        AC="{9 - DexMod}",
        HP="{Most}/{Most}",
        Most="8",
    )
    assert "8/8 hp, AC 6" in gm.press("Status", gm.add_token("Elf", Dexterity="16"))


@pytest.mark.parametrize(
    "default", ["[r: 3d6]", "{d6}", "{Nothing + 1}", "{AC}", "1[r: Elevation = 9]", "{9 - Defense}"]
)
def test_any_other_default_is_refused_by_name_and_runs_nothing(default, gm, knight):
    gm.declare(AC=default)
    trap = gm.add_token("Trap", HP="9", Defense=f'[h: setState("Other", 1, "{knight}")]1')
    assert "Trap's AC is a formula" in gm.press("Damage", trap, Damage="1")
    assert (gm.look_at(knight).states, set(gm.look_at(trap).properties)) == (set(), {"HP", "Defense"})


@pytest.mark.parametrize(
    ("per_cell", "unit", "feet"), [(1.5, "Metres", 95), (1, "5-foot", 95), (2, "Yards", 114)]
)
def test_the_gm_is_asked_once_what_a_maps_units_are(per_cell, unit, feet, gm, host, knight, goblin):
    gm.do("scale", per_cell)
    gm.evaluate(f'moveToken(20, 1, 0, "{goblin}")')
    gm.select(knight)
    gm.do("press", "Attack")
    gm.fill_in({"This map counts": unit})
    gm.submit()
    assert host.clicks()[-1]["distances"] == {goblin: feet}
    gm.press("Attack", knight, Target="Goblin")
    assert host.clicks()[-1]["distances"] == {goblin: feet}


def test_a_map_of_five_metres_a_cell_is_told_by_its_button(gm, host, knight, goblin):
    gm.press("Map units", **{"This map counts": "Metres"})
    gm.press("Attack", knight, Target="Goblin")
    assert host.clicks()[-1]["distances"] == {goblin: 17}
