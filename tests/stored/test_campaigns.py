"""Each numbered folder holds what one release stored. Never edit one: add another, with `record.py`."""

import json
from pathlib import Path

import pytest

from tests.stored.table import resumed

SAMPLES = sorted(Path(__file__).parent.glob("*/campaigns/*"))


def name_of(sample):
    return f"{sample.parents[1].name}-{sample.name}"


def expected(sample):
    return json.loads((sample / "expected.json").read_bytes())


def differences(table, tokens):
    """As (stored, now). Values that later releases add are none of a sample's business."""
    seen = table.look()
    return {
        f"{address}.{key}": (value, seen[address].get(key))
        for address, values in tokens.items()
        for key, value in values.items()
        if seen[address].get(key) != value
    }


@pytest.mark.parametrize("sample", SAMPLES, ids=name_of)
def test_a_stored_key_opens_its_campaign_and_every_token_is_as_it_was(sample, tmp_path):
    (campaign,) = json.loads((sample / "campaigns.json").read_bytes())["campaigns"]
    with resumed(sample, tmp_path) as table:
        assert (table.welcome.ruleset, [*table.welcome.addons]) == (campaign["ruleset"], campaign["addons"])
        assert differences(table, expected(sample)["tokens"]) == {}
    assert not list(tmp_path.glob("*.damaged-*"))


@pytest.mark.parametrize(
    ("sample", "sequel"),
    [
        pytest.param(sample, sequel, id=f"{name_of(sample)}-{sequel}")
        for sample in SAMPLES
        for sequel in expected(sample)["afterwards"]
    ],
)
def test_a_stored_campaign_goes_on_as_it_would_have(sample, sequel, tmp_path):
    recorded = expected(sample)
    tokens = recorded["tokens"]
    with resumed(sample, tmp_path) as table:
        for outcome in recorded["afterwards"][sequel]:
            cards = [card for card in table.take(outcome["step"]) if card.kind != "notice"]
            told = (outcome["step"], [card.lines for card in cards])
            assert [card.kind for card in cards] == outcome["cards"], told
            tokens = {address: tokens[address] | outcome["changes"].get(address, {}) for address in tokens}
            assert differences(table, tokens) == {}, told
    assert not list(tmp_path.glob("*.damaged-*"))
