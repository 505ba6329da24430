"""`import` and `new`, the examples, the manual and the schema."""

import json
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest

from tests.fight import LIBRARY, Fight
from tools import rule_keys, rule_schema
from trollbridge import harness
from trollbridge.rulesets import Library
from trollbridge.rulesets.folder import SCHEMA
from trollbridge.rulesets.importing import read_table, save_table
from trollbridge.rulesets.rule_file import SHIPPED

TABLES = Path(__file__).parent / "tables"
EXPECTED = json.loads((TABLES / "expected.json").read_text("utf-8"))
EXAMPLES = Path(__file__).parents[2] / "examples" / "house-rules"
MANUAL = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text("utf-8")
VALIDATOR = jsonschema.Draft7Validator(json.loads(SCHEMA.read_text("utf-8")))


@pytest.mark.parametrize("name", EXPECTED)
def test_sample_tables(folder, name):
    expected, run = EXPECTED[name], folder.run("import", TABLES / name, "--json")
    if "error_says" in expected:
        assert (run.exit_code, run.stdout) == (2, "")
        assert expected["error_says"] in run.stderr
        return
    table = json.loads(run.stdout)
    assert table["dice"] == expected["dice"]
    for row, (low, high, piece) in zip(table["rows"], expected["rows"], strict=True):
        assert (row["low"], row["high"]) == (low, high)
        assert piece in row["text"]
        assert not any(stray in row["text"] for stray in expected.get("no_row_contains", ()))


def test_what_is_printed_is_a_rule_file_whose_table_rolls(folder):
    run = folder.run("import", "-", input=(TABLES / "tabs.txt").read_bytes())
    assert "5-6  Fracture, 2d4+9 weeks." in run.stderr
    (folder.path / "any name.toml").write_bytes(run.stdout_bytes)
    VALIDATOR.validate(tomllib.loads(run.stdout))
    fight = Fight(Library(folder.path).get("bastards-blade"), orc={"hp": 1})
    fight.do("roll-table", on="orc", table="Down and Out", dice="table 2 3; text 4 4")
    assert "Fracture" in fight.card
    assert "= 17" in fight.card


@pytest.mark.parametrize("via", ["foundry", "maptool"])
def test_an_imported_table_is_rolled_from_either_vtt(folder, tmp_path, via):
    folder.run("import", TABLES / "tabs.txt", "--save")
    scenario = tmp_path / "roll.toml"
    scenario.write_text(
        "ruleset = 'trollsmyth'\ntokens.orc.hp = 5\n[[steps]]\naction = 'roll-table'\ntargets = 'orc'\n"
        "options.table = 'down-and-out'\ndice = { table = [1, 2], text = [4] }",
        "utf-8",
    )
    run = folder.run("play", scenario, "--via", via)
    assert run.exit_code == 0, run.output
    assert "Mortal wound; 1d6 turns to live." in run.output


def test_saving_never_overwrites(folder):
    for _ in range(2):
        assert folder.run("import", TABLES / "percentile.md", "--save").stdout == ""
    assert {"fumbles", "fumbles-2"} <= Library(folder.path).get("trollsmyth").tables.keys()
    assert (folder.path / SCHEMA.name).exists()


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("../../Up", "up"),
        ("NUL", "nul-2"),
        ("???", "table"),
        ("Broken bone", "broken-bone-2"),
        ("Reason", "reason-2"),
        ('a"\n[b]', "a-b"),
    ],
)
def test_any_name_is_saved_inside_the_folder(folder, name, id):
    library = Library(folder.path)
    path = save_table(read_table("1 A\n2 B\n\nA note\x7f.", name), library)
    assert path == folder.path / f"{id}.toml"
    assert library.get("trollsmyth").tables[id].rows["2"].text == "B"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_other_encodings_are_named(folder, encoding):
    run = folder.run("import", "-", input="1 Épaule\n2 Côte".encode(encoding))
    assert run.exit_code == 2
    assert "not UTF-8" in run.stderr


@pytest.mark.parametrize("parent", LIBRARY.ids())
def test_the_starter_file_and_each_of_its_examples_work(folder, parent):
    assert folder.run("new", "Our Game", "--extends", parent).exit_code == 0
    text = (folder.path / "our-game.toml").read_text("utf-8")
    head, *examples = text.split("\n## ")
    assert len(examples) >= 6
    for example in ("", *examples):
        uncommented = head + re.sub("(?m)^# ?", "", example.partition("\n")[2])
        folder.write(uncommented, "our-game", extends="")
        assert Library(folder.path).get("our-game").name == "Our game"
        VALIDATOR.validate(tomllib.loads(uncommented))
    assert folder.run("new", "Our Game").exit_code == 2


@pytest.mark.parametrize("via", ["core", "foundry", "maptool"])
@pytest.mark.parametrize("name", ["overkill", "scars", "fumbles", "luck"])
def test_the_example_house_rules(name, via):
    library = Library(EXAMPLES)
    report = harness.play(harness.load(EXAMPLES / "scenarios" / f"{name}.toml", library), library, via, 1)
    assert report.passed, report.failures


@pytest.mark.parametrize("text", re.findall(r"(?s)```toml\n(.*?)```", MANUAL), ids=lambda text: text[24:50])
def test_the_manuals_examples_load(folder, text):
    folder.write(text, extends="")
    assert folder.run("check").output.endswith("mine.toml: ok\n")
    VALIDATOR.validate(tomllib.loads(text))


def test_the_schema_and_the_page_of_keys_are_current():
    assert rule_keys.PAGE.read_text("utf-8") == rule_keys.page_text(), "Run python tools/rule_schema.py"
    assert SCHEMA.read_text("utf-8") == rule_schema.schema_text(), "Run python tools/rule_schema.py"


@pytest.mark.parametrize(
    "path", [*SHIPPED.rglob("*.toml"), *EXAMPLES.glob("*.toml")], ids=lambda path: path.stem
)
def test_the_schema_accepts_real_files(path):
    text = re.sub(r'(?m)^(kind = "layer"|parts = .*)', "", path.read_text("utf-8"))  # of shipped files only
    VALIDATOR.validate(tomllib.loads(text))


@pytest.mark.parametrize(
    "text", ["wepons = {}", "tables.t.rows.1.do = { inflct = 'x' }", "tables.t.on = 'zreo'"]
)
def test_the_schema_flags_mistakes(text):
    assert not VALIDATOR.is_valid(tomllib.loads(text))
