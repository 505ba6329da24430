"""Rules in TOML, of which the add-on knows nothing."""

import pytest

from tests.house_rules import BREATH_AND_BALM, REGROWS, library_with


@pytest.fixture
def ours(gm, host):
    host.stop()
    library_with(f'name = "Ours"\n{REGROWS}{BREATH_AND_BALM}', host.rules.parent)
    host.start()
    gm.set_up(host, "Ours")


def test_each_turn_starts_once(gm, ours, knight, goblin):
    gm.press("Set up token", goblin, Maximum="7")
    for token in (knight, goblin):
        gm.evaluate(f'setProperty("HP", 1, "{token}")')
    gm.press("Initiative")

    def after(*steps):
        for step in steps:
            gm.do(step)
        gm.press("Status", knight)
        return gm.hp(knight), gm.hp(goblin)

    assert after("next") == (2, 1)
    assert after("next", "back", "next") == (2, 2)
    assert after("next") == (3, 2)
    assert after("next") == (3, 3)


def test_an_ability_has_its_button_and_offers_the_likeliest_target(gm, ours, knight, goblin):
    squire = gm.add_token("Squire", ["Ann"], HP="3", AC="7")
    gm.press("Set up token", squire, Maximum="6")
    gm.press("Breath", knight)
    gm.press("Balm", knight, Target="Squire")
    assert (gm.hp(goblin), gm.hp(squire)) == (5, 4)
