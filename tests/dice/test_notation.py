from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trollbridge.dice import DiceError, parse, read_faces, seeded_draw, system_draw
from trollbridge.errors import Refusal


def rolled(text, *faces):
    remaining = iter(faces)
    return parse(text).roll(lambda count, sides: [next(remaining) for _ in range(count)])


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("1D6", "1d6"),
        ("d4", "1d4"),
        ("d%", "1d100"),
        ("2d6kh", "2d6kh1"),
        ("2d20KL", "2d20kl1"),
        ("4d6k3", "4d6kh3"),
        ("4d6dl1", "4d6kh3"),
        ("4d6d1", "4d6kh3"),
        ("3d6dh", "3d6kl2"),
        ("1d20 x 10", "1d20*10"),
        ("1d20×10", "1d20*10"),
        (" 2d4 + 9 ", "2d4+9"),
        ("1d8 − 1", "1d8-1"),
        ("1d8 + -1", "1d8-1"),
        ("3 + 1d6 - 1", "1d6+2"),
        ("(1d6+1)*2", "(1d6+1)*2"),
        ("(2+3)*4", "20"),
        ("0d6+1", "1"),
    ],
)
def test_spellings(typed, standard):
    assert str(parse(typed)) == standard


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d4+1", [4, 3], 8),
        ("4d6kh3", [2, 6, 1, 5], 13),
        ("2d20kl1+5", [17, 4], 9),
        ("1d6-1d4", [2, 4], -2),
        ("1d4*1d6+1", [3, 5], 16),
        ("10-(1d6+1d4)", [2, 3], 5),
    ],
)
def test_totals_keep_every_face_in_order(text, faces, total):
    roll = rolled(text, *faces)
    assert (roll.total, roll.faces) == (total, faces)


def test_dropped_dice_are_flagged():
    [pool] = rolled("4d6kh3", 3, 1, 1, 6).pools()
    assert pool.counted == [True, True, False, True]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "ends where"),
        ("1d2 0", "needs +, - or x"),
        ("1d0", "sides"),
        ("2d6kh3", "keeps 3 of 2"),
        ("(1d6", "not closed"),
        ("1d6 fire", '"fire" is not dice'),
        ("1001d6", "more than 1,000 dice"),
        ("99999*99999*99999", "could come to more"),
        ("(" * 300, "longer than 200"),
    ],
)
def test_bad_dice_name_the_cause(text, cause):
    with pytest.raises(DiceError) as error:
        parse(text)
    assert cause in str(error.value)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [*"0126+-*x()d% ", "1d6", "2d4", "kh", "kl", "dl", "!", "r", "[a]", "d66", "٣", "\n"]
        ),
        max_size=12,
    ).map("".join)
)
def test_any_text_is_rolled_within_its_bounds_or_refused(text):
    try:
        expression = parse(text)
    except DiceError:
        return
    assert expression.low <= expression.roll(seeded_draw(1)).total <= expression.high
    assert parse(str(expression)) == expression


@pytest.mark.parametrize("sides", [1, 2, 6, 8, 20])
def test_dice_are_fair(sides):
    counts = Counter(seeded_draw(3)(2000 * sides, sides))
    assert sorted(counts) == list(range(1, sides + 1))
    assert all(1850 < count < 2150 for count in counts.values())


def test_live_dice_show_every_face():
    assert set(system_draw(500, 4)) == {1, 2, 3, 4}


def test_typed_in_dice():
    assert read_faces("Attack: 17, damage 3 4") == {"attack": [17], "damage": [3, 4]}
    with pytest.raises(Refusal, match="Name each roll"):
        read_faces("17")
