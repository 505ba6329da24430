"""The manual's examples run, and its links lead somewhere. Each VTT's tests cover its own page."""

import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.fight import LIBRARY, Fight
from tools import buttons
from trollbridge.cli import main
from trollbridge.rules import RuleSet, resolving
from trollbridge.rules.token import ATTRIBUTES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links(path):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [path.name for path in PAGES[1:] if f"({path.relative_to(ROOT).as_posix()})" not in readme] == []


def test_the_scenario(tmp_path):
    path = tmp_path / "helmet.toml"
    path.write_text(blocks("scenarios", "toml")[0], "utf-8")
    run = CliRunner().invoke(main, ["play", str(path), "--data", str(tmp_path)])
    assert run.exit_code == 0
    assert textwrap.indent(blocks("scenarios", "text")[0], "  ") in run.output


def test_every_token_key_is_listed():
    keys = set(ATTRIBUTES) - {"stowed", "acted", "band", "follows", "unreadable"}
    assert keys - set(re.findall(r"`([\w-]+)`", page("scenarios"))) == set()


def test_the_page_of_buttons_is_current():
    assert page("buttons") == buttons.page_text(), "Run python tools/rule_schema.py"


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
