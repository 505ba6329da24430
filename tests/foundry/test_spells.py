"""Spells and the dungeon turn in Chromium. A spell is spent where each game system keeps it."""

from playwright.sync_api import expect

from tests.house_rules import library_with

from . import cast
from .evening import API

ZAP = '[spells.zap]\nlevels = { magic-user = 1 }\ntargets = "one"\ndo = { damage = 3 }'


def castings(gm, address):
    spells = "fromUuidSync(uuid).items.filter((item) => item.type === 'spell')"
    return gm.page.evaluate(f"(uuid) => {spells}.map((item) => item.system.cast)", address)


def test_ose_counts_down_the_memorised_spell(open_world):
    gm = open_world("ose").begin("bx")
    spells = [("Magic Missile", 1, 1), ("MU1.11 Sleep", 1, 1), ("Shield", 1, 0), ("Knock", 2, 1)]
    items = [cast.item(name, "spell", lvl=level, cast=n, memorized=n) for name, level, n in spells]
    mage = gm.place(cast.ose_fighter("Mira", 9, *items))
    orc = gm.place(cast.ose_monster("Orc", 8))

    gm.click("cast", mage, [orc], options={"spell": "sleep"})
    assert castings(gm, mage) == [1, 0, 0, 1]
    gm.click("undo")
    assert castings(gm, mage) == [1, 1, 0, 1]

    gm.click("cast", mage, options={"spell": "shield"})  # refused, as it is not memorised
    gm.click("cast", mage)
    gm.press("Knock (level 2)")
    gm.settle()
    assert (castings(gm, mage), gm.wounds(mage)) == ([1, 1, 0, 0], [])
    gm.click("rest", targets=[mage])
    assert castings(gm, mage) == [1, 1, 0, 1]


def test_swords_and_wizardry_takes_it_out_of_its_slot(open_world):
    gm = open_world("swords-wizardry").begin("swords-wizardry")
    mage = gm.place(cast.SW_FIGHTER | {"items": [cast.item("Shield", "spell")]})
    id = gm.page.evaluate("(uuid) => fromUuidSync(uuid).items.find(() => true).id", mage)
    path = "system.spellSlots.1.memorized"
    gm.edit(mage, {path: [id, id]})
    for left in ([id], []):
        gm.click("cast", mage, options={"spell": "shield"})
        assert gm.value(mage, path) == left
    gm.click("rest", targets=[mage])
    assert gm.value(mage, path) == [id, id]


def test_basic_fantasy_counts_down_the_prepared_spell(open_world):
    gm = open_world("basicfantasyrpg").begin("basic-fantasy")
    shield = cast.item("Shield", "spell", **cast.values(prepared=1))
    mage = gm.place({"name": "Mira", "type": "character", "items": [shield]})
    prepared = "(uuid) => fromUuidSync(uuid).items.find(() => true).system.prepared.value"
    gm.click("cast", mage, options={"spell": "shield"})
    assert gm.run(prepared, mage) == 0
    gm.click("rest", targets=[mage])
    assert gm.run(prepared, mage) == 1


def test_dnd5e_spends_the_slot_from_the_dialog(open_world):
    gm = open_world("dnd5e").begin("trollsmyth-5e")
    akra = gm.place(cast.DND_CLERIC)
    gm.choose([akra])
    gm.use("Cast", spell="cure-wounds")
    assert gm.value(akra, "system.spells.spell1.value") == 2


def test_a_gms_new_spell_is_there_at_the_next_click(open_world, tmp_path):
    library = library_with("", tmp_path)
    gm = open_world(library=library).begin("mine")
    mage = gm.place(cast.ose_fighter("Mira", 9, cast.item("Zap", "spell", cast=1, memorized=1)))
    orc = gm.place(cast.ose_monster("Orc", 8))
    library_with(ZAP, tmp_path)
    library.reload()
    gm.click("cast", mage, [orc], options={"spell": "zap"})
    gm.until_value(orc, "system.hp.value", 5)
    gm.until("game.settings.get('trollbridge', 'catalogue').includes('Zap')")  # fetched as the click ends
    gm.choose([mage], [orc])
    gm.open_macro("Cast")
    expect(gm.dialog.locator('[name="spell"]')).to_contain_text("Zap")


def test_the_dungeon_turn_is_one_click(open_world):
    gm = open_world().begin("bx")
    knight = gm.place(cast.GREEN)
    gm.click("light-source", knight)
    gm.choose()
    for _ in range(5):
        gm.run(f"{API}.click('dungeon-turn', {{ again: true }})")
    expect(gm.cards.last).to_contain_text("Green Knight: Torch will end within a turn.")


def test_cast_lists_what_the_caster_can_cast_for_the_gm_and_its_player(open_world):
    evening = open_world("ose")
    gm, alice = evening.begin("bx"), evening.join("alice")
    items = [
        cast.item(name, "spell", lvl=1, cast=n, memorized=1) for name, n in [("Shield", 1), ("Sleep", 0)]
    ]
    mage = gm.place(cast.ose_fighter("Mira", 9, *items) | {"ownership": cast.owned_by("alice")})
    for seat in (gm, alice):
        seat.choose([mage])
        seat.open_macro("Cast")
        expect(seat.dialog.locator('[name="spell"] option')).to_have_text(["", "Shield (level 1)"])
        expect(seat.dialog.locator('[name="spell"]')).to_have_value("")
    alice.submit(spell="shield")
    expect(gm.cards.last).to_contain_text("Mira: Shield spell")


def test_the_farthest_target_must_be_in_range(open_world):
    gm = open_world().begin("bx")
    mage, near, far = (
        gm.place(cast.worldbuilding(name, 9), x=x) for name, x in {"A": 0, "B": 100, "C": 4000}.items()
    )
    gm.click("cast", mage, [near, far], options={"spell": "magic-missile", "force": True})
    expect(gm.cards.last).to_contain_text("C is 200 ft off")
