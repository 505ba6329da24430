import json

import pytest
from click.testing import CliRunner

from tests.odds.cast import EXAMPLES
from trollbridge.cli import main

PLAIN, KNIGHTS = (str(EXAMPLES / "scenarios" / f"{name}.toml") for name in ("plain-duel", "red-vs-green"))


@pytest.fixture
def run(tmp_path):
    def run(command, *arguments):
        folder = [] if command == "roll" else ["--data", str(tmp_path)]
        return CliRunner().invoke(main, ["odds", command, *arguments, *folder])

    return run


def test_a_duel_as_json(run):
    found = json.loads(run("duel", PLAIN, "green", "red", "--json").stdout)
    assert found["method"] == "exact"
    assert found["wins"] == pytest.approx({"green": 0.10532467417673765, "red": 0.8946753258232624})


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["roll", "2d6", "+", "1"], ["2d6+1: 8 on average", "16.7%", "━"]),
        (["roll", "-1d4"], ["-2.5 on average"]),
        (["roll", "100d6"], ["100 to "]),
        (["table", "trollsmyth", "trollsmyth-5e", "--helmet"], ["in a helmet", "58.3%", "33.8%"]),
        (["table", "bastards-blade"], ["min", "normal", "max"]),
        (["table", "broken-bone"], ["Left arm."]),
        (["table", "trollsmyth", "--token", KNIGHTS, "red", "--no-helmet"], ["Red Knight", "27.8%"]),
        (["duel", PLAIN, "green", "red"], ["10.5%", "9.6 rounds", "exact"]),
        (["duel", PLAIN, "green", "red", "--samples", "500"], ["Sampled 500 times", "95%"]),
    ],
)
def test_charts(run, arguments, shown):
    result = run(*arguments)
    assert result.exit_code == 0, result.output
    assert [words for words in shown if words not in result.output] == []


def test_a_fight_states_its_policy_and_keeps_names_as_text(run, tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(
        """ruleset = "trollsmyth"
        [tokens]
        hero = { name = "[bold]Al[/] :dog:", role = "henchman", level = 1, hp = 5, ac = 5, weapon = "sword" }
        orc = { hd = 1, ac = 6, damage = "1d6" }
        """,
        "utf-8",
    )
    output = " ".join(run("fight", str(path), "--samples", "200", "--targeting", "weakest").output.split())
    assert "[bold]Al[/] :dog:" in output
    assert "fewest hit points" in output


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["duel", PLAIN, "green", "reed"], 'Did you mean "red"?'),
        (["duel", PLAIN, "red", "red"], "two different tokens"),
        (["fight", KNIGHTS], "same side"),
        (["table", "trollsmyth:broken"], "broken-bone"),
        (["table", "trollsmith"], "trollsmyth"),
        (["table", "trollsmyth", "--column", "max"], "has no columns"),
        (["table", "bastards-blade", "--column", "most"], "min, normal, max"),
        (["roll", "2d"], "Write dice like"),
    ],
)
def test_bad_input_says_what_to_do(run, arguments, advice):
    result = run(*arguments)
    assert result.exit_code == 2
    assert advice in result.stderr
