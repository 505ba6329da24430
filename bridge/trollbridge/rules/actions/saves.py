"""The Saving throw button, and the options by which any click describes a save."""

from collections.abc import Iterator
from typing import Any

from ..engine import saves
from ..engine.play import Play, Situation
from ..options import Option, pick_from
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import CHOSEN
from .action import Action


def options(rules: RuleSet, label: str, **details: Any) -> Iterator[Option]:
    yield pick_from(rules.saves, "save", label, **details)
    if rules.rulings.saves == "dc":
        yield Option("dc", "DC", "number")
    yield Option("modifier", "Modifier to the save", "number", rare=True)


def _save(play: Play) -> None:
    for target in play.request.targets:
        saves.roll(play, Situation(target), CHOSEN)


SAVE = Action(
    "save",
    "Saving throw",
    "Rolls a save for each target, with its wounds counted.",
    _save,
    "Fight",
    options_for=lambda rules: options(rules, "Against", preset=next(iter(rules.saves))),
)
