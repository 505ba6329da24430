"""Boxes that hold two numbers."""

import pytest

from tests.game import refusal
from tests.vtt.test_sheets import bare, game_with

FIELDS = 'fields = { hp = "HP", ac = "AC" }'
DESCENDING, ASCENDING = "trollsmyth", "trollsmyth-scifi"


@pytest.mark.parametrize(
    ("typed", "healed"),
    [
        ("12/20", "20/20"),
        (" 12 / 20 ", "20 / 20"),
        ("12 of 20 hp", "20 of 20 hp"),
        ("12\\20", "20\\20"),
        ("1,195/1,200", "1200/1,200"),
        ("12/20 (3d8+6)", "20/20 (3d8+6)"),
    ],
)
def test_healing_goes_up_to_the_maximum_in_the_same_box(typed, healed):
    game = game_with(FIELDS)
    thing = bare(game, HP=typed)
    game.click("heal", thing, options={"amount": 15})
    assert game.table.sheets[thing].values["HP"] == healed


def test_a_new_maximum_is_written_into_the_box_and_undone():
    game = game_with(FIELDS)
    thing = bare(game, HP="12/20")
    game.click("set-up", thing, options={"hp": 9, "max_hp": 24})
    assert game.table.sheets[thing].values["HP"] == "9/24"
    game.click("undo")
    assert game.table.sheets[thing].values["HP"] == "12/20"


def test_the_maximum_follows_the_box_and_outlasts_a_plain_number():
    game = game_with(FIELDS)
    thing = bare(game, HP="12/20")
    game.damage(1, thing)
    game.edit(thing, HP="11/30")
    assert game.token(thing).max_hp == 30
    game.damage(1, thing)
    game.edit(thing, HP="4")
    assert game.token(thing).max_hp == 30


@pytest.mark.parametrize(("own_box", "most"), [("", 20), ("25", 25)])
def test_a_maximum_with_a_box_of_its_own_comes_from_there(own_box, most):
    game = game_with('fields = { hp = "HP", max_hp = "Max" }')
    assert game.token(bare(game, HP="12/20", Max=own_box)).max_hp == most


@pytest.mark.parametrize("typed", ["12 (20)", "12/20/5", "12/20 (+5)", "12/lots", "12/3d8", "12 20", "12/-3"])
def test_hit_points_with_a_number_that_could_mean_anything_are_refused(typed):
    game = game_with(FIELDS)
    assert refusal(game.damage(1, bare(game, HP=typed))).startswith("Thing's HP cannot be read: it must")


@pytest.mark.parametrize(
    ("typed", "descending", "ascending"),
    [
        ("14 [5]", 5, 14),
        ("5 [14]", 5, 14),
        ("5[14] (chain)", 5, 14),
        ("14 (5)", 5, 14),
        ("5/14", 5, 14),
        ("9 [10]", 9, 10),
        ("−2 [21]", -2, 21),
        ("21 [-2]", -2, 21),
        ("5 [15]", 5, 15),
        ("5 (4 with shield)", 5, 5),
        ("16 (14)", 16, 16),
    ],
)
def test_an_ac_given_both_ways_is_read_the_rule_sets_way(typed, descending, ascending):
    games = [game_with(FIELDS, ruleset=ruleset) for ruleset in (DESCENDING, ASCENDING)]
    assert [game.token(bare(game, AC=typed)).ac for game in games] == [descending, ascending]


@pytest.mark.parametrize(
    ("typed", "ac", "written"),
    [
        ("14 [5]", 6, "13 [6]"),
        ("5 (14) chain", -1, "-1 (20) chain"),
        ("5 [15]", 6, "6 [14]"),
        ("9 [10]", 10, 10),
    ],
)
def test_both_ways_are_written(typed, ac, written):
    game = game_with(FIELDS)
    thing = bare(game, AC=typed)
    game.click("set-up", thing, options={"ac": ac})
    assert (game.table.sheets[thing].values["AC"], game.token(thing).ac) == (written, ac)


@pytest.mark.parametrize("typed", ["12 [7]", "10 [9]", "14 [8]"])
def test_an_ac_that_could_run_either_way_is_refused(typed):
    game = game_with(FIELDS)
    assert refusal(game.damage(1, bare(game, HP=5, AC=typed))).startswith(
        "Thing's AC cannot be read: it must"
    )


@pytest.mark.parametrize("way", ["descending", "ascending"])
def test_it_is_the_same_ac_whichever_way_the_profile_runs(way):
    game = game_with(f'ac = "{way}"\n{FIELDS}')
    assert game.token(bare(game, AC="14 [5]")).ac == 5
