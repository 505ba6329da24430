"""Messages as the macros spell them, put into the protocol's own terms."""

import re
import textwrap

from trollbridge.campaign.permissions import EVERYONE
from trollbridge.errors import Refusal
from trollbridge.vtt.adapter import Json

from . import addon, chat, choosing, dialogs, names
from .text import unmarked

SEEN, HIDDEN, OUT_OF_SIGHT = "seen", "hidden", "out of sight"  # as sight.mts has them

_UNNUMBERED = ("", "null")  # the place of a token that the GM has put on the tracker
_NUMBER = re.compile(r"-?[0-9]{1,9}(\.[0-9]+)?")
_MARKED = ("id", "key", "user")


def decode(message: Json) -> Json:
    message = dict(message)
    if message.pop("addon", None) != addon.edition():
        raise Refusal(
            "This campaign's add-on does not match the bridge. Run the command trollbridge install maptool, "
            "add the new file in File > Add On Libraries, and run Set up."
        )
    message |= {key: unmarked(message[key]) for key in _MARKED if key in message}
    if "maps" in message:  # macros cannot learn the campaign's name, so the console knows it by its maps
        message["title"] = textwrap.shorten(unmarked(message.pop("maps")), 60, placeholder="…")
    filled = str(message.pop("filled", ""))
    parts = dialogs.read(filled, message.pop("legend", {}))
    message |= parts.get("", {})
    match message.get("type"):
        case "pair":
            message["code"] = dialogs.assignments(filled).get("tbCode", "")
        case "choose" if "addons" in parts:
            message["addons"] = choosing.ticked(parts["addons"])
        case "choose" if "changes" in parts:
            message["changes"] = names.changes(parts["changes"])
        case "click":
            message["options"] = _options(message) | parts.get("options", {})
        case "describe" if "sheet" in message:
            message["sheet"] = _sheet(message["sheet"])
        case "values":
            message["sheets"] = [_sheet(sheet) for sheet in message["sheets"]]
    return message


def _options(click: Json) -> Json:
    """Takes out of a click the options that came from a macro or a card's link."""
    given = click.get("options", {})
    options = {id: unmarked(value) if isinstance(value, str) else value for id, value in given.items()}
    if "packed" in click:
        options = chat.unpack_options(click.pop("packed"))
    return options


def _sheet(sheet: Json) -> Json:
    values = {path: unmarked(value) for path, value in sheet["values"].items()}
    initiative = unmarked(sheet["initiative"])
    return {
        "address": sheet["address"],
        "name": unmarked(sheet["name"]),
        "kind": sheet["kind"],
        "owners": [EVERYONE] if sheet["shared"] else [name for name in sheet["owners"] if name != EVERYONE],
        "visible": sheet["sight"] == SEEN,
        "listable": sheet["sight"] == HIDDEN or initiative in _UNNUMBERED,
        "record": values.pop(addon.RECORD_PROPERTY),
        "values": values,
        "icons": sheet["icons"],
        "initiative": _initiative(initiative),
    }


def _initiative(text: str) -> float | None:
    """A token that is off the tracker gives a sentence, and one that is on it twice gives a list."""
    number = _NUMBER.match(text)
    return float(number[0]) if number else None
