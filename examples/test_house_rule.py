"""Tests a house rule of your own through the harness. Run it with `pytest examples/test_house_rule.py`."""

import pytest

from trollbridge import harness
from trollbridge.rulesets import Library

RULE = """
extends = "trollsmyth"

[tables.death-and-dismemberment.rows.11]
text = "You drop your weapon."
do = { drop = "weapon" }
"""

SCENARIO = """
ruleset = "butterfingers"

[tokens]
knight = { role = "pc", class = "fighter", level = 2, hp = 3, weapon = "sword" }

[[steps]]
action = "damage"
targets = ["knight"]
options = { amount = 3 }
dice = { table = [5, 6] }
expect.knight = { hp = 0, weapon = "none" }
"""


@pytest.mark.parametrize("via", ["core", "foundry", "maptool"])
def test_an_11_disarms(tmp_path, via):
    rules = tmp_path / "rules"
    rules.mkdir()
    (rules / "butterfingers.toml").write_text(RULE, encoding="utf-8")
    (tmp_path / "fight.toml").write_text(SCENARIO, encoding="utf-8")

    library = Library(rules)
    report = harness.play(harness.load(tmp_path / "fight.toml", library), library, via)

    assert report.passed, report.failures
    assert "knight's sword is dropped." in report.steps[0].lines
