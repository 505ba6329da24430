"""The messages between a VTT and the bridge. docs/developers/protocol.md tells their order."""

from typing import Annotated, Final, Literal

from pydantic import Field

from ...campaign.click import Click, Id, Message, Name, Options, Raw
from ...campaign.save import Scale
from ...rules.actions.action import Targets, Whom
from .operations import Operation

PROTOCOL: Final = 1
DEFAULT_PORT: Final = 7655

Facts = dict[str, Raw]
"""What an adapter needs to know of a VTT: its game system, version and settings."""


# From the VTT


class Pair(Message):
    type: Literal["pair"] = "pair"
    code: Name
    world: Id  # the VTT's own lasting id for the campaign
    title: Name = ""
    facts: Facts = {}
    save: str | None = None  # what the bridge gave the campaign to keep; every message carries it
    place: Name = ""  # the VTT's name for the campaign, if a copy gets another


class Hello(Message):
    type: Literal["hello"] = "hello"
    key: Name = ""  # over POST, every message but `pair` carries it
    world: Id
    title: Name = ""
    facts: Facts = {}
    save: str | None = None
    place: Name = ""


class Choose(Message):
    type: Literal["choose"] = "choose"
    ruleset: Id
    addons: Annotated[tuple[Id, ...], Field(max_length=60)] = ()
    profile: Name = ""  # blank leaves it to the adapter
    ac: Scale = ""  # which way the tokens' AC runs; blank leaves it as it was
    changes: dict[str, Raw] = {}  # lines to lay over that profile; the result is saved as a new one, and used


class Next(Message):
    """Is there any work?"""

    type: Literal["next"] = "next"


class Sheet(Message):
    """One token, as the VTT holds it."""

    address: Id
    name: str
    kind: Name = ""  # picks a section of the profile
    owners: tuple[str, ...] = ()  # "*" is everyone
    visible: bool = True  # whether the players can see it
    listable: bool = False  # though it is not visible, a place on the tracker would not give it away
    values: dict[str, Raw] = Field(default_factory=dict)  # by path; null, "" or absent is blank
    stored: dict[str, Raw] = Field(default_factory=dict)  # where an effect makes the sheet show otherwise
    record: str = ""
    icons: tuple[str, ...] = ()
    initiative: float | None = None
    extra: Raw = None  # for the adapter alone


class Describe(Message):
    type: Literal["describe"] = "describe"
    ruleset: Id | None = None  # one that the GM is about to choose, which comes back as `suggested`
    sheet: Sheet | None = None  # to learn how this token is set up
    offered: Facts = {}  # what the campaign keeps its values in, to have the adapter propose which is which


class Values(Message):
    type: Literal["values"] = "values"
    id: str
    sheets: tuple[Sheet, ...] = ()  # a token that is gone is left out
    icons: tuple[str, ...] | None = None  # every icon that the VTT has, if it may lack some of the profile's


class Done(Message):
    type: Literal["done"] = "done"
    id: str


class Conflict(Message):
    """Either some checks failed and nothing was written, or a write failed part of the way through."""

    type: Literal["conflict"] = "conflict"
    id: str
    operations: tuple[int, ...] = ()  # the places, from 0, of those that failed their check
    problem: str = ""  # why a write failed


Incoming = Annotated[
    Pair | Hello | Choose | Describe | Click | Next | Values | Done | Conflict, Field(discriminator="type")
]


# From the bridge


class Choice(Message):
    value: str
    label: str


class RulesChoice(Choice):
    text: str = ""  # one line about it
    group: str = ""  # the heading that it goes under
    has: tuple[str, ...] = ()  # the add-ons that it comes with
    takes: tuple[str, ...] = ()  # those that can be ticked over it


class AddonChoice(Choice):
    text: str = ""  # one line about it
    decides: tuple[str, ...] = ()  # two that decide the same thing cannot both be ticked
    needs: tuple[str, ...] = ()  # other add-ons


class OptionForm(Message):
    id: str
    label: str
    kind: Literal["flag", "number", "text", "choice"]
    choices: tuple[Choice, ...] = ()
    preset: str = ""  # "1" for a ticked flag
    required: bool = False  # the dialog must open before the click is sent
    gm_only: bool = False
    by_actor: bool = False  # `describe`, given the actor's sheet, narrows its choices
    rare: bool = False  # a dialog may tuck it away
    for_monsters: bool = False  # for a monster, a dialog shows these and tucks the rest away
    long: bool = False  # its text may have several lines


Unpicked = Literal["", "nobody", "fight", "world"]


class ActionForm(Message):
    """All that is needed to build an action's button and dialog."""

    id: str
    label: str
    help: str = ""
    group: str
    common: bool = False
    actor: bool = False  # whether it needs one
    helper: bool = False  # whether it can use an actor that it does not need
    targets: Targets = "none"
    whom: Whom = "selected"  # who its targets are likeliest to be
    unpicked: Unpicked = ""  # who is meant when nobody is picked; blank if someone must be
    narrows: int = 0  # how many selected tokens it takes to be meant instead; 0 if no number does
    several: bool = False  # whether one who acts often has more than one target
    mob: bool = False  # whether it takes `actors`
    quick: bool = False  # its dialog opens only when asked for
    wields: bool = False  # it uses the actor's weapon
    takes_turn: bool = False
    looks: bool = False  # it changes nothing
    prefilled: bool = False  # its boxes are a token's fields, which `describe` gives
    ranged: bool = False  # whether it wants a click's `distances`
    gm_only: bool = False
    options: tuple[OptionForm, ...] = ()


class Welcome(Message):
    type: Literal["welcome"] = "welcome"
    key: str = ""  # only in reply to `pair`
    bridge: str  # its version
    ruleset: str = ""  # blank until one is chosen
    addons: tuple[str, ...] = ()
    profile: str
    homes: dict[str, tuple[str, ...]] = {}  # each field's paths in that profile
    extra: Raw = None  # its `extra.read`
    suggested: str = ""  # the rule set that suits the campaign's sheets, while none is chosen
    all_rulesets: tuple[RulesChoice, ...]
    all_addons: tuple[AddonChoice, ...]
    all_profiles: tuple[Choice, ...]
    question: OptionForm | None = None  # in reply to `choose`: ask it, and choose again with the answer
    save: str = ""  # if not blank, the campaign is to keep it
    proposal: tuple[OptionForm, ...] = ()  # in reply to `offered`
    edition: str = ""  # changes whenever `actions` may have
    actions: tuple[ActionForm, ...] = ()
    token: dict[str, Raw] = {}  # the fields of `describe`'s sheet, by the ids of Set up token's options
    choices: dict[str, dict[str, tuple[Choice, ...]]] = {}  # open to that sheet, by action and option


class Read(Message):
    type: Literal["read"] = "read"
    id: str
    tokens: tuple[str, ...]
    paths: tuple[str, ...]
    extra: Raw = None  # the profile's `extra.read`


class Button(Message):
    """A ready-made click. Whoever presses it adds an id, who they are, and the company and round."""

    label: str
    action: str
    actor: str = ""  # if blank where the action needs one, it is the presser's selected token
    targets: tuple[str, ...] = ()
    options: Options = {}
    gm_only: bool = False


class CardRoll(Message):
    purpose: str
    formula: str  # the bare dice, such as 2d6kh1+1
    faces: tuple[int, ...]  # in the order of the formula's dice
    total: int  # of the formula alone
    public: bool = True


class Amount(Message):
    """Damage or healing that a card tells of."""

    kind: Literal["damage", "healing"]
    token: str
    amount: int


class Card(Message):
    """GMs see `gm`. Players see `public`: all of them if `everyone` is set, or else those in `users`."""

    id: str  # a card that has been posted is not posted again
    kind: Literal["result", "question", "refusal", "notice"]
    gm: str  # HTML
    public: str = ""  # HTML
    public_title: str = ""  # plain text
    everyone: bool = False
    users: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()  # `gm` as plain text, title first
    amounts: tuple[Amount, ...] = ()  # for GMs; each blow is on just one card of its result
    public_amounts: tuple[Amount, ...] = ()  # those that `public` states
    rolls: tuple[CardRoll, ...] = ()
    buttons: tuple[Button, ...] = ()
    user: str = ""  # who clicked
    speaker: str = ""  # the actor's address
    echo: str = ""
    question: str = ""  # on a question's card: its id, which `Apply.closed` will name
    topic: str = ""  # on a question's card: its kind, such as "splinter"
    default: str = ""  # on a question's card: the usual choice


class Apply(Message):
    type: Literal["apply"] = "apply"
    id: str
    operations: tuple[Operation, ...] = ()  # in the order in which to write them, records last
    cards: tuple[Card, ...] = ()
    undone: tuple[str, ...] = ()  # cards to strike through
    closed: tuple[str, ...] = ()  # questions whose buttons are now of no use
    save: str = ""  # if not blank, the campaign is to keep it, and `done` to carry it


class Idle(Message):
    """The conversation is over, and the click that began it is safe with the bridge."""

    type: Literal["idle"] = "idle"
    edition: str = ""
    questions: tuple[Card, ...] = ()  # those still open, for a VTT that keeps them in view


class Again(Message):
    """Send the last message again, with the `save` that the campaign holds by now."""

    type: Literal["again"] = "again"


class Wake(Message):
    """The one message that is not a reply, sent over a websocket only: there is work, so send `next`."""

    type: Literal["wake"] = "wake"


FailureKind = Literal["version", "unpaired", "code", "refused"]


class Failure(Message):
    """Ends the conversation. Sending the same message again will not help."""

    type: Literal["failure"] = "failure"
    fault: FailureKind
    text: str  # plain text, for the person at this client


Reply = Welcome | Read | Apply | Idle | Again | Failure
