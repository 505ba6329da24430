"""Wounds that the GM adds or takes away outright."""

from collections.abc import Iterator

from ...errors import Refusal
from ..active_condition import ActiveCondition
from ..engine import conditions, damage, in_force
from ..engine.play import Play, Situation
from ..names import slug, suggestion
from ..options import Option, pick_from
from ..schema.effects import Formula, Inflict
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import read_duration
from .action import Action


def _add_wound(play: Play) -> None:
    options = play.options
    if "lasts" in options:
        try:
            read_duration(options["lasts"])
        except ValueError as error:
            raise Refusal(str(error).rstrip(".") + ".") from error
    effect = Inflict(inflict=options["condition"], lasts=options.get("lasts"))
    for target in damage.living_targets(play):
        conditions.inflict(play, Situation(target, part=options.get("part")), effect)


def _add_wound_options(rules: RuleSet) -> Iterator[Option]:
    yield pick_from(conditions.visible_conditions(rules), "condition", "Wound", required=True)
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
    yield pick_from(conditions.visible_conditions(rules), "condition", "Wound", required=True, any_text=True)
    yield Option("part", "Only on this part of the body", "text", rare=True)


def _drain(play: Play) -> None:
    rules = play.rules
    effect = Inflict(inflict="drained", times=Formula(roll=str(play.options.get("amount", 1)), at_least=1))
    for target in damage.living_targets(play):
        conditions.inflict(play, Situation(target), effect)
        if in_force.score(rules, play[target], "con") <= rules.house.drain_kills_at:
            conditions.kill(play, target, confirm="No CON is left, which kills by a house default.")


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
DRAIN = Action(
    "drain",
    "Drain",
    "Takes CON where the book would take levels.",
    _drain,
    "Wounds",
    options_for=lambda _: [Option("amount", "Levels drained", "dice", preset="1")],
    gm_only=True,
)
