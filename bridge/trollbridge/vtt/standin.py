"""The loop that runs inside a VTT, in Python, over tokens that a subclass keeps in that VTT's shape."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from pydantic import ConfigDict, JsonValue, TypeAdapter

from ..campaign.click import Message
from ..rules import Token
from .adapter import Json
from .protocol import Again, Apply, Card, Conflict, Done, Facts, Read, Reply, Sheet, Values, Welcome
from .protocol.operations import Operation

Send = Callable[[Json], Json]
"""Carries one message to the bridge, and brings back the reply."""

_REPLY: TypeAdapter[Reply] = TypeAdapter(Reply, config=ConfigDict(defer_build=True))


class StandIn(ABC):
    save: str | None = None  # what the campaign keeps for the bridge; "" at first, in a VTT that has saves

    def __init__(self, facts: Facts | None = None, icons: Sequence[str] | None = None) -> None:
        self.facts = facts or {}
        self.icons = None if icons is None else tuple(icons)
        self.chat: dict[str, Card] = {}

    @abstractmethod
    def create(self, token: Token) -> str:
        """Makes a token and gives its address. Whatever this leaves out is then written by operations."""

    @abstractmethod
    def sheet(self, address: str, read: Read) -> Sheet | None:
        """None if the token is gone."""

    @abstractmethod
    def get(self, operation: Operation) -> JsonValue:
        """What a checked operation finds. Raises KeyError if the token is gone."""

    @abstractmethod
    def set(self, operation: Operation) -> None:
        """Raises KeyError if the token is gone."""

    def to_wire(self, message: Json) -> Json:
        """The reverse of the adapter's `decode`."""
        return message

    def from_wire(self, reply: Json) -> Json:
        """The reverse of the adapter's `encode` or `spell`."""
        return reply

    def spell(self, message: Message) -> Json:
        return self.to_wire(message.model_dump(mode="json"))

    def with_save(self, spelt: Json) -> Json:
        return spelt if self.save is None else spelt | {"save": self.save}

    def understand(self, reply: Json) -> Reply:
        return _REPLY.validate_python(self.from_wire(reply))

    def converse(self, send: Send, message: Message) -> Reply:
        """Over a wire."""
        return self.obey(lambda message: self.understand(send(self.with_save(self.spell(message)))), message)

    def obey(self, ask: Callable[[Message], Reply], message: Message) -> Reply:
        """Sends the message, and obeys until a reply asks for nothing more."""
        while True:
            reply = ask(message)
            if isinstance(reply, Read):
                message = self.read(reply)
            elif isinstance(reply, Apply):
                message = self.apply(reply)
            elif not isinstance(reply, Again):
                if isinstance(reply, Welcome):
                    self.save = reply.save or self.save
                return reply

    def read(self, read: Read) -> Values:
        sheets = (self.sheet(address, read) for address in read.tokens)
        return Values(id=read.id, sheets=tuple(filter(None, sheets)), icons=self.icons)

    def apply(self, apply: Apply) -> Done | Conflict:
        clashes = [place for place, operation in enumerate(apply.operations) if self._clashes(operation)]
        if clashes:
            return Conflict(id=apply.id, operations=tuple(clashes))
        self.save = apply.save or self.save
        for operation in apply.operations:
            try:
                self.set(operation)
            except KeyError:
                continue
        for card in apply.cards:
            self.chat.setdefault(card.id, card)
        return Done(id=apply.id)

    def _clashes(self, operation: Operation) -> bool:
        try:
            return operation.checked and self.get(operation) not in (operation.expect, operation.value)
        except KeyError:
            return True
