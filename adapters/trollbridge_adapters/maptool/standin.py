"""A default MapTool campaign in memory, which speaks to the bridge as the add-on's macros do."""

from collections.abc import Collection
from dataclasses import dataclass, field

from pydantic import JsonValue

from trollbridge.campaign.permissions import EVERYONE
from trollbridge.rules import Token
from trollbridge.vtt.adapter import Json
from trollbridge.vtt.protocol import Card, Read, Sheet, Welcome, operations
from trollbridge.vtt.protocol.operations import Operation
from trollbridge.vtt.standin import StandIn

from . import addon
from .incoming import HIDDEN, OUT_OF_SIGHT, SEEN
from .outgoing import property_of
from .text import as_property, marked, unmarked

DEFAULT_STATES = (
    "Dead",
    "Disabled",
    "Hidden",
    "Prone",
    "Incapacitated",
    "Other",
    "Other2",
    "Other3",
    "Other4",
)
_OFF_THE_TRACKER = "The token is not in the initiative list."


@dataclass
class MapToken:
    name: str
    pc: bool = False
    owners: tuple[str, ...] = ()
    properties: dict[str, str] = field(default_factory=dict)
    states: set[str] = field(default_factory=set)
    bars: dict[str, float] = field(default_factory=dict)
    initiative: str = ""
    sight: str = SEEN


class MapToolStandIn(StandIn):
    save = ""

    def __init__(self) -> None:
        super().__init__(icons=DEFAULT_STATES)
        self.tokens: dict[str, MapToken] = {}

    def create(self, token: Token) -> str:
        address = f"A{len(self.tokens):031X}"
        self.tokens[address] = MapToken(token.name, pc=token.role == "pc")
        return address

    def sheet(self, address: str, read: Read) -> Sheet | None:
        token = self.tokens.get(address)
        if token is None:
            return None
        return Sheet(
            address=address,
            name=token.name,
            kind="pc" if token.pc else "npc",
            owners=token.owners,
            visible=token.sight == SEEN,
            listable=token.sight == HIDDEN,
            values={path: token.properties.get(path, "") for path in read.paths},
            record=token.properties.get(addon.RECORD_PROPERTY, ""),
            icons=tuple(state for state in DEFAULT_STATES if state in token.states),
            initiative=float(token.initiative) if token.initiative else None,
        )

    def get(self, operation: Operation) -> JsonValue:
        return self.tokens[operation.token].properties.get(property_of(operation.kind, operation.key), "")

    def set(self, operation: Operation) -> None:
        token, key, value = self.tokens[operation.token], operation.key, as_property(operation.value)
        match operation.kind:
            case operations.VALUE | operations.RECORD:
                token.properties[property_of(operation.kind, key)] = value
            case operations.ICON if value == "1":
                token.states.add(key)
            case operations.ICON:
                token.states.discard(key)
            case operations.INITIATIVE:
                token.initiative = value
            case _ if value:
                token.bars[key] = float(value)
            case _:
                token.bars.pop(key, None)

    def to_wire(self, message: Json) -> Json:
        spelt = message | {"addon": addon.edition()}
        match message["type"]:
            case "pair":
                spelt["filled"] = f"tbCode={spelt.pop('code')} ## "
            case "click":
                spelt["user"] = marked(message["user"])
            case "values":
                spelt["sheets"] = [_spelt_sheet(sheet) for sheet in message["sheets"]]
        if message["type"] in ("values", "done", "conflict"):
            spelt["id"] = marked(message["id"])
        return spelt

    def from_wire(self, reply: Json) -> Json:
        reply = reply | {key: unmarked(reply[key]) for key in ("id", "key", "edition") if key in reply}
        match reply["type"]:
            case "welcome":
                return _only(reply, Welcome.model_fields)
            case "idle":
                reply["questions"] = []  # they were spelt for the panel
            case "read":
                reply["paths"] = [path for path in reply["paths"] if path != addon.RECORD_PROPERTY]
            case "apply":
                reply["operations"] = [_plain_operation(operation) for operation in reply["operations"]]
                reply["cards"] = [_only(card, Card.model_fields) for card in reply["cards"]]
        return reply


def _only(message: Json, keys: Collection[str]) -> Json:
    return {key: value for key, value in message.items() if key in keys}


def _plain_operation(operation: Json) -> Json:
    return operation | {key: unmarked(operation[key]) for key in ("expect", "value")}


def _spelt_sheet(sheet: Json) -> Json:
    values = sheet["values"] | {addon.RECORD_PROPERTY: sheet["record"]}
    initiative = sheet["initiative"]
    return {
        "address": sheet["address"],
        "name": marked(sheet["name"]),
        "kind": sheet["kind"],
        "sight": SEEN if sheet["visible"] else HIDDEN if sheet["listable"] else OUT_OF_SIGHT,
        "owners": [name for name in sheet["owners"] if name != EVERYONE],
        "shared": int(EVERYONE in sheet["owners"]),
        "values": {path: marked(value) for path, value in values.items()},
        "icons": sheet["icons"],
        "initiative": marked(_OFF_THE_TRACKER if initiative is None else f"{initiative:g}"),
    }
