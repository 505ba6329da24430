"""Reading and writing tokens under profiles."""

import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.game import KNIGHT, LIBRARY, Game, refusal
from trollbridge.vtt.adapter import Writing
from trollbridge.vtt.plain import PlainAdapter
from trollbridge.vtt.protocol.operations import VALUE, Operation
from trollbridge.vtt.sheets.profile import Profile


def game_with(toml, **details):
    return Game(profile=Profile.model_validate(tomllib.loads(toml) | {"title": "Test"}), **details)


def bare(game, **values):
    address = game.add("Thing", {})
    game.table.edit(address, record="", values=values)
    return address


@pytest.mark.parametrize(
    ("field", "attribute", "typed", "meant"),
    [
        ("hp", "hp", " 7 ", 7),
        ("hp", "hp", "5/10", 5),
        ("hp", "hp", "−3", -3),
        ("hp", "hp", 7.0, 7),
        ("hp", "hp", "—", None),
        ("ac", "ac", "7 [12]", 7),
        ("xp", "xp", "12,500", 12500),
        ("str", "strength", "18/76", 18),
        ("move", "move", "120' (40')", 120),
        ("move", "move", "3/9 (swim- ming) or 27 (jet)", 3),
        ("hd", "hd", "4d8+1", "4+1"),
        ("hd", "hd", "1d4 hp", "0.5"),
        ("hd", "hd", "10 + 1d4hp", "10+1"),
        ("hd", "hd", 3, "3"),
        ("helmet", "helmet", "Yes", True),
        ("helmet", "helmet", 0, False),
        ("role", "role", "PC", "pc"),
        ("weapon", "weapon", "Battle Axe +1", "battle-axe"),
        ("weapon", "weapon", "None", "none"),
        ("class", "class_", "Magic-User", "magic-user"),
        ("slots", "slots", "2/1", (2, 1)),
    ],
)
def test_values_are_read_as_people_type_them(field, attribute, typed, meant):
    game = game_with(f'fields.{field} = "box"')
    assert getattr(game.token(bare(game, box=typed)), attribute) == meant


@pytest.mark.parametrize("typed", ["1d8", "12-3", "1e3", "[r: 1d6]", "lots", "9" * 400, {"value": 3}])
def test_a_value_that_could_be_misread_is_refused_by_name(typed):
    game = game_with('fields.hp = "HP"')
    assert refusal(game.damage(1, bare(game, HP=typed))).startswith("Thing's HP cannot be read: it must")


def test_a_range_of_hit_dice_is_refused_but_dice_with_a_large_minus_are_not():
    game = game_with('fields = { hp = "HP", hd = "HD" }')
    assert game.token(bare(game, HD="1d8-2")).hd == "1-2"
    assert "not a range" in refusal(game.damage(1, bare(game, HP=5, HD="2-8")))


@pytest.mark.parametrize("field", ["damage", "extra_damage"])
def test_a_refusal_does_not_give_a_monsters_dice_away(field):
    game = game_with(f'fields = {{ hp = "HP", {field} = "box" }}')
    said = refusal(game.damage(1, bare(game, HP=5, box="7d6q fire")))
    assert said.startswith("Thing's box cannot be read: it must be dice, such as 1d6+1.")


def test_only_a_character_is_told_that_its_maximum_was_assumed():
    game = Game()
    cards = game.damage(1, game.add("Rat", {"hp": 3}), game.add("Mira", {"hp": 9, "role": "pc"}))
    assert [line.split()[0] for line in cards[0].lines if "had no maximum" in line] == ["Mira"]


def test_the_words_around_a_number_are_kept():
    game = Game()
    thing = bare(game, hp="5/10")
    game.damage(2, thing)
    assert game.hp(thing) == "3/10"


def test_scales_and_alternative_paths():
    game = game_with("""
        ac = "ascending"
        fields.ac = "aac"
        fields.attack_bonus = {path = "thac0", subtract_from = 19}
        fields.move = {path = ["new", "old"], times = 3}
    """)
    thing = bare(game, aac=15, thac0=17, old=40)
    token = game.token(thing)
    assert (token.ac, token.attack_bonus, token.move) == (4, 2, 120)
    game.click("set-up", thing, options={"ac": 2, "attack_bonus": 5, "move": 90})
    assert game.table.sheets[thing].values == {"aac": 17, "thac0": 14, "old": 30}


def test_an_ac_in_the_record_survives_a_change_of_direction():
    game = game_with("")
    red = game.add("Red", KNIGHT)
    game.setting = game.setting._replace(ruleset=LIBRARY.get("trollsmyth-scifi"))
    assert game.token(red).ac == 15


def test_a_kind_has_its_own_defaults_which_the_record_can_beat():
    game = game_with('kinds.character.defaults.role = "pc"')
    thing = bare(game)
    game.table.edit(thing, kind="character")
    assert game.token(thing).role == "pc"
    game.click("set-up", thing, options={"role": "minion"})
    assert game.token(thing).role == "minion"


def test_a_derived_field_is_never_written_and_the_record_stands_in_until_the_sheet_changes():
    game = game_with('fields.weapon = {home = "derived", path = "held"}')
    thing = bare(game, held="Bohemian ear-spoon")
    game.click("set-up", thing, options={"weapon": "pole-arm"})
    game.click("set-up", thing, options={"level": 2})
    assert game.table.sheets[thing].values == {"held": "Bohemian ear-spoon"}
    assert game.token(thing).weapon == "pole-arm"
    game.edit(thing, held="Mace")
    assert game.token(thing).weapon == "mace"


def test_a_lost_shield_is_unequipped_where_ac_is_derived():
    class Equipping(PlainAdapter):
        def derive(self, sheet, setting):
            shield = sheet.values.get("equipped", False)
            return {"shield": shield, "ac": 5 - shield}

        def write(self, change, setting):
            if change.before.shield == change.after.shield:
                return Writing()
            values = {"expect": change.sheet.values.get("equipped"), "value": change.after.shield}
            after = change.sheet.model_copy(update={"values": {"equipped": change.after.shield}})
            return Writing([Operation(kind=VALUE, token=after.address, key="equipped", **values)], after)

    game = game_with('fields.hp = "hp"', adapter=Equipping())
    red, ogre = game.add("Red", KNIGHT, shield=True), game.add("Ogre")
    game.press(game.click("attack", red, actor=ogre, dice="attack 19")[0], "Yes")
    assert (game.table.sheets[red].values["equipped"], game.token(red).ac) == (False, 5)
    game.edit(red, equipped=True)
    assert (game.token(red).shield, game.token(red).ac) == (True, 4)


def test_a_mirrored_penalty_shows_on_the_sheet_and_counts_once():
    game = game_with('fields.ac = {path = "ac", mirror = true}', ruleset="bastards-blade")
    red = game.add("Red", KNIGHT, ac=14)
    worse = 1 if game.setting.ruleset.ac.descending else -1
    game.click("add-wound", red, options={"condition": "off-balance"})
    game.damage(1, red)
    assert (game.table.sheets[red].values["ac"], game.token(red).ac) == (14 + worse, 14)
    game.edit(red, ac=16 + worse)
    game.click("remove-wound", red, options={"condition": "off-balance"})
    assert game.table.sheets[red].values["ac"] == 16


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(st.integers(-9, 9), st.integers(0, 99)), max_size=4))
def test_what_a_sheet_cannot_hold_is_still_read_back(changes):
    game = game_with('fields.hp = {path = "hp", least = 0}\nfields.move = {path = "move", times = 3}')
    for hp, move in changes:
        thing = game.add("Thing", hp=hp, move=move)
        game.click("set-up", thing, options={"level": 2})
        assert (game.token(thing).hp, game.token(thing).move) == (hp, move)
        assert game.hp(thing) == max(hp, 0)


def test_a_result_that_a_token_cannot_hold_is_refused_by_name():
    game = Game()
    red = game.add("Red", KNIGHT, max_hp=10**9)
    cards = game.click("level-up", red, options={"force": True})
    assert "Red's max hp past what a token can hold" in refusal(cards)


def test_icons_changed_by_hand_start_and_end_conditions():
    game = Game()
    red = game.add("Red", KNIGHT)
    game.click("add-wound", red, options={"condition": "stunned"})
    game.table.edit(red, icons=("prone", "flying"))
    assert game.conditions(red) == {"prone"}
    game.click("stand", actor=red)
    assert (game.conditions(red), game.table.sheets[red].icons) == (set(), ("flying",))


def test_conditions_share_the_first_icon_that_the_vtt_has():
    game = game_with('icons = {unconscious = ["Asleep", "Down"], stunned = "Down", prone = "Prone"}')
    game.table.icons = ("Down",)
    red = game.add("Red", KNIGHT)
    for condition in ("stunned", "prone"):
        game.click("add-wound", red, options={"condition": condition})
    assert game.table.sheets[red].icons == ("Down",)
    assert game.conditions(red) == {"stunned", "prone"}
    game.table.icons = ("Down", "Prone")
    game.damage(1, red)
    assert game.table.sheets[red].icons == ("Down", "Prone")


def test_following_an_icon_ends_its_wound_for_good_and_is_in_no_undos_way():
    game = Game()
    red = game.add("Red", KNIGHT)
    game.click("add-wound", red, options={"condition": "stunned", "lasts": "5 rounds"})
    game.damage(3, red)
    game.table.edit(red, icons=())
    assert game.click("follow", red, "deleted", automatic=True) == []
    game.table.edit(red, icons=("stunned",))
    assert game.token(red).conditions[0].clock != 5 * game.setting.ruleset.time.round
    game.click("undo")
    assert game.hp(red) == 20


def test_a_token_is_read_afresh_when_its_sheet_or_the_rules_change():
    game = Game()
    ogre = game.add("Ogre", weapon="sword", damage=None)
    assert "sword +3 for 1d6" in game.click("status", ogre)[0].lines[1]
    game.edit(ogre, hp=7)
    assert "7/100 hp" in game.click("status", ogre)[0].lines[1]
    game.setting = game.setting._replace(ruleset=LIBRARY.get("bastards-blade"))
    assert "sword +4 for 1d8" in game.click("status", ogre)[0].lines[1]
