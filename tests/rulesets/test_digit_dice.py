import pytest

from trollbridge.dice import parse


@pytest.mark.parametrize(
    ("dice", "rows", "ends"),
    [
        ('"d66"', ["1-33", "34-66"], (1, 66)),
        ('{ roll = "1D66+1" }', ["30 or less", "31+"], (2, 67)),
        ('"d66"', ["11-36", "41-66"], (11, 66)),
        ('"d66"', ["11-40", "41-66"], (11, 66)),
        ('"d66"', ["16 or less", "21-66"], (11, 66)),
    ],
)
def test_a_d66_is_digits_unless_the_rows_are_those_of_a_66_sided_die(folder, dice, rows, ends):
    listed = "\n".join(f'"{numbers}" = "Something"' for numbers in rows)
    rules = folder.rules(f"[tables.finds]\ndice = {dice}\n[tables.finds.rows]\n{listed}")
    rolled = parse(rules.tables["finds"].dice.roll)
    assert (rolled.low, rolled.high) == ends
