"""A click: who pressed what, on which tokens. It carries addresses, never a token's values."""

from typing import Annotated, Any, Final, Literal

from pydantic import ConfigDict, Field

from ..immutable import Immutable

MAX_TOKENS = 1000  # in each list of a click; a mass battle has a few hundred
MAX_OPTIONS = 100  # Set up token, the longest dialog, has about fifty
MAX_OPTION_TEXT = 100_000  # past any option's own limit, so that too long a paste is refused by its name

UNDO: Final = "undo"
ANSWER: Final = "answer"
CANCEL: Final = "cancel"
FOLLOW: Final = "follow"

Raw = Any
"""Any JSON. It has come through a JSON parser, so checking it again would only cost time."""

Name = Annotated[str, Field(max_length=200)]
Id = Annotated[str, Field(min_length=1, max_length=200)]
Addresses = Annotated[tuple[Id, ...], Field(max_length=MAX_TOKENS)]
Distances = Annotated[dict[Id, Annotated[int, Field(ge=0)]], Field(max_length=MAX_TOKENS)]
OptionValue = bool | int | float | Annotated[str, Field(max_length=MAX_OPTION_TEXT)]
Options = Annotated[dict[Name, OptionValue], Field(max_length=MAX_OPTIONS)]


class Message(Immutable):
    """Anything that crosses the wire or is kept in the journal."""

    # Some macro languages turn the name "7" into a number.
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Click(Message):
    type: Literal["click"] = "click"
    id: Id  # unique in its campaign; its result goes by the same id
    user: Name
    gm: bool = False
    action: Id
    actor: Name = ""
    actors: Addresses = ()  # in place of `actor`, for a mob
    item: Name = ""  # what the actor uses this once, by its id or name on the sheet
    targets: Addresses = ()
    options: Options = Field(default_factory=dict)
    company: Addresses = ()  # everyone on the tracker, or else on the scene
    near: Addresses = ()  # bystanders beside the target
    distances: Distances = Field(default_factory=dict)  # in feet, from the actor to each target
    round: Name = ""  # stands for the tracker's fight and round
    dice: Annotated[str, Field(max_length=10_000)] = ""  # typed in: "attack 17; damage 3 4"
    secret: bool = False  # only the GMs and the clicker see its card, and whoever it hurts
    blind: bool = False  # secret even from the clicker
    rolled: bool = False  # its amount was rolled by the game system, and not typed by the clicker
    automatic: bool = False  # sent by the tracker or the calendar, not by a person
    once: Name = ""  # of the clicks that share this mark, only the first counts
    until: int | None = None  # the VTT's own clock after this time has passed; no token gets there twice
    at: int = 0  # the clicker's clock in milliseconds, by which a double click is known
    freezes: bool = False  # the clicker's VTT is frozen during a click, so a double click's `at` comes late
    echo: Name = ""  # comes back on its cards

    @property
    def is_secret(self) -> bool:
        return self.secret or self.blind

    @property
    def acting(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.actor, *self.actors)))

    @property
    def tokens(self) -> tuple[str, ...]:
        """The actors and the targets, each once."""
        return tuple(dict.fromkeys((*self.acting, *self.targets)))
