"""What a player's page shows of the tokens that they cannot see."""

import pytest
from playwright.sync_api import expect

from tests.foundry import cast


@pytest.fixture
def evening(open_world):
    evening = open_world()
    evening.gm, evening.alice = evening.begin("trollsmyth"), evening.join("alice")
    return evening


@pytest.mark.parametrize("how", ["hidden", "invisible", "on a scene that no player is on"])
def test_an_unseen_attacker_is_neither_named_nor_the_speaker(evening, how):
    gm, alice = evening.gm, evening.alice
    green, troll = gm.place(cast.GREEN), gm.place(cast.TROLL, hidden=how == "hidden")
    if how == "invisible":
        gm.run("(a) => fromUuidSync(a).toggleStatusEffect('invisible').then(() => {})", troll)
    elif how != "hidden":
        gm.run("void (game.scenes.active = null)")

    gm.click("attack", troll, [green], dice="attack 19; damage 3")
    alice.press("No")
    expect(alice.cards.last).to_contain_text("Someone unseen attacks Green Knight")
    expect(gm.cards.last).to_contain_text("Troll attacks Green Knight")
    assert "Troll" not in alice.page.inner_html("#chat")
    assert alice.run("game.messages.contents.flatMap((message) => message.rolls)") == []


def test_the_gms_wording_is_not_in_what_foundry_would_show_without_the_module(evening):
    gm, alice = evening.gm, evening.alice
    gm.click("damage", targets=[gm.place(cast.TROLL)], options={"amount": 5})
    expect(gm.cards.last).to_contain_text("97 → 92")
    expect(alice.cards.last).to_contain_text("5 damage")
    content = alice.run("game.messages.contents.at(-1).content")
    assert "97" not in content and "Undo" not in content


@pytest.mark.parametrize("mode", ["gm", "blind"])
def test_undoing_a_private_roll_tells_the_players_nothing(evening, mode):
    gm, alice = evening.gm, evening.alice
    troll = gm.place(cast.TROLL)
    gm.run("(mode) => game.settings.set('core', 'messageMode', mode)", mode)
    gm.click("damage", targets=[troll], options={"amount": 5})
    gm.run("game.settings.set('core', 'messageMode', 'public')")
    gm.click("undo")
    expect(gm.cards.last).to_contain_text("Undone")
    alice.catch_up()
    assert alice.cards.count() == 0
