"""Makes the samples of the installed release: `python -m tests.stored.record tests/stored/N/campaigns/*`.

Each folder's `play.toml` is played up to its open question, and what the bridge and the client then hold is
saved beside it. `expected.json` gets every token as it stood, and what each later step changed.
"""

import json
import shutil
import sqlite3
import sys
import tomllib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.stored.table import WORLD, Table, resumed
from trollbridge.harness.tokens import declared_tokens
from trollbridge.vtt.protocol import Sheet
from trollbridge.vtt.standin_tokens import place

SEEDS = (0, 1, 2)


class NewTable(Table):
    def create(self, token):
        owners = ("Ann",) if token.role == "pc" else ()
        self.sheets[token.name] = Sheet(address=token.name, name=token.name, owners=owners)
        return token.name


def store(sample, play, data_dir):
    with NewTable(data_dir, sample.parents[1] / "rules", prefix="click") as table:
        key = table.say("pair", code=table.bridge.pairing.code, world=WORLD, title=sample.name).key
        table.say("choose", ruleset=play["ruleset"], addons=play["addons"])
        (campaign,) = table.bridge.registry.campaigns
        setting = table.bridge.setting(campaign)
        for token in declared_tokens(setting.ruleset, play["tokens"], sample).values():
            place(table, token, table.bridge.adapter("plain"), setting)
        for step in play["steps"]:
            table.now += 60
            cards = table.take(step)
            assert "refusal" not in [card.kind for card in cards], cards[-1].lines
        assert cards[-1].kind == "question", cards[-1].lines
    sheets = [sheet.model_dump(exclude_defaults=True) for sheet in table.sheets.values()]
    write(sample / "client.json", {"key": key, "question": table.question, "sheets": sheets})
    shutil.copy(data_dir / "campaigns.json", sample)
    (journal,) = data_dir.glob("journal-*.sqlite3")
    with closing(sqlite3.connect(journal)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        lines = [*connection.iterdump(), f"PRAGMA user_version = {version};", ""]
    (sample / f"{journal.stem}.sql").write_text("\n".join(lines), encoding="utf-8")


def outcome(table, step):
    before = table.look()
    kinds = [card.kind for card in table.take(step) if card.kind != "notice"]
    changes = {
        address: changed
        for address, values in table.look().items()
        if (changed := {key: value for key, value in values.items() if value != before[address].get(key)})
    }
    return {"step": step, "cards": kinds, "changes": changes}


def undoing(table):
    yield outcome(table, {"action": "cancel"})
    while (undone := outcome(table, {"action": "undo"}))["cards"] != ["refusal"]:
        yield undone
        if undone["cards"] != ["result"]:
            yield (undone := outcome(table, {"answer": "yes"}))
            assert undone["cards"] == ["result"]
    yield undone


def expected(sample, play, seed):
    afterwards = {}
    for name, steps in {**play["afterwards"], "undo-everything": None}.items():
        with TemporaryDirectory() as folder, resumed(sample, Path(folder), seed) as table:
            tokens = table.look()
            afterwards[name] = [outcome(table, step) for step in steps] if steps else list(undoing(table))
    return {"tokens": tokens, "afterwards": afterwards}


def write(path, content):
    path.write_text(spread(content) + "\n", encoding="utf-8")


def spread(value, indent=""):
    """JSON with a line for each token and each step."""
    inner = indent + "  "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + json.dumps(each) for each in value) + f"\n{indent}]"
    if isinstance(value, dict) and len(indent) < 4:
        pairs = (f"{inner}{json.dumps(key)}: {spread(each, inner)}" for key, each in value.items())
        return "{\n" + ",\n".join(pairs) + f"\n{indent}}}"
    return json.dumps(value)


def record(sample):
    play = tomllib.loads((sample / "play.toml").read_text(encoding="utf-8"))
    with TemporaryDirectory() as folder:
        store(sample, play, Path(folder))
    first, *others = (expected(sample, play, seed) for seed in SEEDS)
    write(sample / "expected.json", first)
    assert all(other == first for other in others), f"{sample}: type in every die that a later step rolls."


if __name__ == "__main__":
    for folder in sys.argv[1:]:
        record(Path(folder).resolve())
