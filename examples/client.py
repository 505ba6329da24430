"""A whole client for a running bridge: it pairs, keeps two tokens in a dict, and has one attack the other.

    python examples/client.py PAIRING-CODE [PORT]

It needs only the `websockets` package. docs/developers/protocol.md explains the messages.
"""

import json
import sys
import uuid

from websockets.sync.client import connect

SHEETS = {
    "knight": {"name": "Red Knight", "values": {"hp": 20, "ac": 2}, "record": ""},
    "ogre": {"name": "Ogre", "values": {"hp": 19, "ac": 5}, "record": ""},
}
DAMAGE = []  # each blow, as the cards give it


def converse(socket, message):
    """Sends the message, and obeys until the bridge asks for nothing more."""
    while True:
        socket.send(json.dumps(message))
        reply = json.loads(socket.recv())
        while reply["type"] == "wake":  # not a reply; this conversation will pick up that work too
            reply = json.loads(socket.recv())
        if reply["type"] == "read":
            sheets = [{"address": token} | SHEETS[token] for token in reply["tokens"] if token in SHEETS]
            message = {"type": "values", "id": reply["id"], "sheets": sheets}
        elif reply["type"] == "apply":
            message = apply(reply)
        elif reply["type"] == "failure":
            sys.exit(reply["text"])
        else:
            return reply


def apply(reply):
    """Checks every operation before it writes any. Icons and initiative are passed over."""
    writes, clashes = [], []
    for number, operation in enumerate(reply["operations"]):
        if operation["kind"] in ("value", "record"):
            sheet = SHEETS[operation["token"]]
            home, key = (sheet["values"], operation["key"]) if operation["key"] else (sheet, "record")
            writes.append((home, key, operation["value"]))
            if operation["checked"] and home.get(key) not in (operation["expect"], operation["value"]):
                clashes.append(number)
    if clashes:
        return {"type": "conflict", "id": reply["id"], "operations": clashes}
    for home, key, value in writes:
        home[key] = value
    for card in reply["cards"]:
        print(*card["lines"], sep="\n    ")
        DAMAGE.extend(each["amount"] for each in card["amounts"] if each["kind"] == "damage")
    return {"type": "done", "id": reply["id"]}


def click(action, **details):
    return {"type": "click", "id": uuid.uuid4().hex, "user": "GM", "gm": True, "action": action, **details}


def main(code, port=7655):
    with connect(f"ws://127.0.0.1:{port}/vtt/plain/1", proxy=None) as socket:
        # Keep the welcome's `key`, and next time send `hello` with it instead of pairing.
        converse(socket, {"type": "pair", "code": code, "world": "example", "title": "Example client"})
        converse(socket, {"type": "choose", "ruleset": "trollsmyth"})
        fighter = {"role": "pc", "class": "fighter", "level": 3, "weapon": "battle-axe"}
        converse(socket, click("set-up", targets=["knight"], options=fighter))
        converse(socket, click("attack", actor="knight", targets=["ogre"], dice="attack 17"))
    print(f"After {sum(DAMAGE)} damage, the ogre has {SHEETS['ogre']['values']['hp']} hit points.")


if __name__ == "__main__":
    main(*sys.argv[1:])
