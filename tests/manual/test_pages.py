"""The manual's links lead somewhere, and its pages on scenarios and buttons are true."""

import re
import textwrap

import pytest
from click.testing import CliRunner

from tests.manual.pages import DOCS, ROOT, blocks, page
from tools import buttons
from trollbridge.cli import main
from trollbridge.rules.token import ATTRIBUTES

PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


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
