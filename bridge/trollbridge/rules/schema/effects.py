"""What a row, a feature or a wound's ending can do. Each effect is known by its first key."""

from typing import Annotated, Literal, Union

from pydantic import BeforeValidator, Discriminator, Field, Tag
from typing_extensions import TypeAliasType

from ..model import EMPTY, DiceText, Map, Model, Some
from .vocabulary import DurationText, TestText

Pool = Literal["hp", "temp-hp", "suit-hp", "reason", "slots", "channels", "potions", "gear", "xp"]
Gear = Literal["weapon", "offhand", "shield", "armour", "helmet"]
Small = Annotated[int, Field(ge=-1000, le=1000)]


class Formula(Model):
    """`roll`, once or else `per` some fact, `plus` other facts. A condition counts its wounds."""

    roll: Literal["hit-die"] | DiceText = "1"
    per: str | None = None
    every: Annotated[int, Field(ge=1)] = 1  # per = "level", every = 2: once for each two levels
    round: Literal["down", "up"] = "down"
    at_least_once: bool = False
    plus: Map[str, Small] = EMPTY  # each fact, times its number
    at_least: int | None = None


def _as_formula(value: object) -> object:
    return {"roll": value} if isinstance(value, str | int) else value


Amount = Annotated[Formula, BeforeValidator(_as_formula, json_schema_input_type=Formula | str | int)]


class OnSomeone(Model):
    """`self` is whoever the table or feature is about; `bystander` is someone beside the target."""

    who: Literal["self", "attacker", "target", "bystander"] = "self"


class Endings(Model):
    """How a wound ends: whichever comes first. With none of them it is permanent."""

    lasts: DurationText | None = None
    healing: Amount | None = None  # hit points of healing that it needs
    until: Some[str] = ()  # moments and treatments
    then: Map[str, "Effects"] = EMPTY  # what follows "clock", "healing", a moment or a treatment


class Inflict(OnSomeone, Endings):
    """Endings given here replace the condition's own."""

    inflict: str
    times: Amount | None = None  # multiplies the condition's changes


class Cure(OnSomeone):
    cure: str


class SetPool(OnSomeone):
    set: Pool
    to: Amount


class Gain(OnSomeone):
    gain: Pool
    amount: Amount = Field(default_factory=Formula)


class Lose(OnSomeone):
    lose: Pool
    amount: Amount = Field(default_factory=Formula)


class Refill(OnSomeone):
    refill: Pool
    level: Annotated[int, Field(ge=1, le=9)] | None = None  # of spell slots; all of them if absent


class Damage(OnSomeone):
    damage: Amount
    type: str | None = None


class Drop(OnSomeone):
    drop: Gear


class Destroy(OnSomeone):
    destroy: Gear


class Wear(OnSomeone):
    """Takes protection off a shield or armour, or steps off a weapon's damage die."""

    wear: Literal["weapon", "shield", "armour"]
    by: Annotated[int, Field(ge=1, le=20)] = 1
    destroys: bool = True  # when nothing is left of it


class FreeAttack(OnSomeone):
    free_attack: Small  # the modifier


class RollTable(OnSomeone):
    table: str
    dice: Amount | None = None


class GoToRow(Model):
    row: int


class Shift(Model):
    shift: Small  # columns; to the left of the first, nothing happens


class Say(OnSomeone):
    say: str


class If(OnSomeone):
    if_: Some[TestText] = Field(alias="if")
    then: "Effects" = ()
    else_: "Effects" = Field(default=(), alias="else")


class Save(OnSomeone):
    save: str
    dc: int | None = None
    modifier: Small = 0
    pass_: "Effects" = Field(default=(), alias="pass")
    fail: "Effects" = ()


class Chance(OnSomeone):
    chance: Annotated[int, Field(ge=0)]
    in_: Annotated[int, Field(ge=1, le=10_000)] = Field(default=100, alias="in")
    then: "Effects" = ()
    else_: "Effects" = Field(default=(), alias="else")


class Ask(OnSomeone):
    """A yes-or-no question; unanswered, it is a yes."""

    ask: str
    id: str = "choice"  # its name under `answers` in a scenario
    gm: bool = False
    then: "Effects" = ()
    else_: "Effects" = Field(default=(), alias="else")


KINDS: dict[str, type[Model]] = {
    "inflict": Inflict,
    "cure": Cure,
    "set": SetPool,
    "gain": Gain,
    "lose": Lose,
    "refill": Refill,
    "damage": Damage,
    "drop": Drop,
    "destroy": Destroy,
    "wear": Wear,
    "free_attack": FreeAttack,
    "table": RollTable,
    "row": GoToRow,
    "shift": Shift,
    "say": Say,
    "if": If,
    "save": Save,
    "chance": Chance,
    "ask": Ask,
}
_KEY_OF_KIND = {kind: key for key, kind in KINDS.items()}


def _leading_key(effect: object) -> str | None:
    if isinstance(effect, dict):
        return next((key for key in effect if key in KINDS), None)
    return _KEY_OF_KIND.get(type(effect)) if isinstance(effect, Model) else None


Effect = Annotated[
    Union[  # noqa: UP007 - the | operator cannot join annotated types that hold forward references
        Annotated[Inflict, Tag("inflict")],
        Annotated[Cure, Tag("cure")],
        Annotated[SetPool, Tag("set")],
        Annotated[Gain, Tag("gain")],
        Annotated[Lose, Tag("lose")],
        Annotated[Refill, Tag("refill")],
        Annotated[Damage, Tag("damage")],
        Annotated[Drop, Tag("drop")],
        Annotated[Destroy, Tag("destroy")],
        Annotated[Wear, Tag("wear")],
        Annotated[FreeAttack, Tag("free_attack")],
        Annotated[RollTable, Tag("table")],
        Annotated[GoToRow, Tag("row")],
        Annotated[Shift, Tag("shift")],
        Annotated[Say, Tag("say")],
        Annotated[If, Tag("if")],
        Annotated[Save, Tag("save")],
        Annotated[Chance, Tag("chance")],
        Annotated[Ask, Tag("ask")],
    ],
    Discriminator(
        _leading_key,
        custom_error_type="unknown_effect",
        custom_error_message=f"an effect needs one of these keys: {', '.join(KINDS)}",
    ),
]
# With a name of its own its validator is built once, not at each use, which shortens the start.
Effects = TypeAliasType("Effects", Some[Effect])
