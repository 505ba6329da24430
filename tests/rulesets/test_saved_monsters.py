from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.fight import Fight
from trollbridge.cli import main
from trollbridge.rulesets import Library

SAMPLES = Path(__file__).parent / "statblocks"
SKELETON = "Skeleton: AC 2, HD 4, #AT 1, D 1-10, MV 60' (20'), Save F4, ML 12"


@pytest.fixture
def save(tmp_path):
    def run(text, *more):
        return CliRunner().invoke(
            main, ["import", "-", "--save", "--rules", str(tmp_path), *more], input=text
        )

    return run


def test_a_whole_file_is_saved_and_offered_in_every_game(save, tmp_path):
    names = ("basic-fantasy-full-columns", "ose-inline", "bx-module-line")
    assert (
        "Saved 5" in save("\n\n".join((SAMPLES / f"{name}.txt").read_text("utf-8") for name in names)).output
    )
    library = Library(tmp_path)
    assert [(file.kind, file.errors) for file in library.report()] == [("monsters", ())]
    for rules, ac in (("bx", 4), ("5e", 15)):
        assert Fight(library.get(rules), foe={"monster": "keeper"}).foe.ac == ac


def test_one_takes_a_shipped_monsters_place_and_is_not_saved_twice(save, tmp_path):
    assert save(SKELETON).exit_code == 0
    foe = Fight(Library(tmp_path).get("trollsmyth"), foe={"monster": "skeleton"}).foe
    assert (foe.ac, foe.tags) == (2, ("undead",))
    assert "There is a Skeleton in skeleton.toml already" in save(SKELETON).output
    assert save(SKELETON, "--name", "Bone lord").exit_code == 0
    assert "bone-lord" in Library(tmp_path).get("bx").monsters


def test_a_file_that_breaks_is_named_and_its_monsters_stay(save, tmp_path):
    save(SKELETON, "--name", "Bone lord")
    library, path = Library(tmp_path), tmp_path / "bone-lord.toml"
    path.write_text(path.read_text("utf-8") + 'tags = "undeed"\n', "utf-8")
    library.reload()
    assert 'Did you mean "undead"?' in library.report()[0].errors[0]
    assert "bone-lord" in library.get("bx").monsters
