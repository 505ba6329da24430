"""House-rule files written for each release's manual, and scenarios that passed on that release."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from trollbridge.cli import main

HERE = Path(__file__).parent


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("rules", sorted(HERE.glob("*/rules")), ids=lambda path: path.parent.name)
def test_stored_rule_files_can_be_used(rules):
    run("check", "--rules", rules)


@pytest.mark.parametrize("via", ["core", "plain"])
@pytest.mark.parametrize("scenario", sorted(HERE.glob("*/scenarios/*.toml")), ids=lambda path: path.stem)
def test_stored_rule_files_play_as_they_did(scenario, via):
    run("play", scenario, "--rules", scenario.parents[1] / "rules", "--via", via, "--seed", 1)
