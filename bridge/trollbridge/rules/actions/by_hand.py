"""Wounds that the GM adds or takes away outright."""

from collections.abc import Iterator
from difflib import get_close_matches

from pydantic import ValidationError

from ...errors import Refusal, cause_of
from ..active_condition import ActiveCondition
from ..engine import conditions, targets
from ..engine.play import Play, Situation
from ..names import match, slug, suggestion
from ..options import Option, pick_from
from ..schema.amounts import Length
from ..schema.effects import Endings, Inflict
from ..schema.ruleset import RuleSet
from .action import Action

LASTS = Option("lasts", 'Lasts (such as "2d6 rounds"; blank for the usual)', "text")
_MISSPELT = 0.8  # "paralised" is 0.89 like "paralysed"


def duration(text: str) -> Length:
    """As someone typed it into a dialog."""
    try:
        lasts = Endings.model_validate({"lasts": text}).lasts
    except ValidationError as error:
        raise Refusal(f"{cause_of(error.errors()[0])}.") from error
    assert lasts is not None
    return lasts


def infliction(play: Play, condition: str) -> Inflict:
    """For as long as the dialog's "Lasts" says."""
    lasts = duration(play.options["lasts"]) if "lasts" in play.options else None
    return Inflict.model_construct(inflict=condition, lasts=lasts)


def _add_wound(play: Play) -> None:
    effect = _wound_meant(play)
    for target in targets.living(play):
        known = {"typed-name": play.options.get("name", "")}
        conditions.inflict(play, Situation(target, part=play.options.get("part"), known=known), effect)


def _wound_meant(play: Play) -> Inflict:
    """One that no rule covers does nothing but bear its name and run its clock."""
    options, listed = play.options, conditions.visible(play.rules)
    id = options.get("condition") or match(options.get("name", ""), listed) or slug(options.get("name", ""))
    if not id:
        raise Refusal('"Wound" is missing. Pick one, or type a name, and try again.')
    if id not in listed:
        is_misspelt = "name" not in options and get_close_matches(id, listed, 1, _MISSPELT)
        if id in play.rules.conditions or is_misspelt or not options.keys() & {"name", "lasts"}:
            raise Refusal(
                f'There is no wound "{id}". {suggestion(id, listed)} '
                "For one of your own, type its name and say how long it lasts."
            )
    return infliction(play, id).but(name="{typed-name}" if id not in listed or "condition" in options else "")


def _add_wound_options(rules: RuleSet) -> Iterator[Option]:
    yield pick_from(conditions.visible(rules), "condition", "Wound", any_text=True)
    yield Option("name", "Or any other, by name", "text")
    yield LASTS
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
