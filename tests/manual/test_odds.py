"""The examples of the page on odds."""

import re
import shlex

import pytest
from click.testing import CliRunner

from tests.manual.pages import ROOT, blocks, page
from trollbridge.cli import main


@pytest.fixture
def run(tmp_path):
    def run(command):
        (tmp_path / "ambush.toml").write_text(blocks("odds", "toml")[0], "utf-8")
        files = {"ambush.toml": tmp_path / "ambush.toml"}
        words = [ROOT / word if "/" in word else files.get(word, word) for word in shlex.split(command)]
        data = [] if "roll" in words else ["--data", tmp_path]
        result = CliRunner().invoke(main, list(map(str, words + data)))
        assert result.exit_code == 0, result.output
        return result.output

    return run


def test_what_a_helmet_is_worth(run):
    rows = re.findall(r"(?m)^\| ([\w ]+) \| ([0-9.]+%) \| ([0-9.]+%) \|", page("odds"))
    assert len(rows) == 5
    for column, option in enumerate(["--helmet", "--no-helmet"], 1):
        chart = " ".join(run(f"odds table trollsmyth {option}").split())
        assert [row for row in rows if f"{row[0]} {row[column]}" not in chart] == []


@pytest.mark.parametrize("command", re.findall(r"(?m)^    trollbridge (.*)", page("odds")))
def test_each_command(run, command):
    assert "%" in run(command + " --samples 200" * ("duel" in command or "fight" in command))
