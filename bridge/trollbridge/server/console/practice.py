"""The practice table's calls. A console has one table, which lasts until it is laid again."""

from typing import Annotated

from pydantic import Field

from ...campaign.click import Addresses, Id, Message, Name, Options
from ...dice import Draw
from ...errors import TrollbridgeError
from ...vtt.adapter import Json
from ...vtt.protocol.forms import forms_of
from ...vtt.purposes import purposes_of
from ..bridge import Bridge
from .casts import Casts
from .choices import OfRules
from .table import PracticeTable


class Laying(OfRules):
    cast: Name = ""  # blank is the rule set's first


class Press(Message):
    action: Id
    actor: Name = ""
    actors: Addresses = ()
    targets: Addresses = ()
    options: Options = {}
    dice: Annotated[str, Field(max_length=1000)] = ""
    as_player: bool = False


class Practice:
    def __init__(self, bridge: Bridge, draw: Draw) -> None:
        self._bridge = bridge
        self._draw = draw
        self._casts = Casts(bridge.library)
        self._laid = Laying()
        self._table: PracticeTable | None = None

    def close(self) -> None:
        if self._table:
            self._table.close()

    def look(self, asked: Message) -> Json:
        try:
            return self._view()
        except TrollbridgeError as error:  # its rules have changed so much that its tokens no longer fit
            return self.lay(Laying()) | {"problem": f"{error}\nSo the table has been laid afresh."}

    def change_addons(self, asked: OfRules) -> Json:
        """The fight goes on."""
        self._current()
        before, self._laid = self._laid, self._laid.but(addons=asked.addons)
        try:
            return self._view()
        except TrollbridgeError:
            self._laid = before
            raise

    def lay(self, asked: Laying) -> Json:
        self._lay(asked)
        return self._view()

    def press(self, asked: Press) -> Json:
        refusal = self._current().press(**dict(asked))
        return self._view() | {"refusal": refusal}

    def next_turn(self, asked: Message) -> Json:
        self._current().next_turn()
        return self._view()

    def _current(self) -> PracticeTable:
        return self._table or self._lay(self._laid)

    def _lay(self, laying: Laying) -> PracticeTable:
        library = self._bridge.library
        laying.rules(library)
        id, cast = self._casts.one(laying.ruleset, laying.cast)
        before, self._laid = self._laid, laying.but(cast=id)
        try:
            # Looked up at each click, so that a saved house rule counts here at once.
            table = PracticeTable(lambda: self._laid.rules(library), cast.tokens.values(), self._draw)
        except TrollbridgeError:
            self._laid = before
            raise
        self.close()
        self._table = table
        return table

    def _view(self) -> Json:
        table, library = self._current(), self._bridge.library
        view = table.view() | self._laid.view(library)
        casts = self._casts.of(self._laid.ruleset)
        return view | {
            "cast": self._laid.cast,
            "purposes": purposes_of(table.rules()),
            "all_casts": [{"value": id, "label": cast.title} for id, cast in casts.items()],
            "actions": forms_of(table.rules()),
        }
