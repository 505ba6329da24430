"""What players may do, and what they see."""

import pytest
from playwright.sync_api import expect

from tests.foundry import cast

HP = "system.hp.value"
FORGED = """([actor, target]) => game.socket.emit("module.trollbridge", {
  type: "click",
  draft: { id: "forged", user: "gm", gm: true, automatic: true, action: "attack", actor, targets: [target] },
})"""


def test_a_player_acts_only_as_foundry_says_they_are(open_world):
    evening = open_world()
    gm, alice, bob = evening.begin("trollsmyth"), evening.join("alice"), evening.join("bob")
    green, troll = gm.place(cast.GREEN), gm.place(cast.TROLL)

    bob.run(FORGED, [green, troll])
    expect(bob.cards.last).to_contain_text("Green Knight is not yours")
    alice.click("undo")
    expect(alice.cards).to_contain_text(["Only the GM can undo"])

    evening.faces = [19, 5]
    alice.choose([green], [troll])
    alice.page.get_by_role("button", name="Attack").click()  # on her hotbar
    expect(bob.cards.last).to_contain_text("5 damage")
    assert evening.stored(troll, HP) == 92
    expect(gm.cards.last).to_contain_text("97 → 92")
    alice.catch_up()
    seen = alice.cards.last.inner_text()
    assert not any(secret in seen for secret in ("97", "92", "AC", "Undo"))
    assert bob.run("game.messages.contents.at(-1).rolls.map((roll) => [roll.formula, roll.total])") == [
        ["1d20", 19],
        ["1d6", 5],
    ]

    # A copy of a real card, posted by a player, has dead buttons.
    bob.run("""() => {
      const card = game.messages.contents.at(-1).toObject();
      ChatMessage.create({ ...card, content: card.flags.trollbridge.gm, author: "bob" });
    }""")
    expect(gm.cards).to_have_count(4)
    gm.cards.last.locator("button").dispatch_event("click")
    gm.settle()
    assert evening.stored(troll, HP) == 92

    red = gm.place(cast.RED)
    gm.click("add-wound", targets=[red], options={"condition": "bleeding-out", "lasts": "9 rounds"})
    alice.press("Tourniquet")  # with the knight that she has selected
    gm.until("(a) => !fromUuidSync(a).statuses.has('trollbridge-dying')", red)

    gm.page.close()
    alice.until("!game.users.activeGM")
    alice.macro("Attack")
    expect(alice.notices).to_contain_text("no GM is connected")


@pytest.mark.parametrize(
    ("generation", "setting", "private", "blind"),
    [(13, "rollMode", "gmroll", "blindroll"), (14, "messageMode", "gm", "blind")],
)
def test_cards_follow_the_clickers_roll_mode_and_keep_names_as_text(
    open_world, generation, setting, private, blind
):
    evening = open_world("ose", generation)
    gm, alice = evening.begin("trollsmyth"), evening.join("alice")
    name = '<img src=x onerror="boom()"> [[1d6]]'
    green, troll = gm.place(cast.GREEN), gm.place(cast.TROLL | {"name": name})

    def attack(mode):
        alice.run("([setting, mode]) => game.settings.set('core', setting, mode)", [setting, mode])
        alice.click("attack", green, [troll])
        return gm.run(
            "() => { const { whisper, blind } = game.messages.contents.at(-1); return [whisper, blind] }"
        )

    assert attack(private) == [["gm", "gm2", "alice"], False]
    assert attack(blind) == [["gm", "gm2"], True]
    expect(gm.cards.last).to_contain_text('<img src=x onerror="boom()">')
    assert "[[" not in gm.cards.last.text_content()


def test_players_learn_nothing_of_a_hidden_token_or_a_disguise(open_world):
    evening = open_world("worldbuilding")
    gm, alice = evening.begin("trollsmyth-scifi"), evening.join("alice")
    guard = cast.worldbuilding("Guard", 90, ac=10, hd=1, damage="1d4")
    marine = gm.place(cast.worldbuilding("Marine", 22, level="1", ac=10, weapon="Gauss rifle"), y=900)
    spy = gm.place(guard | {"name": "Spy"}, name="Cook")
    lurker = gm.place(guard | {"name": "Lurker"}, actorLink=False, hidden=True)

    gm.click("attack", lurker, [marine], dice="attack 2")
    gm.click("attack", marine, [lurker], dice="attack 2")
    gm.click("attack", marine, [spy], options={"ammo": "explosive", "force": True}, dice="attack 19 19")
    assert evening.stored(lurker, "system.health.value") < 90
    gm.click("add-wound", targets=[lurker], options={"condition": "stunned", "lasts": "1 round"})
    gm.run("game.time.advance(600)")
    gm.click("morale", targets=[spy])
    gm.click("attack", spy, [marine], dice="attack 2")

    expect(alice.cards).to_contain_text(["Marine attacks Cook", "Cook attacks Marine"])
    assert (gm.cards.count(), alice.cards.count()) == (7, 2)  # not even "???", as for a whispered roll
    assert not any(name in alice.page.inner_html("#chat") for name in ("Lurker", "Spy"))


def test_a_monster_behind_a_wall_is_unseen_until_a_corner_of_it_shows(open_world):
    evening = open_world()
    gm, alice = evening.begin("trollsmyth"), evening.join("alice")
    gm.place(cast.GREEN, x=0, sight={"enabled": True})
    troll = gm.place(cast.TROLL, x=500)

    def is_seen(**scene):
        gm.run("async (changes) => void (await canvas.scene.update(changes))", scene)
        gm.click("damage", targets=[troll], options={"amount": 1})
        alice.catch_up()
        seen = "Troll" in alice.page.inner_html("#chat")
        gm.run("async () => { for (const message of game.messages.contents) await message.delete(); }")
        return seen

    assert is_seen(wallAt=300)  # the scene does not use tokens' vision
    assert not is_seen(tokenVision=True)
    assert is_seen(wallAt=530)
