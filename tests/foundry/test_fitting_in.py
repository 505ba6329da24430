"""The token HUD, keys, pictures, Dice So Nice, and the game system's own settings."""

from playwright.sync_api import expect

from tests.foundry import cast

HP = "system.hp.value"
# Its dice land when a test says so. Like the real module, it throws a new message's rolls unless told not to.
DICE_SO_NICE = """
globalThis.throws = [];
game.dice3d = { showForRoll: (roll, user) => new Promise((land) => throws.push({ roll, user, land })) };
Hooks.on("createChatMessage", ({ id, rolls, author }) => {
  const interception = { willTrigger3DRoll: true };
  Hooks.callAll("diceSoNiceMessageProcessed", id, interception);
  if (interception.willTrigger3DRoll) for (const roll of rolls) game.dice3d.showForRoll(roll, author);
});
"""
THROWS = "throws.map(({ roll, user }) => `${user.name} ${roll.formula}`)"


def test_the_hud_button_offers_what_a_user_may_do_with_that_token(open_world):
    evening = open_world()
    gm, alice = evening.begin("trollsmyth"), evening.join("alice")
    green, red = gm.place(cast.GREEN), gm.place(cast.RED)
    gm.choose(targeted=[red])  # left from an attack
    gm.hud(green).get_by_role("button", name="House rules for this token").click()
    gm.dialog.get_by_role("button", name="Status").click()
    expect(gm.cards.last).to_contain_text("Green Knight: 21/21 hp")

    alice.choose(targeted=[red])
    alice.hud(green).get_by_role("button").click()
    expect(alice.dialog).not_to_contain_text("Add wound")
    alice.dialog.get_by_role("button", name="Attack").click()
    expect(gm.cards.last).to_contain_text("Green Knight attacks Red Knight")


def test_keys_attack_and_open_the_menu(open_world):
    gm = open_world().begin("trollsmyth")
    green, red = gm.place(cast.GREEN), gm.place(cast.RED)
    gm.choose([green], [red])
    gm.page.keyboard.press("k")
    expect(gm.cards.last).to_contain_text("Green Knight attacks Red Knight")
    gm.page.keyboard.press("Shift+K")
    expect(gm.dialog).to_contain_text("Green Knight → Red Knight")
    gm.dialog.press("Escape")
    gm.page.keyboard.press("h")
    expect(gm.dialog.get_by_role("button", name="Heal")).to_be_visible()


def test_each_of_our_statuses_has_a_picture_of_its_own(open_world):
    alice = open_world("dnd5e").join("alice")
    script = """() => {
      const ours = Object.values(CONFIG.statusEffects).filter(({ id }) => id.startsWith("trollbridge"));
      return Promise.all(ours.map(async ({ img }) => {
        await Object.assign(new Image(), { src: img }).decode();
        return (await fetch(img)).text();
      }));
    }"""
    assert len(set(alice.run(script))) == 5


def test_a_players_dice_are_theirs_and_land_before_anything_changes(open_world):
    evening = open_world()
    evening.world.scripts.append(DICE_SO_NICE)
    gm, alice = evening.begin("trollsmyth"), evening.join("alice")
    green, red = gm.place(cast.GREEN), gm.place(cast.RED)
    evening.faces = [19, 4]
    alice.choose([green], [red])
    alice.open_macro("Attack")
    for thrown in (["alice 1d20"], ["alice 1d20", "alice 1d6"]):
        for seat in (gm, alice):
            seat.until("(count) => throws.length >= count", len(thrown))
            assert seat.run(THROWS) == thrown
        assert (evening.stored(red, HP), gm.cards.count()) == (28, 0)
        alice.run("throws.at(-1).land()")
        if len(thrown) == 1:
            gm.run("throws.at(-1).land()")
    gm.run_timeouts()  # the GM's tab is out of sight, so its dice never land
    expect(alice.cards).to_have_count(1)
    assert (evening.stored(red, HP), len(alice.run(THROWS))) == (24, 2)


def test_set_up_offers_oses_initiative_once(open_world):
    gm = open_world().begin("trollsmyth")
    settings = "['initiative', 'rerollInitiative'].map((name) => game.settings.get('ose', name))"
    assert gm.run(settings) == ["individual", "keep"]
    gm.open_macro("Set up")
    gm.dialog.get_by_role("button", name="Change rule set").click()
    expect(gm.dialog.locator("[name=ruleset]")).to_be_visible()
    assert gm.dialog.locator("[name=tb-system]").count() == 0


def test_the_offer_can_be_turned_down(open_world):
    evening = open_world()
    gm = evening.join("gm")
    gm.submit(code=evening.bridge.pairing.code)
    gm.submit(**{"ruleset": "trollsmyth", "tb-system": False})
    expect(gm.page.locator("#hotbar")).to_contain_text("Attack")
    assert gm.run("game.settings.get('ose', 'initiative')") == "group"
