"""Wounds that the GM adds or takes away outright."""

from collections.abc import Iterator

from pydantic import ValidationError

from ...errors import Refusal, cause_of
from ..active_condition import ActiveCondition
from ..engine import conditions, targets
from ..engine.play import Play, Situation
from ..names import slug, suggestion
from ..options import Option, pick_from
from ..schema.effects import Inflict
from ..schema.ruleset import RuleSet
from .action import Action


def _add_wound(play: Play) -> None:
    options = play.options
    try:
        effect = Inflict(inflict=options["condition"], lasts=options.get("lasts"))
    except ValidationError as error:
        raise Refusal(f"{cause_of(error.errors()[0])}.") from error
    for target in targets.living(play):
        conditions.inflict(play, Situation(target, part=options.get("part")), effect)


def _add_wound_options(rules: RuleSet) -> Iterator[Option]:
    yield pick_from(conditions.visible(rules), "condition", "Wound", required=True)
    yield Option("lasts", 'Lasts (such as "2d6 rounds"; blank for the usual)', "text")
    yield Option("part", 'Part of the body (such as "left arm")', "text", rare=True)
    yield Option("source", "What is feared", "text", rare=True)


def _remove_wound(play: Play) -> None:
    named, part = play.options["condition"], slug(play.options.get("part", ""))

    def is_named(wound: ActiveCondition) -> bool:
        in_part = not part or part == slug(wound.part or "")
        return in_part and (wound.counts_as(named) or slug(wound.name) == named)

    removed = [conditions.end(play, Situation(target), "gm", is_named) for target in play.request.targets]
    if not any(removed):
        token = play[play.request.targets[0]]
        present = dict.fromkeys(wound.name for wound in token.conditions if not wound.hidden)
        advice = suggestion(named, present) if present else "It has no wounds at all."
        raise Refusal(f"{token.name} has no such wound. {advice}")


def _remove_wound_options(rules: RuleSet) -> Iterator[Option]:
    yield pick_from(conditions.visible(rules), "condition", "Wound", required=True, any_text=True)
    yield Option("part", "Only on this part of the body", "text", rare=True)


ADD_WOUND = Action(
    "add-wound",
    "Add wound",
    "Puts any wound or condition on the targets.",
    _add_wound,
    "GM",
    options_for=_add_wound_options,
    gm_only=True,
)
REMOVE_WOUND = Action(
    "remove-wound",
    "Remove wound",
    "Takes a wound or condition away, even death.",
    _remove_wound,
    "GM",
    options_for=_remove_wound_options,
    gm_only=True,
)
