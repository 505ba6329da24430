"""A fight as it crossed the wire between a real MapTool and the bridge. real/test_recording.py makes it."""

import json
import re
from pathlib import Path

PATH = Path(__file__).with_name("recorded_fight.jsonl")


def read():
    """The tokens at the start, the exchanges, and the tokens at the end."""
    start, *exchanges, end = map(json.loads, PATH.read_text(encoding="utf-8").splitlines())
    return start, exchanges, end


def write(start, exchanges, end):
    lines = (json.dumps(line, ensure_ascii=False) + "\n" for line in (start, *exchanges, end))
    PATH.write_text("".join(lines), encoding="utf-8", newline="\n")


def gist(reply):
    """What the macros act on. Wording and the inside of a record may change without a new recording."""
    keys = ("kind", "token", "key", "value", "checked")
    return without_records(
        {
            "type": reply["type"],
            "tokens": reply.get("tokens", []),
            "operations": [{key: each[key] for key in keys} for each in reply.get("operations", ())],
            "cards": [[card["kind"], card["audience"]] for card in reply.get("cards", ())],
        }
    )


def without_records(data):
    """Nor may a change in what a token shows at a glance need a new recording."""
    text = re.sub(r"tb\d+\.[\w.=-]+", "RECORD", json.dumps(data))
    return json.loads(re.sub(r'%7B%22party[^"]*', "GLANCE", text))
