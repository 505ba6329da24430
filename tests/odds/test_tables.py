import pytest

from tests.odds.cast import LIBRARY, house_rules
from trollbridge import odds
from trollbridge.errors import Refusal

TROLLSMYTH = LIBRARY.get("trollsmyth")


def in_36ths(chances):
    return pytest.approx([chance * 36 for chance in chances])


@pytest.mark.parametrize(("helmet", "outcomes"), [(False, [1, 5, 9, 11, 10]), (True, [1, 5, 9, 0, 21])])
def test_a_helmet_is_counted(helmet, outcomes):
    found = odds.table(TROLLSMYTH, "death-and-dismemberment", odds.typical_token(TROLLSMYTH, helmet=helmet))
    assert in_36ths(row["chance"] for row in found["rows"]) == [1, 2, 3, 9, 11, 4, 3, 2, 1]
    assert in_36ths(found["outcomes"].values()) == outcomes
    assert found["lasting_wound"] == pytest.approx(12 / 36)


@pytest.mark.parametrize(("level", "saves"), [(1, 7 / 20), (9, 15 / 20)])
def test_saves_are_counted(level, saves):
    rules = LIBRARY.get("bastards-blade")
    found = odds.table(
        rules, "hit-location", odds.typical_token(rules, level=level, helmet=True), column="max"
    )
    assert found["outcomes"]["maimed"] == pytest.approx(4 / 6 * (1 - saves))
    assert found["outcomes"]["dead"] == pytest.approx(1 / 6 * (1 - saves))


@pytest.mark.parametrize("ruleset", LIBRARY.ids())
def test_every_table_adds_up(ruleset):
    rules = LIBRARY.get(ruleset, ["reason"])
    for table_id in rules.tables:
        found = odds.table(rules, table_id)
        assert sum(row["chance"] for row in found["rows"]) == pytest.approx(1)
        assert sum(found["outcomes"].values()) == pytest.approx(1)


def test_a_gms_own_table_gets_its_odds(tmp_path):
    text = """
        [tables.trap]
        dice = { roll = "1d4", plus = { damage = 1 } }
        rows."3 or less" = { do = { chance = 1, in = 3, then = { inflict = "dead" } } }
        rows."4+" = { do = { inflict = "lost-eye" } }
    """
    found = odds.table(house_rules(tmp_path, text), "trap", damage=1)
    assert [found["outcomes"][each] for each in ("dead", "maimed")] == pytest.approx([1 / 6, 1 / 2])


def test_a_row_that_the_gm_picks_is_any_of_them(tmp_path):
    found = odds.table(house_rules(tmp_path, "[tables.severed-limb]\npick = true"), "severed-limb")
    assert [row["chance"] for row in found["rows"]] == [0.25] * 4


def test_a_table_that_is_too_large_to_solve_is_sampled(tmp_path):
    text = """
        [tables.wild]
        dice = "1d10000*1d10000"
        rows."25000000 or less" = "Low."
        rows."25000001+" = "High."
    """
    found = odds.table(house_rules(tmp_path, text), "wild")
    assert found["method"] == "sampled"
    assert found["rows"][0]["chance"] == pytest.approx(0.5966, abs=found["margin"])  # (1 + ln 4) / 4


def test_an_unknown_table_is_refused_with_a_suggestion():
    with pytest.raises(Refusal, match="broken-bone"):
        odds.table(TROLLSMYTH, "broken-bones")
