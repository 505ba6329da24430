"""The Heal and Treat buttons."""

from collections.abc import Iterator

from ...errors import Refusal
from ..engine import conditions, counters, healing, state, targets
from ..engine.play import Play, Situation
from ..names import name_in, suggestion
from ..options import Option, pick_from
from ..schema.effects import Treat
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import is_moment
from . import approval
from .action import Action


def _heal(play: Play) -> None:
    options = play.options
    if options["amount"].high <= 0:
        raise Refusal("Healing must be at least 1. To take hit points away, use Damage.")
    for target in play.request.targets if options.get("revive") else ():
        conditions.end(play, Situation(target), "gm", lambda wound: wound.counts_as("dead"))
    patients = targets.hurtable(play)
    if not approval.given(play, f"{options['amount']} of healing"):
        return
    for target in patients:
        healing.ensure_hit_points(play, target)
        amount = healing.roll(play, Situation(target), options["amount"])
        if options.get("temporary"):
            most = max(amount, play[target].temp_hp)  # they never add up
            counters.put(play, Situation(target), "temp-hp", most)
        else:
            healing.heal(play, Situation(target), amount, magical=options.get("magical", False))


def _heal_options(rules: RuleSet) -> Iterator[Option]:
    yield Option("amount", "Hit points (a number or dice)", "dice", required=True)
    yield Option("magical", "Magical", "flag", preset="yes")
    yield Option("temporary", "Temporary hit points", "flag", rare=True)
    yield Option("revive", "Take a death back first", "flag", hidden=True, gm_only=True)


def _treat(play: Play) -> None:
    method, treatments = play.options["method"], play.rules.treatments
    for target in targets.living(play):
        token = play[target]
        # Read from the wounds, which may name a treatment that the rule set has since lost.
        helpful = dict.fromkeys(
            way for wound in token.conditions for way in wound.until if not is_moment(way)
        )
        if method not in helpful:
            advice = suggestion(method, helpful) if helpful else "Use Status to see what it needs."
            useless = f"{name_in(treatments, method)} does nothing for {token.name}."
            secret = not state.is_the_players(token)
            raise Refusal(f"{useless} {advice}", public=f"{useless} Ask the GM." if secret else None)
        if (
            method in treatments
            and treatments[method].magical
            and not approval.given(play, name_in(treatments, method))
        ):
            return
        healing.treat(play, Situation(target), Treat(treat=method))


HEAL = Action(
    "heal",
    "Heal",
    "Restores hit points, and pays off wounds that need healing.",
    _heal,
    "Wounds",
    whom="friend",
    several=True,
    actor="optional",
    options_for=_heal_options,
    common=True,
)
TREAT = Action(
    "treat",
    "Treat",
    "Ends the wounds that a treatment, a spell or a repair puts right.",
    _treat,
    "Wounds",
    whom="friend",
    several=True,
    actor="optional",
    options_for=lambda rules: [
        pick_from(rules.treatments, "method", "Treatment", required=True, any_text=True)
    ],
    exertion=True,
)
