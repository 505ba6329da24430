"""House-rule files written for each release's manual, and scenarios that passed on that release."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.fight import Fight
from trollbridge.cli import main
from trollbridge.rulesets import Library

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


def test_a_rule_sets_own_places_and_dice_stay_beside_those_of_the_reason_addon(tmp_path):
    (tmp_path / "camp.toml").write_text(
        'extends = "trollsmyth"\n[reason]\ndie = "1d20"\nhorror = 5\n'
        'rest = { camp = 3, ditch = 9 }\ndice_by_class = { fighter = "1d12" }',
        encoding="utf-8",
    )
    hero = {"role": "pc", "class": "fighter", "level": 1, "hp": 5}
    fight = Fight(Library(tmp_path).get("camp", ["reason"]), hero=hero)
    fight.do("roll-reason", on="hero", dice="reason 12").do("horror", on="hero", amount=10)
    assert fight.do("rest", on="hero", place="camp").hero.reason == 5
    assert fight.do("rest", on="hero", place="ditch").hero.reason == 7


def test_nothing_that_a_blow_sets_off_gives_the_unconscious_hit_points(tmp_path):
    text = 'extends = "trollsmyth"\n[features.rally]\non = "exactly-zero"\ndo = { set = "hp", to = 1 }'
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    fight = Fight(Library(tmp_path).get("mine"), hero={"role": "pc", "hp": 4})
    assert fight.do("damage", on="hero", dice="table 3 4", amount=4).hero.hp == 0


def test_a_shot_into_melee_needs_a_critical_without_the_addon(tmp_path):
    text = 'extends = "trollsmyth-5e"\nrulings.into_melee = "hit-friend"'
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    hero = {"role": "pc", "class": "fighter", "level": 5, "hp": 30, "weapon": "longbow"}
    fight = Fight(Library(tmp_path).get("mine"), hero=hero, friend=hero, foe={"hp": 30, "ac": 10})
    fight.do("attack", "hero", "foe", "attack 19; damage 4", near="friend", into_melee=True)
    assert (fight.foe.hp, fight.friend.hp) == (30, 26)


@pytest.mark.parametrize("preset", ["trollsmyth", "bastards-blade"])
def test_slot_tables_can_be_replaced_where_no_class_had_one(preset, tmp_path):
    text = f'extends = "{preset}"\nslot_tables = {{ replace = true, mine = {{ 1 = [3] }} }}\n'
    (tmp_path / "mine.toml").write_text(text + 'classes.cleric.slots = "mine"', encoding="utf-8")
    fight = Fight(Library(tmp_path).get("mine"), priest={"class": "cleric", "level": 1})
    assert list(fight.do("cast", "priest", spell="light").priest.slots) == [2]
