"""Tokens in the protocol's own shape, for the practice table and for scripts and bots."""

from importlib.resources import files
from pathlib import Path

from pydantic import JsonValue

from ..errors import Refusal
from ..rules import RuleSet, Token
from .adapter import Adapter, Installed
from .protocol import Facts, Read, Sheet
from .protocol.operations import ICON, INITIATIVE, RECORD, Operation
from .standin import StandIn


class PlainTable(StandIn):
    def __init__(self) -> None:
        super().__init__()
        self.sheets: dict[str, Sheet] = {}
        self._created = 0

    def create(self, token: Token) -> str:
        self._created += 1
        address = f"token-{self._created}"
        self.sheets[address] = Sheet(address=address, name=token.name)
        return address

    def edit(self, address: str, **changes: object) -> None:
        self.sheets[address] = self.sheets[address].but(**changes)

    def sheet(self, address: str, read: Read) -> Sheet | None:
        return self.sheets.get(address)

    def get(self, operation: Operation) -> JsonValue:
        sheet = self.sheets[operation.token]
        return sheet.record if operation.kind == RECORD else sheet.values.get(operation.key)

    def set(self, operation: Operation) -> None:
        sheet = self.sheets[operation.token]
        if operation.kind in (RECORD, INITIATIVE):
            self.edit(sheet.address, **{operation.kind: operation.value})
        elif operation.kind == ICON:
            others = tuple(icon for icon in sheet.icons if icon != operation.key)
            self.edit(sheet.address, icons=(*others, operation.key) if operation.value else others)
        else:
            self.edit(sheet.address, values=sheet.values | {operation.key: operation.value})


class PlainAdapter(Adapter):
    name = "plain"
    title = "Plain tokens"
    transport = "websocket"
    profiles = files(__package__) / "plain_profiles"

    def profile_for(self, facts: Facts) -> str:
        return "plain"

    def install(self, to: Path | None) -> Installed:
        raise _nothing_to_install()

    def download(self) -> tuple[str, bytes]:
        raise _nothing_to_install()

    def stand_in(self, ruleset: RuleSet) -> PlainTable:
        return PlainTable()


def _nothing_to_install() -> Refusal:
    return Refusal("Plain tokens need no VTT, so there is nothing to install.")
