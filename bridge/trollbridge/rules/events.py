"""What happened, as data. Tokens go by address; the wording is made elsewhere."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ..dice import Roll
from .active_condition import ActiveCondition
from .model import EMPTY


class Bonus(NamedTuple):
    name: str
    value: int
    house: bool = False


class Rolled(NamedTuple):
    """A roll with its modifiers. It is an event of its own where no other event holds it."""

    purpose: str
    roll: Roll
    modifiers: tuple[Bonus, ...]
    total: int
    label: str = ""
    token: str | None = None
    house: bool = False


class Attacked(NamedTuple):
    attacker: str
    target: str
    weapon: str
    rolled: Rolled
    needed: int  # the total, which is the target's ascending AC
    outcome: Literal["miss", "hit", "critical"]
    house: bool = False


class Checked(NamedTuple):
    """A save, a morale check or any other roll that is passed or failed."""

    token: str
    what: str
    rolled: Rolled
    needed: int
    roll_under: bool
    passed: bool
    house: bool = False


class RowRead(NamedTuple):
    token: str
    table: str
    rolled: Rolled | None  # absent if the row was chosen, or named by another row
    numbers: str
    text: str
    house: bool = False


class CellRead(NamedTuple):
    token: str
    column: str
    text: str
    house: bool = False


class Hurt(NamedTuple):
    token: str
    amount: int
    before: int
    after: int


How = Literal["immune", "changed", "resistant", "vulnerable"]


class Resisted(NamedTuple):
    """One part of a blow, and what the token's nature made of it."""

    token: str
    how: How
    damage_type: str | None
    amount: int


class Healed(NamedTuple):
    token: str
    amount: int
    before: int
    after: int


class Changed(NamedTuple):
    """Any other value on the token."""

    token: str
    what: str
    before: object
    after: object
    house: bool = False


class GearLost(NamedTuple):
    token: str
    item: str
    how: Literal["dropped", "destroyed", "splintered"]


class Inflicted(NamedTuple):
    token: str
    wound: ActiveCondition


class Ended(NamedTuple):
    token: str
    wound: ActiveCondition
    ending: str  # "clock", "healing", "gm", a moment or a treatment


class Reminded(NamedTuple):
    """A wound that needs attention: its clock is about to kill, or healing has paid part of it."""

    token: str
    wound: ActiveCondition


class Placed(NamedTuple):
    """A token's place in the initiative order."""

    token: str
    value: int
    parts: tuple[Bonus, ...] = ()
    rolled: Rolled | None = None  # if it has a roll of its own


class Said(NamedTuple):
    """Words from the rule set."""

    token: str
    text: str
    house: bool = False


Remark = Literal[
    "already-dead",
    "no-damage",
    "no-damage-type",
    "under-threshold",
    "immune",
    "not-approved",
    "cannot-save",
    "shield-halves",
    "shield-stops",
    "stays-unconscious",
    "nothing-to-lose",
    "worn-out",
    "straight-to-table",
    "clock-ran-out",
    "part-gone",
    "past-first-column",
    "too-deep",
    "no-such-rule",
    "death-overruled",
    "shot-strays",
    "spare-shield-readied",
    "maximum-assumed",
    "sides-tie",
    "fight-over",
    "time-passed",
    "rested",
    "reached",
    "new-night",
    "first-loss",
    "half-strength",
    "master-stands",
    "morale-fixed",
    "leaves-service",
    "refuses-order",
    "level-reached",
    "held-back",
    "nothing-to-count",
    "nobody-in-reach",
    "unaffected",
    "from-item",
    "running-out",
    "no-wandering-check",
    "all-quiet",
    "wanderers",
    "no-change",
    "cannot-act",
    "nobody-standing",
    "uses",
    "set-up-as",
    "left-to-gm",
]


class Remarked(NamedTuple):
    """Something that a procedure has to tell, which changes nothing by itself."""

    token: str | None
    remark: Remark
    detail: object = None


class Offered(NamedTuple):
    """A click that would make sense next."""

    label: str
    action: str
    targets: tuple[str, ...]
    options: Mapping[str, object] = EMPTY
    gm_only: bool = False


class Cast(NamedTuple):
    """It gives the card its title."""

    token: str
    spell: str


class Reported(NamedTuple):
    """The token's state was asked for."""

    token: str


Event = (
    Rolled
    | Attacked
    | Checked
    | RowRead
    | CellRead
    | Hurt
    | Resisted
    | Healed
    | Changed
    | GearLost
    | Inflicted
    | Ended
    | Reminded
    | Placed
    | Said
    | Remarked
    | Offered
    | Cast
    | Reported
)
