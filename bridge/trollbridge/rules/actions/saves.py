"""The Saving throw button, and the options by which any click describes a save."""

from collections.abc import Iterator
from typing import Any

from ...errors import Refusal
from ..engine import conditions, saves
from ..engine.play import Play, Situation
from ..options import Option, pick_from
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import CHOSEN
from . import by_hand
from .action import Action


def options(rules: RuleSet, label: str, **details: Any) -> Iterator[Option]:
    yield pick_from(rules.saves, "save", label, **details)
    if rules.rulings.saves == "dc":
        yield Option("dc", "DC", "number")
    yield Option("modifier", "Modifier to the save", "number", rare=True)


def _save(play: Play) -> None:
    if "lasts" in play.options and "condition" not in play.options:
        raise Refusal("What is to last that long? Pick what a failure applies, and try again.")
    effect = by_hand.infliction(play, play.options["condition"]) if "condition" in play.options else None
    for target in play.request.targets:
        if not saves.roll(play, Situation(target), CHOSEN) and effect:
            conditions.inflict(play, Situation(target), effect)


def _save_options(rules: RuleSet) -> Iterator[Option]:
    yield from options(rules, "Against", preset=next(iter(rules.saves)))
    yield pick_from(conditions.visible(rules), "condition", "On a failure, apply", gm_only=True)
    yield by_hand.LASTS._replace(gm_only=True)


SAVE = Action(
    "save",
    "Saving throw",
    "Rolls a save for each target, with its wounds counted.",
    _save,
    "Fight",
    options_for=_save_options,
)
