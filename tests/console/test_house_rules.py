import multiprocessing
import pkgutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.console.visit import Refused, visiting
from tests.game import LIBRARY


def with_files(folder, **files):
    (folder / "rules").mkdir()
    for name, text in files.items():
        (folder / "rules" / f"{name}.toml").write_text(f"format = 1\n{text}", "utf-8")
    return visiting(folder)


def test_every_shipped_table_has_a_chart_and_a_helmet_counts(visit):
    for ruleset in LIBRARY.ids():
        charts = visit.call("charts", ruleset=ruleset, addons=["reason"])
        assert [chart["id"] for chart in charts] == list(LIBRARY.get(ruleset, ["reason"]).tables)
        for chart in charts:
            assert chart["problem"] == ""
            assert sum(row["chance"] for row in chart["rows"]) == pytest.approx(1)

    bare, helmed = (visit.call("charts", helmet=helmet)[0]["prospects"][0] for helmet in (False, True))
    assert {share["id"]: share["chance"] for share in bare["outcomes"]}["unconscious"] == pytest.approx(
        11 / 36
    )
    assert {share["id"]: share["words"] for share in helmed["outcomes"]}["unconscious"] == "0%"


def test_a_broken_file_is_listed_with_its_error(tmp_path):
    with with_files(tmp_path, mine='extends = "trollsmyth"\n[rulings]\ninitative = "sides"') as visit:
        (file,) = visit.call("rules")["files"]
    assert file["name"] == "mine.toml"
    assert 'Did you mean "initiative"?' in file["errors"][0]


def test_a_gms_rule_set_gets_its_parents_party_under_its_own_rules(tmp_path):
    with with_files(
        tmp_path, mine='extends = "trollsmyth-scifi"\n[weapons.shotgun]\ndamage = "3d6"'
    ) as visit:
        tokens = {token["name"]: token for token in visit.call("lay-table", ruleset="mine")["tokens"]}
    assert "3d6" in tokens["Lin"]["summary"]


def test_a_slip_in_the_rule_file_keeps_the_practice_fight(tmp_path):
    with with_files(tmp_path, mine='extends = "trollsmyth"') as visit:
        visit.call("lay-table", ruleset="mine")
        turn = visit.call("next-turn")["turn"]
        (tmp_path / "rules" / "mine.toml").write_text("extends = ")
        visit.bridge.library.reload()
        table = visit.call("practice")
    assert (table["ruleset"], table["turn"]) == ("mine", turn)
    assert "last good rules" in table["problem"]


def test_a_table_is_saved_inside_the_rules_folder_whatever_its_name(visit, tmp_path):
    saved = visit.call("save-table", text="1-3 Heads.\n4-6 Tails.", name="../../Coin", dice="1d6")
    assert [path.parent for path in tmp_path.rglob("*.toml")] == [tmp_path / "rules"]
    assert saved["table"] in visit.bridge.library.get("bastards-blade").tables


def test_a_fighter_can_meet_itself_and_a_bad_adjustment_says_why(visit):
    duel = visit.call("duellists", second={"token": "knights/green", "changes": {"shield": "no"}})
    first, second = (duel[corner]["figure"] for corner in ("first", "second"))
    assert second["name"] == "Green Knight’s twin"
    assert ("shield" in first["summary"], "shield" in second["summary"]) == (True, False)
    with pytest.raises(Refused, match='"Level" must be a whole number'):
        visit.call("duel", first={"changes": {"level": "high"}})


def test_hanging_up_ends_a_calculation_and_the_bridge_answers_meanwhile(visit):
    others = set(multiprocessing.active_children())
    giant = {"changes": {"hp": 100_000, "max_hp": 100_000}}
    with visit.post("duel", first=giant, second=giant) as response:
        assert b"progress" in response.readline()
        (process,) = set(multiprocessing.active_children()) - others
        assert visit.call("practice")["round"] == 1
    process.join(10)
    assert not process.is_alive()


@pytest.mark.parametrize(
    ("call", "details", "slow_step"),
    [
        ("rules", {}, "reports._notes_on_addon"),
        ("save-table", {"text": "Omens\n1-3 Crows\n4-6 Fog"}, "importing.saving.write_new"),
        ("save-monsters", {"text": "Grue: AC 7, HD 2, Att 1 × bite (1d6)"}, "importing.monsters.write_new"),
    ],
)
def test_the_bridge_answers_while_rule_files_are_worked_on(tmp_path, monkeypatch, call, details, slow_step):
    begun, go_on, let_go = threading.Event(), threading.Event(), []
    step = pkgutil.resolve_name(f"trollbridge.rulesets.{slow_step}")

    def held(*arguments, **keywords):
        begun.set()
        let_go.append(go_on.wait(20))
        return step(*arguments, **keywords)

    monkeypatch.setattr(f"trollbridge.rulesets.{slow_step}", held)
    with with_files(tmp_path, mine='kind = "addon"') as visit, ThreadPoolExecutor() as pool:
        answer = pool.submit(visit.call, call, **details)
        assert begun.wait(60)
        visit.pair()
        go_on.set()
        assert answer.result()
    assert let_go == [True]
