"""The recipes for developers, in the page on architecture."""

import os
import subprocess
import sys

from tests.fight import LIBRARY, Fight
from tests.manual.pages import ROOT, blocks
from trollbridge.rules import RuleSet, resolving


def test_adding_a_rule(monkeypatch):
    example = {}
    exec(blocks("architecture", "python")[0], example)
    monkeypatch.setattr(resolving, "ACTIONS", (*resolving.ACTIONS, example["FALL"]))
    data = LIBRARY.get("trollsmyth").model_dump()
    data["actions"]["fall"] = True
    fall = Fight(RuleSet.model_validate(data), thief={"role": "pc", "hp": 5})
    assert fall.do("fall", on="thief", dice="damage 3 4 table 5 5", feet=20).thief.has == {"prone"}


def test_adding_a_vtt(tmp_path):
    (tmp_path / "trollbridge_tabletop.py").write_text(blocks("architecture", "python")[1], "utf-8")
    (tmp_path / "profiles").mkdir()
    (tmp_path / "profiles" / "default.toml").write_text('title = "Tabletop"\nfields.hp = "HP"', "utf-8")
    installed = tmp_path / "trollbridge_tabletop-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: trollbridge-tabletop\nVersion: 1", "utf-8")
    entry_point = blocks("architecture", "toml")[0].splitlines()[1].replace('"', "")
    (installed / "entry_points.txt").write_text(f"[trollbridge.vtts]\n{entry_point}", "utf-8")

    scenario = ROOT / "examples" / "scenarios" / "red-vs-green.toml"
    command = [sys.executable, "-m", "trollbridge", "play", scenario, "--via", "tabletop"]
    run = subprocess.run(
        command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, check=False
    )
    assert run.returncode == 0, run.stdout + run.stderr
