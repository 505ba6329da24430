"""The traps of MTScript that can be seen in a macro's text. Each would fail in MapTool alone, in mid-game."""

import io
import json
import re
import zipfile
from itertools import accumulate

import pytest

from trollbridge_adapters.maptool import ADAPTER

with zipfile.ZipFile(io.BytesIO(ADAPTER.download()[1])) as archive:
    FILES = {name: archive.read(name).decode("ascii") for name in archive.namelist()}
MACROS = {re.sub(r"^.*/|\.mts$", "", path): text for path, text in FILES.items() if path.endswith(".mts")}
PUBLIC = {name for name in MACROS if f"library/mtscript/public/{name}.mts" in FILES}
LITERAL = r'"[^"]*"'
SET_BY_MAPTOOL = {"macro.args", "macro.return", "roll.count"}
OPTIONS_WITHOUT_BRACKETS = {"h", "r", "code"}


def code_of(text):
    return re.sub(LITERAL, '""', text)


def deepest(text, opening, closing):
    depths = list(accumulate((char == opening) - (char == closing) for char in text))
    assert depths[-1] == 0
    return max(depths)


def prints_nothing(text):
    outside = re.sub(r"\[(dialog|frame)\(.*\): \{\[r: \w+\]\}\]", "", code_of(text))
    assert set(re.findall(r"\[(\w*)[,:]?", outside)) == {"h"}
    while (shorter := re.sub(r"\[[^\[\]]*\]", "", outside)) != outside:
        outside = shorter
    assert outside.strip() == ""


def has_literals_that_survive_the_parser(text):
    assert not re.search(r"[$\\]", text)
    assert "'" not in code_of(text)
    assert "//" not in code_of(text)
    assert not re.search(r"@[A-Z]+@", text)


def nests_code_blocks_two_deep_at_most(text):
    assert deepest(code_of(text), "{", "}") <= 2


def nests_brackets_in_roll_options_two_deep_at_most(text):
    for options in re.findall(r"\[(h[^:]*):", code_of(text)):
        assert deepest(options, "(", ")") <= 2, options


def evaluates_no_text(text):
    """A property is worked out only once it is known to be arithmetic."""
    text = re.sub(r'(?s)macro\("arithmetic@.*?if\(macro.return\): .*?\n', "", text)
    assert not re.search(r"\b(getProperty|eval|evalMacro|execMacro|execFunction|chat|strformat)\(", text)


def marks_what_people_typed_as_it_reads_it(text):
    """Concatenation keeps it text. In a variable, 007 would become 7."""
    for before in re.findall(
        r"(.{0,3})\b(?:getName|getRawProperty|getPropertyDefault|getInitiative|getMacroCommand)\(", text
    ):
        assert before == " + "


def uses_only_prefixed_variables_that_it_sets(text):
    """A variable named like a property is that property, and one that is unset opens a prompt."""
    code = code_of(text)
    used = set(re.findall(r"(?<![\w.])([A-Za-z][\w.]*)(?![\w.(])", code))
    assigned = set(re.findall(r"\b(tb\w+) = ", code)) | set(re.findall(r"\bfor(?:each)?\((tb\w+),", code))
    from_dialog = {"tbTab1", "tbTab2", "tbPort"} if "input(" in code else set()
    assert used <= assigned | from_dialog | SET_BY_MAPTOOL | OPTIONS_WITHOUT_BRACKETS


def calls_only_macros_that_exist(text):
    assert set(re.findall(r'"(\w+)@lib:trollbridge"', text)) <= set(MACROS)
    assert set(re.findall(r'macroLink(?:Text)?\((?:"[^"@]*", )?"(\w+)@', text)) <= PUBLIC


@pytest.mark.parametrize(
    "rule",
    [
        prints_nothing,
        has_literals_that_survive_the_parser,
        nests_code_blocks_two_deep_at_most,
        nests_brackets_in_roll_options_two_deep_at_most,
        evaluates_no_text,
        marks_what_people_typed_as_it_reads_it,
        uses_only_prefixed_variables_that_it_sets,
        calls_only_macros_that_exist,
    ],
)
def test_every_macro(rule):
    broken = {}
    for name, text in MACROS.items():
        try:
            rule(text)
        except AssertionError as error:
            broken[name] = str(error).splitlines()[0]
    assert not broken


def test_events_and_the_slash_command_name_public_macros():
    events = json.loads(FILES["events.json"])
    named = {event["mts"] for event in events["events"] + events["legacyEvents"]}
    named |= set(re.findall(r"(\w+)@lib:trollbridge", FILES["slash_commands.json"]))
    assert named == {"greet", "turn", "menu", "redraw", "hover"} <= PUBLIC


def test_only_this_computer_is_ever_called():
    assert re.findall(r'REST\.\w+\("([^"]*)"', "".join(MACROS.values())) == ["http://127.0.0.1:"]
