"""Dice as modules, blogs and Foundry's sheets print them."""

import pytest

from trollbridge.dice import DiceError, die, parse, parse_foundry
from trollbridge.errors import Refusal
from trollbridge.rules.answers import LiveDice


def rolled(text, *faces):
    dice = LiveDice(None, {"damage": faces})
    roll = dice.roll("damage", parse(text))
    assert not dice.unused()
    return roll


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("2-8", "2d4"),
        ("1-10", "1d10"),
        ("3–18", "3d6"),
        ("2 - 5", "1d4+1"),
        ("3-10", "1d8+2"),
        ("3-12", "3d4"),
        ("3-9", "2d4+1"),
        ("2-4", "1d3+1"),
        ("2-6", "2d3"),
        ("1-2", "1d2"),
        ("0-3", "1d4-1"),
        ("2 to 12", "2d6"),
        ("2-7+1", "1d6+2"),
        ("1-6 + 1-4", "1d6+1d4"),
        ("2-5 x 10", "(1d4+1)*10"),
        ("(1-6)x10", "1d6*10"),
        ("12-3", "9"),
        ("1d6+1-4", "1d6-3"),
        ("2-12d4", "-12d4+2"),
        ("d66", "1d6*10+1d6"),
        ("1D666", "1d6*100+1d6*10+1d6"),
        ("d66+1", "1d6*10+1d6+1"),
        ("d066", "1d066"),
        ("1d6!", "1d6!"),
        ("2d10!>8+1", "2d10!>=9+1"),
        ("1d6!6", "1d6!"),
        ("2d6r", "2d6r1"),
        ("2d6ro<3", "2d6r<=2"),
        ("1d8rr1", "1d8rr1"),
        ("4d6 reroll 1s, drop the lowest", "4d6r1kh3"),
        ("4d6 drop lowest", "4d6kh3"),
        ("4d6-L", "4d6kh3"),
        ("2d8[Piercing] + 1d6 [toxic]", "2d8[piercing]+1d6[toxic]"),
        ("(1d6+2)[fire]", "1d6[fire]+2"),
        ("1d6+2[fire]", "1d6+2"),
        ("1d8 or by weapon", "1d8"),
        ("2-8 (or weapon)", "2d4"),
        ("3d6x10", "3d6*10"),
        ("1d6x6", "1d6*6"),
        ("1d6*(-3)", "1d6*(-3)"),
        ("(+2-8+1d6)*2", "(1d6-6)*2"),
    ],
)
def test_spellings_parse_back_to_the_same(typed, standard):
    assert str(parse(typed)) == standard
    assert parse(standard) == parse(typed)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2-15", "no dice roll from 2 to 15"),
        ("1-7", "no dice roll from 1 to 7"),
        ("1d1!", "every face"),
        ("1d6!5", "highest faces"),
        ("1d6r2", "lowest faces"),
        ("1d6rr<6", "half"),
        ("d66!", "digits"),
        ("by weapon", "not dice"),
        ("1d6[<b>]", "not dice"),
    ],
)
def test_what_cannot_be_rolled_is_refused_by_name(text, cause):
    with pytest.raises(DiceError, match=cause):
        parse(text)


@pytest.mark.parametrize(
    ("text", "faces", "total", "uncounted"),
    [
        ("d66", [3, 5], 35, []),
        ("2d6!+1d4", [6, 3, 6, 2, 4], 21, []),
        ("2d6r<3", [1, 5, 2], 7, [1]),
        ("1d6rr1", [1, 1, 4], 4, [1, 1]),
        ("2d6!kh1", [5, 6, 1], 7, [5]),
        ("1d6r1!", [1, 6, 1], 7, [1]),
    ],
)
def test_typed_in_faces_are_all_kept_and_shown(text, faces, total, uncounted):
    roll = rolled(text, *faces)
    shown = [pair for pool in roll.pools() for pair in zip(pool.faces, pool.counted, strict=True)]
    assert (roll.total, [face for face, _ in shown]) == (total, faces)
    assert [face for face, counts in shown if not counts] == uncounted


def test_loaded_dice_come_to_an_end():
    assert parse("1d6!").roll(lambda count, sides: [6] * count).total == parse("1d6!").high == 126
    assert parse("1d6rr1").roll(lambda count, sides: [1] * count).total == 2


@pytest.mark.parametrize(
    ("on_sheet", "standard"),
    [
        ("1d6x", "1d6!"),
        ("1d6x6 + 1", "1d6!+1"),
        ("2d10X>=9[toxic]", "2d10!>=9[toxic]"),
        ("2d6r<=2x", "2d6r<=2!"),
        ("3d6 * 10", "3d6*10"),
        ("3d6 x 10", "3d6*10"),
        ("2-8", "2d4"),
    ],
)
def test_on_a_foundry_sheet_x_explodes(on_sheet, standard):
    assert str(parse_foundry(on_sheet)) == standard


@pytest.mark.parametrize("on_sheet", ["3d6x10", "1d6xo", "4d6xkh3"])
def test_foundry_dice_that_would_roll_differently_here_are_refused(on_sheet):
    with pytest.raises(DiceError, match=on_sheet):
        parse_foundry(on_sheet)


def test_what_rules_do_to_dice():
    assert str(parse("2d6+1d1+1").exploding()) == "2d6!+1d1+1"
    assert str(parse("1d6![fire]+1").times(3)) == "3d6![fire]+3"
    assert str(parse("2d6kh1").times(2)) == "2d6kh1+2d6kh1"
    assert str(parse("1d6+1").times(0)) == "0"
    assert str(parse("2d6!kh1+1").doubled()) == "4d6!kh2+1"
    assert parse("2d6!+1").top == parse("2d6+1").top == 13
    assert (die(66).low, die(66).high) == (1, 66)
    with pytest.raises(Refusal, match="1,000 dice"):
        parse("10d6").times(101)
