"""The samples are invented, and their expectations are model-labelled."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trollbridge.errors import Refusal
from trollbridge.statblocks import (
    MAX_CHARACTERS,
    Armour,
    Move,
    Save,
    account,
    find_stat_blocks,
    read_stat_blocks,
)

SAMPLES = Path(__file__).parent / "statblocks"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def one(text):
    [block] = read_stat_blocks(text)
    return block


def blows(block):
    return " or ".join(
        ", ".join(f"{each.count}x{each.damage}" for each in routine) for routine in block.routines
    )


def without_riders(monster, keys):
    routines = [
        [(each["name"], each["count"], each["damage"]) for each in routine] for routine in monster["routines"]
    ]
    return {key: monster[key] for key in keys} | {"routines": routines}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_layout_is_imported(folder, name):
    found = json.loads(folder.run("import", SAMPLES / name, "--json").stdout)["monsters"]
    for monster, expected in zip(found, EXPECTED[name], strict=True):
        assert without_riders(monster, expected) == without_riders(expected, expected)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: f"\x1b[1m{text}\x1b[0m",
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("\n", "  \n\n"),
        lambda text: "".join(f"> {line}\n" for line in text.splitlines()),
    ],
)
@pytest.mark.parametrize("name", EXPECTED)
def test_how_it_was_saved_makes_no_difference(name, saved):
    assert read_stat_blocks(saved(sample(name))) == read_stat_blocks(sample(name))


def test_a_file_of_every_layout_reads_as_each_does_alone():
    def facts(text):
        return [
            (block.name, block.armour, block.hd, block.hp, blows(block)) for block in read_stat_blocks(text)
        ]

    assert facts("\n\n".join(map(sample, EXPECTED))) == [
        each for name in EXPECTED for each in facts(sample(name))
    ]


@pytest.mark.parametrize(
    ("attacks", "routines"),
    [
        ("#AT 3, D 1-3/1-3/1-6", "2x1d3, 1x1d6"),
        ("#AT 3, D 1-4 (x2)/2-12", "2x1d4, 1x2d6"),
        ("#AT 2, D 1-8 each", "2x1d8"),
        ("#AT 1, D 1-6 or 2-8", "1x1d6 or 1x2d4"),
        ("#AT 8 tentacles, D paralysis", "8xNone"),
        ("#AT 2 claws/1 bite or 1 breath, D 1d4/1d4/2d8 or 6d6", "2x1d4, 1x2d8 or 1x6d6"),
        (
            "#At 2 claws, 1 bite or breath, 1 tail, Dam 1d6 claw, 2d10 bite, 1d8 tail",
            "2x1d6, 1x2d10, 1x1d8 or 2x1d6, 1xNone, 1x1d8",
        ),
        ("#At 2 claws, 1 stinger, Dam 1d10 claw, 1d6 + poison sting", "2x1d10, 1x1d6"),
        ("#At 2 claws, 1 bite + 1 hug, Dam 1d8 claw, 1d6 bite, 2d8 hug", "2x1d8, 1x1d6"),
        ("Att [2 × claw (1d6 + 1), 1 × bite (3d10)] or breath", "2x1d6+1, 1x3d10 or 1xNone"),
        ("Att 1 × talons or beak (1d2)", "1x1d2"),
        ("Att 1 × bite (1hp + poison)", "1x1"),
        ("Att 1 × touch (paralysis for 2d4 turns)", "1xNone"),
        ("Atk 3 (1d8/1d8/3d10)", "2x1d8, 1x3d10"),
        ("Atk 2d4 or by weapon", "1x2d4"),
        ("Atk claw +2 melee (1d4) or bite +1 melee (1d6); Act 2d20", "2x1d4 or 2x1d6"),
    ],
)
def test_routines(attacks, routines):
    assert blows(one(f"Beast: AC 5, HD 3, {attacks}, ML 8")) == routines


@pytest.mark.parametrize(
    ("multiattack", "routines"),
    [
        ("makes two melee attacks.", "2x1d4 or 2x1d6 or 1x1d8"),
        ("makes two attacks: one with its claws and one with its stinger.", "1x1d4, 1x1d6 or 1x1d8"),
        ("makes two Claw attacks or three Sling attacks.", "2x1d4 or 3x1d8 or 1x1d6"),
        ("makes two attacks, using Claw or Sling in any combination.", "2x1d4 or 2x1d8 or 1x1d6"),
        ("makes as many attacks as it has heads.", "1x1d4 or 1x1d6 or 1x1d8"),
    ],
)
def test_multiattack(multiattack, routines):
    block = one(
        "Beast\nArmor Class 8\nHit Points 9 (2d8)\nSpeed 30 ft.\n"
        "Damage Transfer. It shares its pain.\nActions\n"
        f"Multiattack. The beast {multiattack}\n"
        "Claw. Melee Weapon Attack: +3 to hit. Hit: 2 (1d4) slashing damage.\n"
        "Tail Stinger. Melee Weapon Attack: +3 to hit. Hit: 3 (1d6) piercing damage.\n"
        "Sling. Ranged Weapon Attack: +3 to hit. Hit: 4 (1d8) bludgeoning damage."
    )
    assert (blows(block), block.armour.ascending) == (routines, 8)
    assert bool(block.notes) == ("heads" in multiattack)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("AC 5, HD 3, #AT 1, D 2-15", '"2-15"'),
        ("AC 5, HD 3, #AT 3, D 1-4/1-6", "does not match"),
        ("AC 5, HD 3 to 7, #AT 1, D 1-6", '"3 to 7"'),
        ("AC 5, HD 4-6, #AT 1, D 1-6", '"4-6"'),
        ("AC 7 or 5, HD 1, #AT 1, D 1-6", '"7 or 5"'),
        ("AC 5, HD 3, #AT 1-4, D 1-6", "varies"),
        ("AC: varies, HD 3, #AT 1, D 1-6", '"varies"'),
        ("AC 14, HD 3, #AT 1, D 1-6", "unarmoured"),
        ("AC 5, HD 3, MV 90'", "No attacks"),
    ],
)
def test_what_is_not_certain_is_noted(text, note):
    assert note in " ".join(one(f"Beast: {text}").notes)


@pytest.mark.parametrize(
    ("name", "armour", "move"),
    [
        ("bx-block.txt", Armour(5, None, 9), Move(120, "turn", 40)),
        ("adnd-module-line.txt", Armour(6, None, 10), Move(9, "inches", 30)),
        ("basic-fantasy-full.txt", Armour(None, 18, 11), Move(30, "round", 30)),
        ("lotfp.txt", Armour(None, 14, 12), Move(120, "turn", 40)),
        ("shadowdark.txt", Armour(None, 15, 10), Move("near", "words", 30)),
    ],
)
def test_armour_and_movement_keep_the_scale_of_their_game(name, armour, move):
    block = one(sample(name))
    assert (block.armour, block.move) == (armour, move)


@pytest.mark.parametrize(
    ("text", "only_by"),
    [
        ("AC 15 (s), HD 3, #At 1, Dam 1d6", "silver"),
        ("AC 15 (m), HD 3, #At 1, Dam 1d6", "magic"),
        ("AC 5; HD 3; #AT 1; D 1-6; SD +1 or better weapon to hit", "magic"),
        ("AC 5; HD 3; #AT 1; D 1-6; SD silver or magic weapons to hit", "silver"),
        (
            "AC 5, HD 3, Att 1 × touch (1d6)\n▶ Mundane immunity: Can only be harmed by magical attacks.",
            "magic",
        ),
        ("AC 5, HD 3, #AT 1, D 1-6\n\nIts master can only be harmed by silver.", None),
    ],
)
def test_what_alone_harms_it(text, only_by):
    assert one(f"Shade: {text}").harmed_only_by == only_by


@pytest.mark.parametrize(
    "text",
    [
        "3 Rats: AC 13, HD 1, #At 1, Dam 1d6\nHP 4 ☐☐☐☐ HP 7 ☐☐☐☐☐ ☐☐\nHP 2 ☐☐",
        "Rats (3) (AC 8, HD 1, #AT 1, DG 1d6) hp 4, 7, 2",
        "Rat\nArmour Class 7 [12] Hit Dice 1 Hit Points 4, 7, 2 Attacks 1 × bite (1d6) Morale 6",
    ],
)
def test_hit_points_wherever_they_stand(text):
    assert (one(text).name, one(text).hp) == ("Rat", (4, 7, 2))


def test_powers():
    crawler, drover = one(sample("5e-srd51-markdown.txt")), one(sample("5e-srd52-markdown.txt"))
    assert crawler.routines[0][0].save == Save("con", 12)
    assert "paralyzed" in crawler.routines[0][0].rider
    assert crawler.resistant == (
        "bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered",
    )
    assert (crawler.scores["str"], drover.scores["cha"], drover.tags) == (16, 7, ("elemental",))
    assert drover.immune == ("fire", "poison", "exhaustion", "poisoned")
    assert (drover.routines[0][0].damage_type, drover.routines[0][0].extra_damage) == (
        "piercing",
        {"fire": "1d6"},
    )
    bones = one(
        "Bones: AC 7, HD 1, Att 1 × claw (1d6 + disease), Save F1\n▶ Undead: Immune to sleep and charm."
    )
    assert (bones.tags, bones.immune, bones.save_as) == (("undead",), ("sleep", "charm"), "fighter 1")
    assert (bones.routines[0][0].rider, bones.specials[0].text) == ("disease", "Immune to sleep and charm.")


def test_import_gives_an_account(folder):
    shown = folder.run("import", SAMPLES / "bx-block.txt").stdout
    assert shown.startswith("Scree Stalker\n  AC 5 descending; hit dice 3+1; move 40 ft a round")
    assert "Attacks: 2 × claw (1d3), 1 × bite (2d4)" in shown


def test_a_table_of_wandering_monsters_is_a_table(folder):
    table = "Wanderers (1d2)\n1. Rats (AC 9, HD 1, #AT 1, D 1-3)\n2. Bats (AC 6, HD 2, #AT 1, D 1-4)"
    assert len(json.loads(folder.run("import", "-", "--json", input=table).stdout)["rows"]) == 2
    assert (
        len(
            json.loads(folder.run("import", "-", "--json", "--as", "monsters", input=table).stdout)[
                "monsters"
            ]
        )
        == 2
    )
    assert folder.run("import", "-", input=table.replace("1d2", "1d4")).exit_code == 2


def test_refusals():
    with pytest.raises(Refusal, match="No stat block"):
        read_stat_blocks("Armour is heavy.\nHit dice are rolled.\nDamage hurts.")
    with pytest.raises(Refusal, match="1,000,000 characters"):
        read_stat_blocks("x" * (MAX_CHARACTERS + 1))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.sampled_from(sorted(EXPECTED)),
    st.integers(0, 500),
    st.integers(0, 30),
    st.text("0129d()[],;:/ \t\n+-×", max_size=4),
)
def test_damaged_text_is_read_or_passed_over(name, start, length, put):
    text = sample(name)
    start %= len(text)
    for block in find_stat_blocks(text[:start] + put + text[start + length :]):
        assert account(block)
        assert block.routines or block.notes or "None" in text or "0" in put or "-" in put
