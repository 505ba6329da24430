"""A click and all that has come of it so far. This is what the journal keeps."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

from ..rules import Token
from ..rules.upgrading import upgraded_token
from .click import Click, Message

State = Literal[
    "queued",  # to be run
    "waiting",  # the same, and the table has been told what it waits for
    "asking",  # suspended at a question
    "sent",  # decided, and not yet acknowledged
    "stuck",  # sent, and the GM must choose to finish or discard it
    "finishing",
    "discarding",
    "done",
    "undone",
]
CLOSED: tuple[State, ...] = ("done", "undone")

FINISH, DISCARD = "finish", "discard"


StoredToken = Annotated[Token, BeforeValidator(upgraded_token)]


class OpenQuestion(Message):
    id: str  # never used again, so that an old button cannot answer a later question
    key: str
    topic: str
    text: str
    choices: dict[str, str]  # labels, by value
    default: str
    owners: tuple[str, ...] = ()  # who may answer, besides the GMs
    about: str = ""  # the name of their token


class Presence(Message):
    """Who can know of a token."""

    name: str
    visible: bool = True
    owners: tuple[str, ...] = ()


class TokenChange(Message):
    """One token's part in a result."""

    before: StoredToken
    after: StoredToken
    earlier: str = ""  # the result that touched it last


class Entry(Message):
    click: Click
    at: float  # when it arrived, in seconds
    state: State = "queued"

    # What a second run needs in order to be the same as the first.
    rules: str = ""  # the rule set's fingerprint
    dice: dict[str, list[int]] = Field(default_factory=dict)
    answers: dict[str, str] = Field(default_factory=dict)
    also: tuple[str, ...] = ()  # tokens that it turned out to touch, besides the click's own
    present: dict[str, Presence] = Field(default_factory=dict)  # all that it had read when it last asked
    announced: dict[str, Token] = Field(default_factory=dict)  # as they were when a question told of its dice

    question: OpenQuestion | None = None
    asked: tuple[str, ...] = ()  # the ids of all its questions

    is_result: bool = False  # rather than a refusal, an answer or a repeat
    undoable: bool = False
    quiet: bool = False
    repeat: bool = False  # of a click with the same mark
    descending: bool = False  # which way AC runs in its changes
    changes: dict[str, TokenChange] = Field(default_factory=dict)
    undoes: tuple[str, ...] = ()
    delivery: str = ""  # what is sent to the VTT, word for word

    @property
    def id(self) -> str:
        return self.click.id

    @property
    def tokens(self) -> set[str]:
        return {*self.click.tokens, *self.also, *self.changes}

    def asking(self, state: State, **question: Any) -> Self:
        opened = OpenQuestion(id=f"{self.id}?{len(self.asked) + 1}", **question)
        return self.but(state=state, question=opened, asked=(*self.asked, opened.id))

    def undecided(self) -> Self:
        """Without its result, but with its dice and answers."""
        return self.but(state="queued", is_result=False, undoable=False, changes={}, undoes=(), delivery="")
