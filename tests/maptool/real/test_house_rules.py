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


def test_several_selected_tokens_attack_as_one_result(gm, host, knight):
    band = [gm.add_token(f"Orc {number}", HP="5", AC="6") for number in range(3)]
    gm.press("Set up token", *band, Weapon="Sword", **{"Or hit": "1"})
    gm.press("Attack", *band)
    assert sorted(host.clicks()[-1]["actors"]) == sorted(band)
    assert host.last_card()["kind"] != "refusal"
