"""A spell is spent where each game system keeps it."""

from . import cast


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
