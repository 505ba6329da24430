import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.game import KNIGHT, LIBRARY, Game, refusal
from trollbridge.errors import Refusal
from trollbridge.rules.token import ATTRIBUTES
from trollbridge.vtt.clicks.running import BUG
from trollbridge.vtt.sheets.record import MAX_RECORD, Record, decode, encode

quickly = settings(max_examples=150, deadline=None, derandomize=True, database=None)

RECORD = Record(address="a", result="r", fields={"side": "[h: boom()] {x}", "level": 3})
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=9),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)
FIELDS = st.sampled_from(sorted(ATTRIBUTES))


def test_a_record_holds_nothing_that_a_macro_could_run():
    text = encode(RECORD, "Red")
    assert re.fullmatch(r"tb2\.[A-Za-z0-9_-]+\.[0-9a-f]{8}", text)
    assert decode(f" {text}\n", "Red") == RECORD


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ("tb1.e30.00000000", "Red's Trollbridge record is damaged"),
        ("tb1." + "A" * MAX_RECORD, "Red's Trollbridge record is damaged"),
        ("tb3.whatever", "Red was last changed by a newer Trollbridge"),
    ],
    ids=["checksum", "too long", "newer"],
)
def test_a_bad_record_is_refused_by_name_and_never_reset(record, words):
    game = Game()
    red = game.add("Red", KNIGHT)
    game.table.edit(red, record=record)
    assert words in refusal(game.damage(1, red))
    assert (game.table.sheets[red].record, game.hp(red)) == (record, 20)


def test_a_record_too_long_to_read_is_never_written():
    with pytest.raises(Refusal, match="Remove some old wounds"):
        encode(Record(fields={"side": "x" * MAX_RECORD}), "Red")


@quickly
@given(st.integers(0, 140), st.integers(0, 3), st.text(max_size=3))
def test_an_edited_record_is_refused_or_means_the_same(place, removed, inserted):
    text = encode(RECORD, "Red")
    try:
        record = decode(text[:place] + inserted + text[place + removed :], "Red")
    except Refusal:
        return
    assert record == RECORD


@quickly
@given(st.dictionaries(FIELDS, JSON, max_size=2), st.dictionaries(st.sampled_from(["hp", "ac"]), JSON))
def test_any_record_and_sheet_give_a_result_or_a_plain_refusal(fields, values):
    game = Game()
    red, ogre = game.add("Red", KNIGHT), game.add("Ogre")
    game.table.edit(red, record=encode(Record(fields={"weapon": "sword"} | fields), "Red"))
    game.edit(red, **values)
    for actor, target in ((red, ogre), (ogre, red)):
        (card,) = game.click("attack", target, actor=actor, dice="attack 19")
        assert BUG not in card.lines


@pytest.mark.parametrize("id", LIBRARY.ids())
def test_every_wound_and_rule_set_comes_back_as_it_was_stored(tmp_path, id):
    game = Game(tmp_path / "journal", ruleset=id)
    ruleset = game.setting.ruleset
    game.conversation.journal.keep_ruleset(ruleset)
    tokens = {}
    for condition in ruleset.conditions:
        address = game.add("Red", KNIGHT)
        game.click("add-wound", address, options={"condition": condition}, id=condition)
        tokens[condition] = address
    game.restart()
    journal = game.conversation.journal
    assert journal.ruleset(ruleset.fingerprint).fingerprint == ruleset.fingerprint
    results = [(journal.get(id).changes.get(address), address) for id, address in tokens.items()]
    assert sum(step is not None for step, _ in results) > 10
    assert all(step.after == game.token(address) for step, address in results if step)
    assert journal.loss is None
