"""Hit points regained, and wounds treated."""

from collections.abc import Iterator

from ...errors import Refusal
from ..engine import conditions, counters, damage, in_force, triggers
from ..engine.play import Play, Situation
from ..events import Healed, Reminded, Said
from ..names import name_in, suggestion
from ..options import Option, pick_from
from ..schema.ruleset import RuleSet
from ..schema.vocabulary import MOMENTS
from . import approval, characters
from .action import Action


def heal(play: Play, situation: Situation, amount: int, *, magical: bool = False) -> None:
    """The whole amount counts towards every wound that needs healing, even at full hit points."""
    address = situation.subject
    token = play[address]
    if amount <= 0 or token.hp is None or in_force.is_dead(token):
        return
    before = max(token.hp, 0)
    after = before + amount if token.max_hp is None else max(min(before + amount, token.max_hp), before)
    play.change(address, hp=after)
    play.tell(Healed(address, amount, before, after))
    _pay_towards_wounds(play, situation, amount, suffices=magical and play.rules.rulings.any_cure_suffices)
    if before == 0 and after > 0:
        triggers.fire(play, situation, "above-zero")
    if magical:
        triggers.fire(play, situation, "magical-healing")


def _pay_towards_wounds(play: Play, situation: Situation, amount: int, *, suffices: bool) -> None:
    wounds = tuple(
        wound
        if wound.healing is None
        else wound.but(healing=0 if suffices else max(wound.healing - amount, 0))
        for wound in play[situation.subject].conditions
    )
    play.change(situation.subject, conditions=wounds)
    conditions.end(play, situation, "healing", lambda wound: wound.healing == 0)
    for wound in wounds:
        if wound.healing:
            play.tell(Reminded(situation.subject, wound))


def _heal(play: Play) -> None:
    options = play.options
    if options["amount"].high <= 0:
        raise Refusal("Healing must be at least 1. To take hit points away, use Damage.")
    for target in play.request.targets if options.get("revive") else ():
        conditions.end(play, Situation(target), "gm", lambda wound: wound.counts_as("dead"))
    targets = damage.hurtable_targets(play)
    if not approval.given(play, f"{options['amount']} of healing"):
        return
    for target in targets:
        characters.ensure_hit_points(play, target)
        amount = play.show(play.roll("amount", options["amount"]), "Healing", target)
        if options.get("temporary"):
            counters.put(
                play, Situation(target), "temp-hp", max(amount, play[target].temp_hp)
            )  # they never add up
        else:
            heal(play, Situation(target), amount, magical=options.get("magical", False))


def _heal_options(rules: RuleSet) -> Iterator[Option]:
    yield Option("amount", "Hit points (a number or dice)", "dice", required=True)
    yield Option("magical", "Magical", "flag", preset="yes")
    yield Option("temporary", "Temporary hit points", "flag", rare=True)
    yield Option("revive", "Take a death back first", "flag", hidden=True, gm_only=True)


def _treat(play: Play) -> None:
    method, treatments = play.options["method"], play.rules.treatments
    for target in damage.living_targets(play):
        token = play[target]
        # Read from the wounds, which may name a treatment that the rule set has since lost.
        helpful = dict.fromkeys(
            way for wound in token.conditions for way in wound.until if way not in MOMENTS
        )
        if method not in helpful:
            advice = suggestion(method, helpful) if helpful else "Use Status to see what it needs."
            useless = f"{name_in(treatments, method)} does nothing for {token.name}."
            secret = not in_force.is_the_players(token)
            raise Refusal(f"{useless} {advice}", public=f"{useless} Ask the GM." if secret else None)
        if (
            method in treatments
            and treatments[method].magical
            and not approval.given(play, name_in(treatments, method))
        ):
            return
        conditions.end_at(play, Situation(target), method)
        if method in treatments and treatments[method].text:
            play.tell(Said(target, treatments[method].text, treatments[method].is_house()))
        triggers.fire(play, Situation(target), "treated")


HEAL = Action(
    "heal",
    "Heal",
    "Restores hit points, and pays off wounds that need healing.",
    _heal,
    "Wounds",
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
    actor="optional",
    options_for=lambda rules: [
        pick_from(rules.treatments, "method", "Treatment", required=True, any_text=True)
    ],
    exertion=True,
)
