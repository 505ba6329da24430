"""Monsters from the bestiary and from pasted text."""

BLOCK = """Bog Lurker
Armour Class: 6 [13]
Hit Dice: 2* (9hp)
Attacks: 2 × claw (1d3 + paralysis), 1 × bite (1d6)
Movement: 90' (30')
Morale: 9
It hisses: "a=b; c & {d} [r: 1d6] 100% +1"
"""


def test_a_token_named_after_a_monster_is_ready_with_no_box_filled_in(gm):
    goblins = [gm.add_token(f"Goblin {number}") for number in (7, 8)]
    gm.press("Set up token", *goblins)
    assert all(gm.hp(goblin) > 0 and gm.look_at(goblin).properties["AC"] == "6" for goblin in goblins)


def test_a_pasted_block_arrives_whole_and_gives_its_routine_a_button(gm, host, knight):
    lurker = gm.add_token("Thing")
    gm.press("Paste a monster", lurker)
    gm.do("paste", BLOCK)
    assert host.clicks()[-1]["options"]["statblock"].strip() == f"t:{BLOCK}".strip()
    assert (gm.hp(lurker), gm.look_at(lurker).properties["AC"]) == (9, "6")
    (routine,) = gm.json(f'getMacros("json", "{lurker}")')
    assert gm.press(routine, lurker, Dice="attack 2 2 2").count("Miss") == 3
