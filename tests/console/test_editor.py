"""The editor's calls, on a real bridge and real files."""

import shutil
import tomllib
from copy import deepcopy
from pathlib import Path

import pytest

from tests.console.visit import Refused, visiting
from trollbridge.rules.schema import phrases
from trollbridge.rules.schema.effects import KINDS
from trollbridge.vtt.protocol import Choose, Next

EXAMPLES = Path(__file__).parents[2] / "examples"
TWO_D6 = {"section": "tables", "id": "death-and-dismemberment"}
MINE = """\
# Our Tuesday game.
format = 2
extends = "trollsmyth" # for now

[conditions]
# Sam's idea.
gout = { lasts = "1 week" }

[tables.luck]
dice = "1d4"   # small on purpose
rows.1-2 = "Bad."
rows.3.text = "Odd."
rows.3.do = [
    # first the foot
    { inflict = "gout" },
    { drop = "weapon" }, # then the sword
]
rows.4 = "Good."
"""


@pytest.fixture
def rules(tmp_path):
    (tmp_path / "rules").mkdir(exist_ok=True)
    return tmp_path / "rules"


@pytest.fixture
def mine(rules):
    (rules / "mine.toml").write_text(MINE)
    return rules / "mine.toml"


def edit(visit, change, call="save-rule", extra=None, **asked):
    """`change` is keys to set, or a function that changes the value."""
    opened = visit.call("open-rule", **asked)["value"]
    value = deepcopy(opened)
    change(value) if callable(change) else value.update(change)
    return visit.call(call, **asked, opened=opened, value=value, **extra or {})


def undo(visit):
    return visit.call("undo-change", number=visit.call("rules")["changes"][0]["number"])


def written(path):
    return tomllib.loads(path.read_text("utf-8-sig"))


def test_a_shipped_table_is_changed_by_saying_only_what_differs(visit, rules):
    def change(table):
        table["rows"]["10"]["text"] = "Flat on your back."
        del table["rows"]["9"]["do"]

    saved = edit(visit, change, addons=["flaws"], **TWO_D6)["saved"]
    assert (saved["ruleset"], saved["addons"]) == ("my-house-rules", [])
    file = written(rules / "my-house-rules.toml")
    assert file["addons"] == ["flaws"]
    rows = {"9": {"do": False}, "10": {"text": "Flat on your back."}}
    assert file["tables"] == {"death-and-dismemberment": {"rows": rows}}

    visit.call("remove-rule", ruleset="my-house-rules", keep_original=True, **TWO_D6)
    assert "tables" not in written(rules / "my-house-rules.toml")


def test_renumbered_rows_take_nothing_from_the_rows_that_they_replace(visit):
    def change(table):
        table["rows"]["7"] = table["rows"].pop("7-8")
        table["rows"]["8"] = {"text": "Unhurt."}

    edit(visit, change, **TWO_D6)
    table = visit.bridge.library.get("my-house-rules").tables["death-and-dismemberment"]
    assert table.row_at(7)[1].do
    assert not table.row_at(8)[1].do


@pytest.mark.parametrize("dress", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_comments_and_layout_are_kept(visit, mine, dress):
    mine.write_bytes(dress(MINE).encode())

    def change(table):
        table["dice"] = "1d3+1"
        table["rows"]["3"]["do"][0]["lasts"] = "2 days"

    edit(visit, change, ruleset="mine", section="tables", id="luck")
    wanted = MINE.replace("1d4", "1d3+1").replace('= "gout" }', '= "gout", lasts = "2 days" }')
    assert mine.read_bytes() == dress(wanted).encode()


@pytest.mark.parametrize("folder", ["house-rules", "other-systems"])
def test_every_example_can_be_edited_and_keeps_its_comments(visit, rules, folder):
    edited = 0
    for source in sorted((EXAMPLES / folder).glob("*.toml")):
        if "extends" not in written(source) or "tokens" in written(source):
            continue
        path = Path(shutil.copy(source, rules / "example.toml"))
        for section in ("tables", "conditions", "features"):
            for id in [id for id, entry in written(source).get(section, {}).items() if entry][:1]:

                def change(entry):
                    entry["name"] = 'A "new" name'
                    for numbers, row in list(entry.get("rows", {}).items())[:1]:
                        keys = row if isinstance(row, dict) else {"text": row}
                        entry["rows"][numbers] = keys | {"do": [{"say": "One."}, {"say": "Two."}]}

                verdict = edit(visit, change, ruleset="example", section=section, id=id)
                assert verdict["mistakes"] == [], (source.name, id)
                assert getattr(visit.bridge.library.get("example"), section)[id].name == 'A "new" name'
                edited += 1
        comments = [line for line in source.read_text("utf-8").splitlines() if line.startswith("#")]
        assert set(comments) <= set(path.read_text("utf-8").splitlines()), source.name
    assert edited > 3


@pytest.mark.parametrize("text", ['"""\n[rulings]\n# x', "\\ \x1b\x7f\t{name} 🐉", "'; <b>"])
def test_text_stays_text(visit, mine, text):
    edit(visit, {"name": "Odd", "text": text}, ruleset="mine", section="conditions")
    assert visit.bridge.library.get("mine").conditions["odd"].text == text


def test_a_name_cannot_lead_out_of_the_folder_or_over_a_file(visit, rules, mine):
    for name in ("../../mine", "con"):
        edit(visit, {"name": name}, section="")
    assert sorted(path.name for path in rules.glob("*.toml")) == ["con-2.toml", "mine-2.toml", "mine.toml"]
    assert mine.read_text() == MINE
    with pytest.raises(Refused, match="no longer in the rules folder"):
        visit.call("remove-file", name="../rules/mine.toml")


def test_a_change_elsewhere_in_the_file_is_kept(visit, mine):
    asked = {"ruleset": "mine", "section": "conditions", "id": "gout"}
    opened = visit.call("open-rule", **asked)["value"]
    mine.write_text(MINE.replace("Good.", "Splendid."))
    visit.call("save-rule", **asked, opened=opened, value={"lasts": "2 weeks"})
    assert mine.read_text() == MINE.replace("Good.", "Splendid.").replace("1 week", "2 weeks")


def test_undo_never_overwrites_a_later_change(visit, mine):
    edit(visit, {"lasts": "2 weeks"}, ruleset="mine", section="conditions", id="gout")
    mine.write_text(later := mine.read_text() + "# mine\n")
    with pytest.raises(Refused, match="changed in the meantime"):
        visit.call("undo-change", number=1)
    assert mine.read_text() == later


def test_what_is_still_needed_is_not_deleted(visit, rules, mine):
    with pytest.raises(Refused, match=r"Gout is still needed, at tables\.luck"):
        visit.call("remove-rule", ruleset="mine", section="conditions", id="gout")
    (rules / "child.toml").write_text('format = 2\nextends = "mine"')
    with pytest.raises(Refused, match=r"would break child\.toml"):
        visit.call("remove-file", name="mine.toml")
    visit.call("remove-file", name="child.toml")
    visit.pair().say(Choose(ruleset="mine"))
    with pytest.raises(Refused, match="Barrowmaze could not be played"):
        visit.call("remove-file", name="mine.toml")
    assert mine.read_text() == MINE


def test_a_deleted_file_comes_back_byte_for_byte(visit, rules):
    (rules / "old.toml").write_bytes(content := b"# caf\xe9\r\nnot toml")
    visit.call("remove-file", name="old.toml")
    assert not (rules / "old.toml").exists()
    undo(visit)
    assert (rules / "old.toml").read_bytes() == content


def test_a_pasted_table_stays_shared_while_it_is_text_and_replacing_it_can_be_undone(visit, rules):
    visit.call("save-table", text="Omens\n1-3 Crows\n4-6 Fog")
    edit(visit, {"name": "Portents"}, section="tables", id="omens")
    visit.call("save-table", text="Portents\n1-2 Rain\n3-4 Hail", replace=True)
    undo(visit)
    assert [path.name for path in rules.glob("*.toml")] == ["omens.toml"]
    table = visit.bridge.library.get("bx").tables["omens"]
    assert (table.name, table.row_at(1)[1].text) == ("Portents", "Crows")


def test_only_one_table_rolls_at_zero_and_the_old_rule_returns_when_it_goes(visit, mine):
    def at_zero():
        return [id for id, table in visit.bridge.library.get("mine").tables.items() if "zero" in table.on]

    edit(visit, {"on": "zero"}, ruleset="mine", section="tables", id="luck")
    assert at_zero() == ["luck"]
    verdict = edit(visit, {"name": "Doom", "on": "zero"}, ruleset="mine", section="tables")
    assert (at_zero(), verdict["notes"][-1]) == (["doom"], "Luck will no longer roll then.")
    visit.call("remove-rule", ruleset="mine", section="tables", id="doom")
    assert at_zero() == ["death-and-dismemberment"]
    alongside = {"takes": {"zero": False}}
    edit(visit, {"on": "zero"}, extra=alongside, ruleset="mine", section="tables", id="luck")
    assert at_zero() == ["death-and-dismemberment", "luck"]


def test_a_ticked_addon_of_the_gms_is_changed_in_its_own_file(visit, rules):
    (rules / "grit.toml").write_text('format = 2\nkind = "addon"\n[counters.grit]\nmaximum = 2\n')
    saved = edit(visit, {"maximum": 3}, addons=["grit"], section="counters", id="grit")["saved"]
    assert (saved["ruleset"], saved["addons"]) == ("trollsmyth", ["grit"])
    assert written(rules / "grit.toml")["counters"] == {"grit": {"maximum": 3}}


@pytest.mark.parametrize(
    "value",
    [
        {"rows": 3},
        {"rows": {"x": 1}},
        {"on": {"a": 1}},
        {"do": [[]]},
        {"dice": []},
        {"rows": {"9" * 5000: ""}},
    ],
)
def test_nonsense_is_a_mistake_and_never_a_crash(visit, mine, value):
    assert edit(visit, value, ruleset="mine", section="tables", id="luck")["mistakes"]
    assert mine.read_text() == MINE


def test_a_campaign_is_told_of_a_saved_change(tmp_path, mine):
    with visiting(tmp_path, is_watched=True) as visit:
        campaign = visit.pair()
        campaign.say(Choose(ruleset="mine"))
        edit(visit, {"lasts": "2 weeks"}, ruleset="mine", section="conditions", id="gout")
        campaign.say(Next())
        assert "House rules reloaded" in str(campaign.last_card)


def test_effects_are_read_back(visit):
    sentences = edit(visit, {}, "check-rule", **TWO_D6)["sentences"]
    assert sentences["rows.7-8.do"] == (
        "If helmet, give the condition Stunned; if not, give the condition Unconscious for 2d6 rounds."
    )
    assert sentences["rows.12+.do"].startswith("Gain 1d4 per level (every: 2; round: up) ")

    save = {"save": "any", "modifier": -2, "fail": [{"heal": "1d4 + con"}, {"drop": "shield"}]}
    said = edit(visit, {"name": "Fit", "do": save}, "check-rule", section="features")["sentences"]["do"]
    assert said.endswith("(modifier: -2); on a failure, (heal 1d4 + con hit points, then drop the shield).")


def test_a_name_in_use_is_refused_and_a_trigger_that_cannot_fire_is_noted(visit):
    [mistake] = edit(visit, {"name": "stunned"}, section="conditions")["mistakes"]
    assert (mistake["place"], "already" in mistake["cause"]) == ("name", True)
    notes = edit(visit, {"name": "Crits", "on": "critical"}, "check-rule", section="tables")["notes"]
    assert "no hit is critical" in notes[-1]


def test_a_table_that_moves_takes_its_comments_and_undo_moves_it_back(visit, rules):
    shared = 'format = 2\nkind = "tables"\n[tables.omens]\ndice = "1d2"\n# By Sam.\nrows.1-2 = "Fog"\n'
    (rules / "omens.toml").write_text(shared)
    edit(visit, {"on": "rest"}, section="tables", id="omens")
    assert "# By Sam." in (rules / "my-house-rules.toml").read_text()
    undo(visit)
    assert {path.name: path.read_text() for path in rules.glob("*.toml")} == {"omens.toml": shared}


@pytest.mark.parametrize("ruleset", ["bastards-blade", "trollsmyth-5e"])
def test_every_shipped_rule_opens_and_reads_back_unchanged(visit, ruleset):
    for section in visit.call("rules", ruleset=ruleset)["sections"]:
        for entry in section["entries"][::6]:
            verdict = edit(visit, {}, "check-rule", ruleset=ruleset, section=section["id"], id=entry["value"])
            assert verdict["mistakes"] == [], entry


def test_the_forms_hold_every_effect_and_the_phrases_name_real_keys(visit):
    forms = [visit.call("open-rule", section=each) for each in ("", *phrases.SECTIONS, *phrases.SETTINGS)]
    assert {kind["value"] for kind in forms[0]["effects"]} == set(KINDS) >= set(phrases.EFFECTS)
    keys = {
        spelling
        for form in forms
        for name, model in form["models"].items()
        for key in model["keys"]
        for spelling in (key["name"], f"{name}.{key['name']}")
    }
    assert set(phrases.LABELS) <= keys


@pytest.mark.parametrize("call", ["open-rule", "save-rule", "remove-rule", "remove-file", "undo-change"])
def test_the_editor_is_behind_the_door(visit, call):
    with visit.request("POST", f"/console/api/{call}", "{}") as response:
        assert response.status == 403
