"""The tokens that one click has had read so far."""

from collections.abc import Iterable, Mapping

from ...campaign.entry import Presence
from ...errors import Refusal
from ...rules import Token, Unread
from ..adapter import Adapter, Setting
from ..protocol import Read, Sheet, Values
from ..protocol.operations import RECORD, Operation
from ..sheets.icons import Icons
from ..sheets.reading import Reading, read_token
from ..sheets.record import Counted
from ..sheets.writing import write_token
from .exchange import Exchange, read

GONE = "One of those tokens no longer exists. Select and target again."


class Roster:
    def __init__(self, id: str, adapter: Adapter, setting: Setting, earlier: "Roster | None" = None) -> None:
        """Sheets that are as the `earlier` click found them are not worked out again."""
        self.setting = setting
        self.tokens: dict[str, Token] = {}
        self.present: dict[str, Presence] = {}  # unreadable ones too
        self.unlisted: set[str] = set()  # those that a place on the tracker would give away
        self.stamps: dict[str, str] = {}
        self.counted: dict[str, Counted] = {}
        self.items: dict[str, str] = {}  # what the click has a token use
        self.gone: set[str] = set()
        self.unreadable: dict[str, Refusal] = {}
        self._readings: dict[str, Reading] = {}
        earlier = earlier if earlier and earlier.setting == setting else None
        self._earlier = earlier._readings if earlier else {}
        self._icons: Icons = earlier._icons if earlier else Icons(setting.ruleset, setting.profile, None)
        self.id = id
        self._adapter = adapter

    def read(self, addresses: Iterable[str]) -> Exchange[None]:
        if unread := self._unread(addresses):
            request = self.request(unread)
            self.take(request, (yield from read(request)))

    def read_more(self, unread: Unread) -> Exchange[None]:
        if not self._unread(unread.addresses):
            raise AssertionError(f"a rule asks again for {unread.addresses}")
        yield from self.read(unread.addresses)

    def request(self, addresses: Iterable[str]) -> Read:
        profile = self.setting.profile
        count = len(self._readings) + len(self.gone) + len(self.unreadable)
        return Read(
            id=f"{self.id}/{count}",
            tokens=tuple(dict.fromkeys(addresses)),
            paths=profile.paths,
            extra=profile.extra.get("read"),
        )

    def _unread(self, addresses: Iterable[str]) -> list[str]:
        return [address for address in addresses if address not in self._readings and not self.lacks(address)]

    def take(self, request: Read, values: Values) -> None:
        sheets = {sheet.address: sheet for sheet in values.sheets}
        if values.icons != self._icons.available:
            self._icons = Icons(self.setting.ruleset, self.setting.profile, values.icons)
        for address in request.tokens:
            sheet = sheets.get(address)
            if sheet is None:
                self.gone.add(address)
                continue
            self.present[address] = Presence(name=sheet.name, visible=sheet.visible, owners=sheet.owners)
            if not (sheet.visible or sheet.listable):
                self.unlisted.add(address)
            try:
                reading = self._read(sheet)
            except Refusal as refusal:
                self.unreadable[address] = refusal
                continue
            self._readings[address] = reading
            self.tokens[address] = reading.token
            self.stamps[address] = reading.stamp
            self.counted[address] = reading.counted

    def _read(self, sheet: Sheet) -> Reading:
        if item := self.items.get(sheet.address):
            sheet = self._adapter.holding(sheet, item, self.setting)
        known = self._earlier.get(sheet.address)
        if known and known.sheet == sheet and known.icons is self._icons:
            return known
        return read_token(sheet, self._adapter, self.setting, self._icons)

    def changed_by_hand(self) -> dict[str, Token]:
        """Those whose icons have started or ended a wound since they were last written."""
        readings = self._readings.items()
        return {address: reading.token for address, reading in readings if reading.token != reading.written}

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
        only_counted = {
            address: reading.token
            for address, reading in self._readings.items()
            if address not in tokens and self.counted[address] != reading.counted
        }
        stamps = {**self.stamps, **stamps}
        operations = [
            operation
            for address, token in {**tokens, **only_counted}.items()
            for operation in write_token(
                self._readings[address],
                token,
                stamps[address],
                self.counted[address],
                self._adapter,
                self.setting,
            )
        ]
        return tuple(sorted(operations, key=lambda operation: operation.kind == RECORD))
