"""The adapter, through a real server, with the stand-in in place of MapTool."""

import itertools
import json
import re
import zipfile
from pathlib import Path
from urllib.parse import unquote

import pytest

from trollbridge.campaign.click import Click
from trollbridge.rules import actions_of
from trollbridge.vtt.protocol import Choose, Describe, Pair, Read
from trollbridge_adapters.maptool import ADAPTER, addon
from trollbridge_adapters.maptool.standin import MapToken, MapToolStandIn


class Game:
    def __init__(self, host):
        self.host, self.table, self.key, self.numbers = host, MapToolStandIn(), "", itertools.count()
        self.key = self.say(Pair(code=host.bridge.pairing.code, world="world")).key
        self.choose("trollsmyth")
        self.table.tokens = {
            "knight": MapToken("Knight", pc=True, owners=("Ann",), properties={"HP": "12", "AC": "4"}),
            "orc": MapToken("Orc", properties={"HP": "9", "AC": "6"}),
        }
        self.click("set-up", targets=["knight"], options={"class": "fighter", "level": 1, "weapon": "sword"})

    def say(self, message, **wire):
        def send(spelt):
            return self.host.post(spelt | {"key": self.key} | (wire if spelt["type"] == message.type else {}))

        return self.table.converse(send, message)

    def choose(self, ruleset, *addons):
        self.say(Choose(ruleset=ruleset, addons=addons))
        self.welcome = self.host.adapter.exchanges[-1]["reply"]

    def click(self, action, wire=None, **details):
        click = Click(
            **{"id": f"c{next(self.numbers)}", "user": "GM", "gm": True, "action": action} | details
        )
        self.say(click, **wire or {})
        return self.host.last_card()

    def dialog(self, action, **typed):
        """The wire's side of a GM's dialog, with the boxes of these options filled in as input() would."""
        legend = self.welcome["menu"]["gm"]["forms"][action]["legend"]
        blank = {"flag": "0", "choice": "0"}
        boxes = {name: typed.get(box["id"], blank.get(box["kind"], "\xa0")) for name, box in legend.items()}
        return {"legend": legend, "filled": "".join(f"{name}={value} ## " for name, value in boxes.items())}

    def filled_in(self, address, **typed):
        """What Set up token's boxes show for a token, and the wire's side of them with these typed over."""
        paths = self.welcome["menu"]["gm"]["forms"]["set-up"]["paths"]
        values = self.table.read(Read(id="", tokens=[address], paths=paths))
        (sheet,) = self.table.spell(values)["sheets"]
        self.say(Describe(), sheet=sheet)
        form = self.host.adapter.exchanges[-1]["reply"]["form"]
        shown, filled = {}, ""
        for name, start, chosen in re.findall(
            r"(tbBox\d+)\|([^|]*)\|[^#]*?(?:SELECT=(\d+))?(?:##|$)", form["body"]
        ):
            id = form["legend"][name]["id"]
            shown[id] = json.loads(start)[int(chosen)] if chosen else start
            filled += f"{name}={typed.get(id, chosen or start)} ## "
        return shown, {"legend": form["legend"], "filled": filled}


@pytest.fixture
def game(host):
    return Game(host)


def test_install_writes_a_library_that_names_itself(tmp_path):
    installed = ADAPTER.install(tmp_path / "new folder")
    with zipfile.ZipFile(installed.path) as archive:
        assert json.loads(archive.read("library.json"))["namespace"] == "trollbridge"
    assert (installed.path.name, installed.path.read_bytes()) == ADAPTER.download()


def test_an_add_on_of_another_edition_is_told_to_install_again(game):
    failure = game.say(Describe(), addon=addon.edition() + "0")
    assert "trollbridge install maptool" in failure.text


def test_a_dialog_becomes_options_and_blank_boxes_are_left_out(game):
    wire = game.dialog("attack", modifier="\xa0+2", dice="attack 11; damage 4", secret="1")
    card = game.click("attack", wire, actor="knight", targets=["orc"])
    assert (game.table.tokens["orc"].properties["HP"], card["audience"]) == ("5", [])


@pytest.mark.parametrize("typed", ["007", "[Boss]", "a ## b=c", "{1+1} «x»"])
def test_typed_text_arrives_as_typed(game, typed):
    card = game.click("set-up", game.dialog("set-up", side=typed), targets=["orc"])
    assert typed in "".join(card["lines"])


def test_set_up_token_opens_filled_in_and_sends_only_what_is_changed(game):
    game.choose("trollsmyth-5e")
    given = {"slots": "4 2", "extra_damage": "2d6 fire", "helmet": True, "side": "<b>a|b"}
    game.click("set-up", targets=["knight"], options=given)
    boxes, wire = game.filled_in("knight", level="2")
    assert [boxes[id] for id in ("hp", "class", "helmet", "shield")] == ["12", "Fighter", "Yes", "No"]
    assert [boxes[id] for id in ("slots", "extra_damage", "side")] == ["4, 2", "2d6 fire", "\xa0<b>a/b"]

    game.table.tokens["knight"].properties["HP"] = "5"  # a hit lands while the dialog is open
    assert game.click("set-up", wire, targets=["knight"])["lines"][1:] == ["Knight: level 1 → 2."]
    assert game.table.tokens["knight"].properties["HP"] == "5"


def test_set_up_token_shows_a_weapon_that_the_rule_set_lacks(game):
    game.click("set-up", targets=["knight"], options={"weapon": "torch"})
    game.choose("bastards-blade")
    assert game.filled_in("knight")[0]["weapon"] == "torch"


def test_a_monsters_bar_moves_in_quarters_and_a_pcs_is_exact(game):
    game.click("damage", targets=["knight", "orc"], options={"amount": 4})
    assert [token.bars["Health"] for token in game.table.tokens.values()] == [0.667, 0.75]


def test_undoing_a_tokens_first_wound_takes_its_bar_away_again(game):
    orc = game.table.tokens["orc"]
    game.click("damage", targets=["orc"], options={"amount": 9})
    assert orc.bars == {"Health": 0}
    game.click("undo")
    assert (orc.properties["HP"], orc.bars) == ("9", {})


def test_a_name_cannot_make_markup_links_or_forged_rolls(game):
    game.table.tokens["orc"].name = "<a href='macro://x'>«\x1e[r:1d6]»</a> http://example.org"
    card = game.click("attack", actor="knight", targets=["orc"])
    assert not re.search("<a|[«»\x1e\\[]|://", card["public"])
    assert card["gm"].count("<a ") == 1


def test_a_questions_links_reach_the_owner_and_carry_the_answer(game):
    game.click("set-up", targets=["knight"], options={"shield": True})
    card = game.click("damage", targets=["knight"], options={"amount": 3})
    links = {text: unquote(target) for target, text in re.findall(r'none/\?(.*?)">(.*?)</a>', card["public"])}
    assert (card["audience"], list(links)) == (["Ann"], ["Yes", "No"])
    game.click("answer", json.loads(links["No"]), user="Ann", gm=False)
    assert game.table.tokens["knight"].properties["HP"] == "9"


def test_a_whisper_is_never_sent_to_a_name_that_means_everyone(game):
    assert game.click("undo", user="All", gm=False)["audience"] == []


@pytest.mark.parametrize("typed", ["10 + [DexMod]", "1{Bonus}", "[r: 1d6]"])
def test_a_formula_is_refused_by_name(game, typed):
    game.table.tokens["orc"].properties["AC"] = typed
    card = game.click("attack", actor="knight", targets=["orc"])
    assert card["lines"][-1].startswith("Orc's AC is a formula")


def test_text_written_to_a_property_cannot_be_run(host):
    (host.rules / "profiles" / "maptool").mkdir(parents=True)
    (host.rules / "profiles/maptool/default.toml").write_text('[fields]\nside = "Side"\n', encoding="utf-8")
    game = Game(host)
    game.click("set-up", targets=["orc"], options={"side": "[r:1d6] {2}"})
    assert game.table.tokens["orc"].properties["Side"] == "(r:1d6) (2)"


@pytest.mark.parametrize("ruleset", ["trollsmyth", "trollsmyth-scifi", "trollsmyth-5e", "bastards-blade"])
def test_buttons_and_dialogs_match_the_rule_set(game, ruleset):
    game.choose(ruleset, "reason", "flaws")
    actions = actions_of(game.host.bridge.library.get(ruleset, ["reason", "flaws"]))
    menu, buttons = game.welcome["menu"], game.welcome["buttons"]
    assert set(menu["gm"]["forms"]) == {*actions, "undo"}
    assert set(menu["player"]["forms"]) == {id for id, action in actions.items() if not action.gm_only}
    labels = {panel: {button["label"] for button in made.values()} for panel, made in buttons.items()}
    assert labels["campaign"] == {"Panel", *(each.label for each in actions.values() if not each.gm_only)}
    assert labels["gm"] >= {"Undo", "Set up", *(each.label for each in actions.values() if each.gm_only)}
    for form in menu["gm"]["forms"].values():
        lines = (form["head"] + form["body"]).split("##")
        assert all(re.fullmatch(r"tb\w+\|[^|]+\|[^|]+\|[A-Z]+(\|[A-Z0-9= ]+)?", line) for line in lines)


def test_the_profile_in_the_manual_works(host):
    manual = (Path(__file__).parents[2] / "docs" / "maptool.md").read_text(encoding="utf-8")
    (host.rules / "profiles" / "maptool").mkdir(parents=True)
    profile = re.search("```toml\n(.*?)```", manual, re.DOTALL)[1]
    (host.rules / "profiles/maptool/default.toml").write_text(profile, encoding="utf-8")
    game = Game(host)
    orc = game.table.tokens["orc"]
    orc.properties = {"CurrentHP": "9", "MaxHP": "10", "Armour Class": "14"}
    game.click("attack", actor="knight", targets=["orc"], dice="attack 13")
    game.click("attack", actor="knight", targets=["orc"], dice="attack 14; damage 2")
    assert (orc.properties["CurrentHP"], orc.bars) == ("7", {"Wounds": 0.7})
