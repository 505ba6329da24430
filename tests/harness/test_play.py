import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from trollbridge.cli import main

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "scenarios").rglob("*.toml"))
OTHERS = sorted((Path(__file__).parent / "scenarios").rglob("*.toml"))
ROUTES = ["core", "foundry", "maptool"]

DUEL = """
ruleset = "trollsmyth"
[tokens]
knight = { role = "pc", class = "fighter", level = 1, hp = 8, weapon = "Battle Axe" }
orc = { hd = 1, hp = 9, ac = 6 }
[[steps]]
action = "attack"
actor = "knight"
targets = ["orc"]
dice = { attack = [15], damage = [2, 3] }
expect.orc = { hp = 4, lacks = ["dead"] }
"""


def play(*arguments):
    return CliRunner().invoke(main, ["play", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def duel(tmp_path):
    def written(old="", new="", more=""):
        assert old in DUEL
        path = tmp_path / "duel.toml"
        path.write_text(DUEL.replace(old, new) + more, "utf-8")
        return path

    return written


@pytest.mark.parametrize("via", ROUTES)
@pytest.mark.parametrize("path", EXAMPLES + OTHERS, ids=lambda path: path.stem)
def test_every_example_holds_by_every_route(path, via):
    run = play(path, "--via", via, "--seed", 1)
    assert run.exit_code == 0, run.output


@pytest.mark.parametrize("seed", range(2, 12))
def test_and_on_other_seeds(seed):
    assert play(*EXAMPLES, "--seed", seed).output.endswith(
        f"{len(EXAMPLES)} of {len(EXAMPLES)} scenarios held.\n"
    )


def test_the_account_is_blow_by_blow(duel):
    output = play(duel()).output
    assert "1. knight attacks orc" in output
    assert "Damage: 2d4 [2, 3] = 5" in output


@pytest.mark.parametrize("via", ROUTES)
def test_a_failure_names_file_step_token_and_both_values(duel, via):
    path = duel("hp = 4", "hp = 5")
    run = play(path, "--via", via)
    assert run.exit_code == 1
    assert f"{path}: step 1: orc, hp: expected 5, got 4" in run.output


@pytest.mark.parametrize(
    ("old", "new", "more", "failure"),
    [
        ("[2, 3]", "[2, 3, 1]", "", "damage dice: expected [2, 3, 1], got [2, 3]"),
        ("", "", 'not_rolled = ["damage"]', "expected no roll"),
        ("", "", "answers = { splinter = true }", "question splinter: expected it to be asked"),
        ("", "", "refused = true", "expected a refusal"),
        ("[15]", "[21]", "", "cannot show 21"),
        ('lacks = ["dead"]', 'has = ["dead"]', "", "expected dead, got no conditions"),
    ],
)
def test_other_ways_to_fail(duel, old, new, more, failure):
    run = play(duel(old, new, more))
    assert (run.exit_code, failure in run.output) == (1, True), run.output


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("ruleset =", "rulset =", "ruleset"),
        ('"trollsmyth"', '"trolsmyth"', "trollsmyth"),
        ("level =", "levl =", "level"),
        ("Battle Axe", "battleaks", "battle-axe"),
        ("targets =", "target =", "targets"),
        ('["orc"]', '["ork"]', "orc"),
        ('"attack"', '"atack"', "attack"),
        ("damage = [", "damge = [", "damage"),
        ("hp = 4", "hpp = 4", "hp"),
        ('["dead"]', '["ded"]', "dead"),
        ("dice =", "options = { chrge = true }\ndice =", "charge"),
        ("dice =", "answers = { splintr = true }\ndice =", "splinter"),
        ("hd = 1", 'like = "knigt"', "knight"),
    ],
)
def test_an_unknown_name_suggests_the_nearest(duel, old, new, advice):
    run = play(duel(old, new))
    assert run.exit_code == 2
    assert f'Did you mean "{advice}"?' in run.stderr
    assert "duel.toml" in run.stderr


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hp = 9", 'hp = "lots"', "tokens.orc.hp"),
        ("hd = 1", 'like = "orc"', "circle"),
        ("[tokens]", "[tokens", "line 3"),
    ],
)
def test_other_bad_files(duel, old, new, cause):
    run = play(duel(old, new))
    assert (run.exit_code, cause in run.stderr) == (2, True), run.stderr


def test_a_missing_file_or_route_is_bad_input(duel, tmp_path):
    assert play(tmp_path / "none.toml").exit_code == 2
    assert play(duel(), "--via", "roll20").exit_code == 2


def test_a_file_as_notepad_saves_it(duel):
    path = duel()
    path.write_bytes(DUEL.replace("\n", "\r\n").encode("utf-8-sig"))
    assert play(path).exit_code == 0


@pytest.mark.parametrize("via", ROUTES)
def test_undo_passes_over_a_look_and_takes_back_later_ticks(duel, via):
    steps = """
[[steps]]
action = "damage"
targets = ["knight"]
options = { amount = 8 }
dice = { table = [3, 4], duration = [2, 2] }
[[steps]]
action = "end-turn"
actor = "knight"
[[steps]]
action = "status"
[[steps]]
action = "undo"
expect.knight = { hp = 8, conditions = [] }
expect.orc = { hp = 4 }
[[steps]]
action = "undo"
expect.orc = { hp = 9 }
[[steps]]
action = "undo"
refused = true
"""
    run = play(duel(more=steps), "--via", via)
    assert run.exit_code == 0, run.output


def test_json(duel):
    [scenario] = json.loads(play(duel("hp = 4", "hp = 5"), "--json").output)["scenarios"]
    [failure] = scenario["steps"][0]["failures"]
    assert (scenario["passed"], failure["token"], failure["expected"], failure["actual"]) == (
        False,
        "orc",
        5,
        4,
    )


def test_output_survives_a_pipe_on_windows(duel):
    command = [sys.executable, "-m", "trollbridge", "play", duel()]
    run = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True
    )
    assert "9 → 4 hp" in run.stdout.decode()
