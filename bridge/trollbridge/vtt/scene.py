"""The tokens that one click has had read so far."""

from collections.abc import Iterable, Mapping

from ..errors import Refusal
from ..rules import Token
from .adapter import Adapter, Setting
from .desk import Work, read
from .icons import Icons
from .operations import RECORD, Operation
from .protocol import Read, Values
from .reading import Reading, read_token
from .writing import write_token

GONE = "One of those tokens no longer exists. Select and target again."


class Scene:
    def __init__(self, id: str, adapter: Adapter, setting: Setting) -> None:
        self.setting = setting
        self.readings: dict[str, Reading] = {}
        self.gone: set[str] = set()
        self.unreadable: dict[str, Refusal] = {}
        self._id = id
        self._adapter = adapter

    @property
    def tokens(self) -> dict[str, Token]:
        return {address: reading.token for address, reading in self.readings.items()}

    def read(self, addresses: Iterable[str]) -> Work[None]:
        request = self.request(addresses)
        if request.tokens:
            self.take(request, (yield from read(request)))

    def request(self, addresses: Iterable[str]) -> Read:
        new = [address for address in addresses if address not in self.readings and not self.lacks(address)]
        profile = self.setting.profile
        count = len(self.readings) + len(self.gone) + len(self.unreadable)
        return Read(
            id=f"{self._id}/{count}",
            tokens=tuple(dict.fromkeys(new)),
            paths=profile.paths,
            extra=profile.extra.get("read"),
        )

    def take(self, request: Read, values: Values) -> None:
        sheets = {sheet.address: sheet for sheet in values.sheets}
        icons = Icons(self.setting.ruleset, self.setting.profile, values.icons)
        for address in request.tokens:
            if address not in sheets:
                self.gone.add(address)
                continue
            try:
                self.readings[address] = read_token(sheets[address], self._adapter, self.setting, icons)
            except Refusal as refusal:
                self.unreadable[address] = refusal

    def lacks(self, address: str) -> bool:
        return address in self.gone or address in self.unreadable

    def insist(self, addresses: Iterable[str], *, may_be_gone: bool = False) -> None:
        for address in addresses:
            if address in self.unreadable:
                raise self.unreadable[address]
            if address in self.gone and not may_be_gone:
                raise Refusal(GONE)

    def operations(self, tokens: Mapping[str, Token], stamps: Mapping[str, str]) -> tuple[Operation, ...]:
        """All that makes the tokens so. Records come last: a token whose record is written is complete."""
        operations = [
            operation
            for address, token in tokens.items()
            for operation in write_token(
                self.readings[address], token, stamps[address], self._adapter, self.setting
            )
        ]
        return tuple(sorted(operations, key=lambda operation: operation.kind == RECORD))
