"""The practice table's calls. A console has one table, which lasts until it is laid again."""

from typing import Annotated

from pydantic import Field

from ...campaign.click import Addresses, Id, Message, Name, Options
from ...dice import Draw
from ...errors import TrollbridgeError
from ...vtt.adapter import Json
from ...vtt.protocol.forms import forms_of
from ..bridge import Bridge
from .casts import cast_of, casts_for
from .choices import OfRules, rule_choices
from .table import PracticeTable


class Laying(OfRules):
    cast: Name = ""  # blank is the rule set's first


class Press(Message):
    action: Id
    actor: Name = ""
    targets: Addresses = ()
    options: Options = {}
    dice: Annotated[str, Field(max_length=1000)] = ""


class Practice:
    def __init__(self, bridge: Bridge, draw: Draw) -> None:
        self._bridge = bridge
        self._draw = draw
        self._laid = Laying()
        self._table: PracticeTable | None = None

    def close(self) -> None:
        if self._table:
            self._table.close()

    def look(self, asked: Message) -> Json:
        try:
            return self._view()
        except TrollbridgeError:  # its rule set has been broken or taken away
            return self.lay(Laying())

    def lay(self, asked: Laying) -> Json:
        self._lay(asked)
        return self._view()

    def press(self, asked: Press) -> Json:
        self._current().press(**dict(asked))
        return self._view()

    def next_turn(self, asked: Message) -> Json:
        self._current().next_turn()
        return self._view()

    def _current(self) -> PracticeTable:
        return self._table or self._lay(self._laid)

    def _lay(self, laying: Laying) -> PracticeTable:
        bridge = self._bridge
        laying.rules(bridge.library)
        id, cast = cast_of(bridge.library, laying.ruleset, laying.cast)
        # Looked up at each click, so that a saved house rule counts here as soon as it does in a campaign.
        table = PracticeTable(lambda: laying.rules(bridge.library), cast.tokens.values(), self._draw)
        self.close()
        self._table, self._laid = table, laying.but(cast=id)
        return table

    def _view(self) -> Json:
        table, library = self._current(), self._bridge.library
        view = table.view() | dict(self._laid) | rule_choices(library)
        casts = casts_for(library, self._laid.ruleset)
        return view | {
            "all_casts": [{"value": id, "label": cast.title} for id, cast in casts.items()],
            "actions": forms_of(table.rules()),
        }
