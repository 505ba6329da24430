"""The one form in which conditions, features, gear, classes and abilities change a number."""

from typing import Annotated, Final, Literal, NamedTuple

from pydantic import BeforeValidator

from ..model import EMPTY, Map, Model, key
from .amounts import Number, Share, Tests


class Modifier(Model):
    to: str = key("", "Which number, if its own key is only a name for it.", names="number")
    add: Number = key(0, "An amount to add. Dice count only towards a roll, such as an attack or a save.")
    times: Share = key(1, "Multiplies it, after all that is added.")
    at_least: int | None = key(None, "The least that it can then be.")
    at_most: int | None = key(None, "The most that it can then be.")
    if_: Tests = key((), "Tests that must all hold.", alias="if", names="test")


def as_modifier(value: object) -> object:
    return {"add": value} if isinstance(value, str | int) else value


class Carrier(Model):
    changes: Map[str, Annotated[Modifier, BeforeValidator(as_modifier, Modifier | str | int)]] = key(
        EMPTY, "Modifiers, by the number that each changes. A bare amount is added.", names="change"
    )


Trait = Literal[
    "no-action",
    "no-spells",
    "helpless",
    "advantage",
    "disadvantage",
    "missile-disadvantage",
    "fear",
    "fearless",
    "exposed",
    "elusive",
    "low",
    "defenceless",
    "fails-body-saves",
    "hampered",
    "severed",
    "heals-fully",
    "resists-all",
    "resists-mundane",
]


class Meaning(NamedTuple):
    help: str
    modifiers: tuple[Modifier, ...] = ()


def _change(to: str, add: int = 0, *tests: str, times: float = 1) -> Modifier:
    return Modifier.model_construct(to=to, add=add, times=times, if_=tests)


TRAITS: Final[dict[Trait, Meaning]] = {
    "no-action": Meaning("cannot act"),
    "no-spells": Meaning("cannot cast spells"),
    "helpless": Meaning("can be given a coup de grace, and cannot raise a shield"),
    "advantage": Meaning("attacks with advantage", (_change("advantage", 1),)),
    "disadvantage": Meaning("attacks at disadvantage", (_change("advantage", -1),)),
    "missile-disadvantage": Meaning("shoots at disadvantage", (_change("advantage", -1, "missile"),)),
    "fear": Meaning("attacks at disadvantage in sight of what it fears"),
    "fearless": Meaning("ignores fear"),
    "exposed": Meaning("is attacked with advantage", (_change("advantage-against", 1),)),
    "elusive": Meaning("is attacked at disadvantage", (_change("advantage-against", -1),)),
    "low": Meaning(
        "is attacked with advantage from within 5 feet, and at disadvantage from further off",
        (_change("advantage-against", 1, "close"), _change("advantage-against", -1, "not close")),
    ),
    "defenceless": Meaning("takes every hit from within 5 feet as a critical"),
    "fails-body-saves": Meaning("fails STR and DEX saves"),
    "hampered": Meaning("makes DEX saves at disadvantage", (_change("save-advantage", -1, "dex-save"),)),
    "severed": Meaning("has lost the wound's part of the body"),
    "heals-fully": Meaning("regains the most that any healing could give"),
    "resists-all": Meaning("takes half of all damage", (_change("damage-taken", times=0.5),)),
    "resists-mundane": Meaning(
        "takes half of mundane damage", (_change("damage-taken", 0, "not magical", times=0.5),)
    ),
}
"""The bearer... Most are short for a modifier or two."""
