"""What authors of other clients are given: the example and the schema.

To bring the schema up to date: python -m tests.server.test_published
"""

import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner
from pydantic import TypeAdapter
from websockets.sync.client import connect

from tests.game import LIBRARY
from trollbridge.cli import main
from trollbridge.server import Bridge, running
from trollbridge.vtt.protocol import PROTOCOL, Incoming, Reply, Wake

ROOT = Path(__file__).parents[2]
SCHEMA = ROOT / "docs" / "developers" / "protocol.schema.json"


def schema():
    sides = [
        ("FromVtt", "validation", TypeAdapter(Incoming)),
        ("FromBridge", "validation", TypeAdapter(Reply | Wake)),
    ]
    unions, whole = TypeAdapter.json_schemas(sides, title=f"Trollbridge protocol {PROTOCOL}")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": whole["title"],
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name, _ in unions],
        "$defs": {name: union for (name, _), union in unions.items()} | whole["$defs"],
    }


def test_the_schema_is_current():
    """Its models and their fields, for pydantic's spelling of the details varies from release to release."""

    def outline(schema):
        return {name: sorted(model.get("properties", ())) for name, model in schema["$defs"].items()}

    assert outline(json.loads(SCHEMA.read_text(encoding="utf-8"))) == outline(schema())


def test_the_example_client_lands_a_blow_and_its_campaign_has_a_log(tmp_path):
    bridge = Bridge(tmp_path, LIBRARY)
    with running(bridge) as port:
        command = [
            sys.executable,
            "-X",
            "utf8",
            ROOT / "examples" / "client.py",
            bridge.pairing.code,
            str(port),
        ]
        output = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    damage, left = map(int, re.search(r"After ([0-9]+) damage, the ogre has ([0-9]+) hit", output).groups())
    assert 0 < damage == 19 - left
    assert "Red Knight attacks Ogre" in CliRunner().invoke(main, ["log", "--data", tmp_path]).output
    assert CliRunner().invoke(main, ["doctor", "--data", tmp_path, "--port", "0"]).exit_code == 0


def test_the_dead_stay_dead_for_a_client_that_has_no_icons(tmp_path, capsys):
    client = runpy.run_path(ROOT / "examples" / "client.py")
    bridge = Bridge(tmp_path, LIBRARY)
    with running(bridge) as port, connect(f"ws://127.0.0.1:{port}/vtt/plain/1", proxy=None) as socket:
        client["converse"](socket, {"type": "pair", "code": bridge.pairing.code, "world": "example"})
        client["converse"](socket, {"type": "choose", "ruleset": "bx"})
        for action in ("damage", "heal"):
            client["converse"](socket, client["click"](action, targets=["ogre"], options={"amount": 99}))
    assert "Already dead: Ogre" in capsys.readouterr().out


if __name__ == "__main__":
    SCHEMA.write_text(json.dumps(schema(), indent=1) + "\n", encoding="utf-8")
